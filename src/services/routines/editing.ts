import { basename, join } from 'node:path';
import {
  BLUEPRINTS,
  MAX_SCHEDULE_BYTES,
  SCHEDULE,
  scheduleIn,
  type Routine,
} from '../manifests/schedule.ts';
import { Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { readText } from '../../lib/files/read-start.ts';
import { errorsIn, problemOf } from '../../lib/files/source-file.ts';
import { withValue, yamlFile } from '../../lib/files/yaml-file.ts';
import { instructionsFileOf, instructionsOf } from './instructions.ts';
import { DEFAULT_PROFILE, PROFILES } from './profiles.ts';
import { withoutRoutine, withRoutineRenamed, withRoutineStarted } from './schedule-text.ts';

const EMPTY = 'version: "1"\nharness: 0\n';

export interface RoutineChange {
  name: string;
  /** The routine that has this name now is renamed. */
  formerName?: string;
  instructions?: string;
  cron?: string;
  profile?: string;
  reads?: string[];
  budget?: number;
  enabled?: boolean;
}

export interface FileEdit {
  path: string;
  before: string;
  after: string;
}

interface PlannedChange {
  routine: Routine;
  /** The routine is told exactly this, once the edits are made. */
  instructions: string;
  edits: FileEdit[];
}

/** Gives the file edits that create or change a routine. The schedule keeps its comments, and is checked first. */
export async function editsFor(
  folder: string,
  { name, formerName, instructions, cron, profile, reads, budget, enabled }: RoutineChange,
): Promise<PlannedChange> {
  const oldName = formerName ?? name;
  const schedule = await edit(join(folder, SCHEDULE), (before) => {
    const file = yamlFile(before, join(folder, SCHEDULE));
    if (file.value === undefined) throw problemOf(file.findings);
    const isNew = file.at(['agents', oldName]) === undefined;
    if (isNew && !(instructions && cron))
      throw new Problem(`There is no routine ${name}. A new one needs instructions and a cron.`);
    const chosen = profile ?? (isNew ? DEFAULT_PROFILE : undefined);
    const { routines } = scheduleIn(file, folder);
    const own =
      routines.find((one) => one.name === oldName)?.blueprint ??
      join(folder, BLUEPRINTS, `${name}.md`);
    // New instructions for one routine mustn't become another's too.
    const shared =
      instructions && routines.some((one) => one.name !== oldName && one.blueprint === own);
    // A renamed routine keeps the file of instructions that it has.
    const keptFile = formerName === undefined ? undefined : basename(own, '.md');
    const values = {
      blueprint: shared ? `${name.slice(0, 55)}-own` : keptFile,
      cadence: cron && cadenceOf(cron),
      cron,
      enabled,
      lane: PROFILES.get(chosen ?? '')?.lane,
      tool_profile: chosen,
      reads,
      budget,
    };
    const whole = file.at(['version']) === undefined ? before + EMPTY : before;
    const start = isNew
      ? withRoutineStarted(whole, name)
      : withRoutineRenamed(whole, oldName, name);
    return Object.entries(values).reduce(
      (text, [key, value]) =>
        value === undefined ? text : withValue(text, ['agents', name, key], value),
      start,
    );
  });
  const { routines, findings } = scheduleIn(yamlFile(schedule.after, schedule.path), folder);
  const routine = routines.find((one) => one.name === name);
  if (!routine) throw problemOf(errorsIn(findings));
  if (Buffer.byteLength(schedule.after) > MAX_SCHEDULE_BYTES)
    throw new Problem('There is no room for more routines in this folder. Delete one first.');
  const told =
    instructions?.trim() ||
    (await instructionsOf(routine).catch((error: unknown) => {
      // Instructions that can't be read mustn't keep a routine from being paused.
      if (routine.enabled) throw error;
      return '';
    }));
  // The instructions are written first, so that a routine never exists without them.
  const edits = [
    ...(instructions ? [await edit(await instructionsFileOf(routine), () => `${told}\n`)] : []),
    schedule,
  ];
  return {
    routine,
    instructions: told,
    edits: edits.filter(({ before, after }) => before !== after),
  };
}

/** Gives the edit that takes a routine out of its schedule, and whether its instructions are surely no other routine's. */
export async function editToRemove({
  folder,
  name,
  blueprint,
}: Routine): Promise<{ edit: FileEdit; isSoleUser: boolean }> {
  const removal = await edit(join(folder, SCHEDULE), (before) => withoutRoutine(before, name));
  const { routines, names } = scheduleIn(yamlFile(removal.after, removal.path), folder);
  const isSoleUser =
    names.length === routines.length && routines.every((other) => other.blueprint !== blueprint);
  return { edit: removal, isSoleUser };
}

async function edit(path: string, change: (before: string) => string): Promise<FileEdit> {
  const before = (await readText(path, MAX_SCHEDULE_BYTES)) ?? '';
  return { path: (await resolveLinks(path)).path, before, after: change(before) };
}

function cadenceOf(cron: string): string {
  const [, , day, , weekday = '*'] = cron.trim().split(/\s+/);
  return day !== '*' ? 'monthly' : /^\w+$/.test(weekday) ? 'weekly' : 'daily';
}
