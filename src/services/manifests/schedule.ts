import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { isCron } from '../routines/cron.ts';
import { DEFAULT_PROFILE, PROFILES } from '../routines/profiles.ts';
import { attempt } from '../../lib/errors.ts';
import { errorsIn, SourceFile, type Finding } from '../../lib/files/source-file.ts';
import { word, yamlFile } from '../../lib/files/yaml-file.ts';

export const SCHEDULE = '.kaizen/schedule.yml';
export const MAX_SCHEDULE_BYTES = 64_000;
export const MAX_READ_FOLDERS = 20;
const HARNESS_MAJOR = 0;
export const BLUEPRINTS = '.kaizen/blueprints';
const BLUEPRINT_FOLDERS = [BLUEPRINTS, '.kaizen/agents'];
const CADENCES = { daily: '0 8 * * *', weekly: '0 8 * * 1', monthly: '0 8 1 * *' };

export const RoutineName = z
  .string()
  .refine(
    (name) => /^[\p{L}\p{N}][\p{L}\p{M}\p{N}_.-]{0,63}$/u.test(name),
    'use up to 64 letters, digits and hyphens',
  );
const Pin = z.literal(
  [HARNESS_MAJOR, String(HARNESS_MAJOR)],
  `this Jarvis implements the harness major ${HARNESS_MAJOR}. Pin that`,
);
const profiles = [...PROFILES.keys()];

const Head = z.strictObject({
  version: z.literal(['1', 1], 'write "1"'),
  timezone: z
    .string()
    .refine(
      (timeZone) => attempt(() => new Intl.DateTimeFormat('en', { timeZone })),
      'expected a time zone such as Europe/Berlin',
    )
    .optional(),
  harness: Pin.optional(),
  agents: z.record(
    z.string(),
    z.unknown(),
    "expected each routine's name, with its settings under it",
  ),
});

const Agent = z.strictObject({
  cadence: word(z.enum(['daily', 'weekly', 'monthly'])),
  cron: z
    .string()
    .refine(isCron, 'expected five fields, in quotes, such as "0 7 * * 1-5"')
    .optional(),
  enabled: z.union([z.boolean(), z.stringbool()], 'expected true or false').default(true),
  blueprint: RoutineName.optional(),
  lane: word(z.enum(['green', 'blue'])).optional(),
  tool_profile: word(
    z.enum(profiles, `there is no such profile. Use one of ${profiles.join(', ')}`),
  ).optional(),
  reads: z
    .array(
      z.string().regex(/^(\/|~(\/|$))/, 'expected a folder that starts with / or ~/'),
      'expected a list of folders, such as [~/Documents]',
    )
    .max(MAX_READ_FOLDERS, `expected at most ${MAX_READ_FOLDERS} folders`)
    .default([]),
  budget: z
    .int('expected a whole number of tokens')
    .positive('expected a number of tokens above 0')
    .optional(),
  harness: Pin.optional(),
});

export interface Routine {
  name: string;
  folder: string;
  enabled: boolean;
  cadence: string;
  cron: string;
  /** With none, the machine's own time zone applies. */
  timezone: string | undefined;
  profile: string;
  /** It may read these folders besides its own. They are spelled as in the schedule. */
  reads: string[];
  budget: number | undefined;
  /** The routine's instructions are in this file, or are to be put there. */
  blueprint: string;
}

export interface Schedule {
  /** Only routines with no error are listed. */
  routines: Routine[];
  /** The names include those of routines with errors. */
  names: string[];
  findings: Finding[];
  /** What is reported to this file joins the findings, with its line. */
  file: SourceFile;
}

/** Gives nothing when the folder has no schedule. */
export async function readSchedule(folder: string, strict = false): Promise<Schedule | undefined> {
  const file = await SourceFile.read(join(folder, SCHEDULE), MAX_SCHEDULE_BYTES, yamlFile);
  return file && scheduleIn(file, folder, strict);
}

/** A fault in one routine leaves the others running. */
export function scheduleIn(file: SourceFile, folder: string, strict = false): Schedule {
  const head = file.check(Head);
  const names = Object.keys(Head.shape.agents.safeParse(file.at(['agents'])).data ?? {});
  const routines = names.flatMap((name): Routine[] => {
    const before = errorsIn(file.findings).length;
    const key = ['agents', name];
    const named = RoutineName.safeParse(name);
    if (named.error)
      file.report('error', key, `as a name, ${String(named.error.issues[0]?.message)}`);
    const agent = file.check(Agent, key);
    checkAcross(file, name, strict);
    if (!head || !agent || errorsIn(file.findings).length > before) return [];
    const places = BLUEPRINT_FOLDERS.map((place) =>
      join(folder, place, `${agent.blueprint ?? name}.md`),
    );
    const blueprint = places.find(existsSync) ?? String(places[0]);
    const {
      enabled,
      cadence,
      cron = CADENCES[cadence],
      tool_profile: profile = DEFAULT_PROFILE,
      reads,
      budget,
    } = agent;
    if (enabled && !existsSync(blueprint))
      file.report(
        'warning',
        [...key, 'blueprint'],
        `it has no instructions. Write them in ${blueprint}`,
      );
    return [
      {
        name,
        folder,
        enabled,
        cadence,
        cron,
        timezone: head.timezone,
        profile,
        reads,
        budget,
        blueprint,
      },
    ];
  });
  return { routines, names, findings: file.findings, file };
}

/**
 * Checks the rules between keys. Each key is read by itself, so that these faults are reported along with any others.
 */
function checkAcross(file: SourceFile, name: string, strict: boolean): void {
  const at = (key: string): unknown => file.at(['agents', name, key]);
  const lane = Agent.shape.lane.safeParse(at('lane')).data;
  const profile =
    at('tool_profile') === undefined
      ? DEFAULT_PROFILE
      : Agent.shape.tool_profile.safeParse(at('tool_profile')).data;
  const proper = PROFILES.get(profile ?? '')?.lane;
  if (lane && proper && lane !== proper)
    file.report(
      'error',
      ['agents', name, 'lane'],
      `the profile ${String(profile)} is in the ${proper} lane. Write ${proper}, or choose another profile`,
    );
  if (!strict || Agent.shape.enabled.safeParse(at('enabled')).data === false) return;
  const required = {
    lane: 'green or blue',
    tool_profile: profiles.join(' or '),
    ...(file.at(['harness']) === undefined && { harness: `${HARNESS_MAJOR}, here or at the top` }),
  };
  for (const [key, values] of Object.entries(required))
    if (at(key) === undefined)
      file.report('error', ['agents', name, key], `--strict requires it. Set it to ${values}`);
}
