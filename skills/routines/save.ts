import { stat } from 'node:fs/promises';
import { z } from 'zod';
import {
  defineTool,
  editsFor,
  isWithin,
  MAX_READ_FOLDERS,
  PROFILES,
  profileNamed,
  RoutineName,
  rowOf,
  sayReach,
  time,
  type Paths,
  type Profile,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { fittingProfile, missingAbilities, pathsIn } from './doubts.ts';

const Input = z.object({
  name: RoutineName,
  instructions: z.string().max(20_000).optional(),
  cron: z.string().optional().describe('Five fields, in local time'),
  profile: z
    .enum([...PROFILES.keys()])
    .optional()
    .describe(
      'blue-briefing only reads: files, calendar, lists, mail, memory, reminders, weather and the web. The others edit and commit in the folder. None runs commands or sends anything',
    ),
  reads: z
    .array(z.string())
    .max(MAX_READ_FOLDERS)
    .optional()
    .describe(
      'Further folders that it may read, such as ~/Documents. Not for a routine of a project',
    ),
  budget: z.int().positive().optional().describe('Tokens for each run'),
  enabled: z.boolean().optional(),
  project: z.string().optional().describe('Its folder, if not the workspace'),
});

export const saveRoutine = ({ projects, changes, paths, timers }: SkillContext): SkillTool =>
  defineTool({
    name: 'save_routine',
    description:
      'Create a routine that runs by itself on a schedule, or change, pause or resume one. Give only what changes.',
    input: Input,
    permission: 'destructive',
    timeoutMs: 15_000,
    trusted: true,
    async prepare({ project, reads: given, ...change }) {
      const folder = await projects.need(project);
      const named = given && (await Promise.all(given.map((path) => folderAt(path, paths))));
      const further = named
        ?.filter((path) => !isWithin(path, folder))
        .map((path) => paths.show(path));
      const { routine, instructions, edits } = await editsFor(folder, {
        ...change,
        reads: further,
      });
      const reads = await projects.readableBy(routine);
      const now = timers.now();
      const { nextAt, timezone, when } = rowOf(routine, now);
      const profile = profileNamed(routine.profile);
      const doubts = routine.enabled
        ? await doubtsOn(instructions, profile, [folder, ...reads], paths)
        : [];
      const warning =
        doubts.length > 0
          ? `It may not be able to do what it is told: ${doubts.join(', and ')}.`
          : '';
      const place = folder === (await projects.need()) ? undefined : paths.show(folder);
      const schedule = `${when}${timezone === now.zone ? '' : `, on ${timezone} time`}.`;
      const description = [
        `When: ${schedule}${nextAt === null ? ' It is paused.' : ''}`,
        sayReach(
          profile,
          place,
          reads.map((path) => paths.show(path)),
        ).join(' '),
        ...(routine.budget
          ? [`Each run may use ${routine.budget.toLocaleString('en')} tokens.`]
          : []),
        `Its instructions:\n${instructions}`,
      ].join('\n\n');
      const summary =
        change.enabled === false
          ? `Pause the routine ${change.name}`
          : `Save the routine ${change.name}, which runs by itself`;
      return {
        summary: warning ? `${summary}. ${warning}` : summary,
        detail: description,
        effects: edits.map(({ path, before }) => ({ kind: 'write', path, version: before })),
        async run({ turn }) {
          for (const { path, after } of edits) await changes.write(turn, path, after);
          const saved =
            nextAt === null
              ? 'It is paused.'
              : timezone === now.zone
                ? `Saved: ${when}, starting ${time.sayDay(nextAt, timers.now())}.`
                : `Saved: ${schedule} It next runs ${time.sayMoment(nextAt, timers.now())}.`;
          const other = warning && fittingProfile(instructions);
          const advice = other && other !== routine.profile ? `The profile ${other} could.` : '';
          const zone =
            timezone === now.zone
              ? ''
              : `The next run is given in the user's own time. Its cron is on ${timezone} time.`;
          return {
            text: [saved, zone, warning, warning && 'Tell the user so.', advice]
              .filter(Boolean)
              .join(' '),
            reply: `${saved} ${warning}`.trim(),
            card: { kind: 'text', title: change.name, text: description },
          };
        },
      };
    },
  });

async function folderAt(given: string, paths: Paths): Promise<string> {
  const path = await paths.find(given);
  if (!(await stat(path).catch(() => undefined))?.isDirectory())
    throw new Error(`${paths.show(path)} is not a folder.`);
  return path;
}

async function doubtsOn(
  instructions: string,
  profile: Profile,
  reach: string[],
  paths: Paths,
): Promise<string[]> {
  const named = await Promise.all(
    pathsIn(instructions).map((path) => paths.resolve(path).catch(() => path)),
  );
  // "The Documents folder" may well mean the one that leads to a folder which it can read.
  const beyond = named.filter(
    (path) => !reach.some((folder) => isWithin(path, folder) || isWithin(folder, path)),
  );
  return [
    ...missingAbilities(instructions, profile),
    ...beyond.map((path) => `it can't reach ${paths.show(path)}`),
  ];
}
