import { z } from 'zod';
import {
  action,
  defineTool,
  diffOf,
  editsFor,
  PROFILES,
  RoutineName,
  rowOf,
  time,
  type Skill,
} from '../../src/skills/api.ts';

const RUNS_LOOKED_AT = 200;

const skill: Skill = ({ routines, projects, changes, paths, timers }) => [
  defineTool({
    name: 'list_routines',
    description: 'List the routines, with what each said at its last run.',
    input: z.object({}),
    permission: 'read_only',
    timeoutMs: 10_000,
    prepare: () =>
      action('List the routines', async () => {
        const [{ routines: all, problems }, runs, now] = [
          await routines().list(),
          routines().latest(RUNS_LOOKED_AT),
          timers.now(),
        ];
        const rows = all.map(({ name, folder, cron, profile, nextAt }) => {
          const detail = nextAt === null ? 'paused' : `next ${time.sayMoment(nextAt, now)}`;
          const last = runs.find((run) => run.name === name && run.folder === folder);
          const result = last
            ? ` Last run ${time.sayMoment(last.startedAt, now)}, ${last.outcome}: ${last.reply}`
            : '';
          return {
            name,
            detail,
            line: `${name} in ${paths.show(folder)}: "${cron}", ${profile}, ${detail}.${result}`,
          };
        });
        return {
          text:
            [...rows.map(({ line }) => line), ...problems].join('\n') || 'There are no routines.',
          trusted: rows.length + problems.length === 0,
          card: {
            kind: 'list',
            title: 'Routines',
            entries: rows.map(({ name, detail }) => ({ name, detail })),
            more: 0,
          },
        };
      }),
  }),
  defineTool({
    name: 'save_routine',
    description:
      'Create a routine that runs by itself on a schedule, or change, pause or resume one. Give only what changes.',
    input: z.object({
      name: RoutineName,
      instructions: z.string().max(20_000).optional(),
      cron: z.string().optional().describe('Five fields, in local time'),
      profile: z
        .enum([...PROFILES.keys()])
        .optional()
        .describe(
          'blue-briefing only reads: files, memory, reminders and the web. The others edit and commit in the folder',
        ),
      budget: z.int().positive().optional().describe('Tokens for each run'),
      enabled: z.boolean().optional(),
      project: z.string().optional().describe('Its folder, if not the workspace'),
    }),
    permission: 'destructive',
    timeoutMs: 15_000,
    trusted: true,
    async prepare({ project, ...change }) {
      const folder = await projects.need(project);
      const { routine, edits } = await editsFor(folder, change);
      const { nextAt, timezone, profile } = rowOf(routine, timers.now());
      const diff = edits
        .map(({ path, before, after }) => `${paths.show(path)}\n${diffOf(before, after)}`)
        .join('\n…\n');
      return {
        summary:
          change.enabled === false
            ? `Pause the routine ${change.name}`
            : `Save the routine ${change.name}, which works unasked in ${paths.show(folder)} as ${profile}, on ${timezone} time`,
        detail: diff,
        effects: edits.map(({ path, before }) => ({ kind: 'write', path, version: before })),
        async run({ turn }) {
          for (const { path, after } of edits) await changes.write(turn, path, after);
          return {
            text:
              nextAt === null
                ? 'It is paused.'
                : `Saved. Its cron is on ${timezone} time, so for the user it next runs ${time.sayMoment(nextAt, timers.now())}.`,
            card: { kind: 'diff', title: change.name, diff },
          };
        },
      };
    },
  }),
];

export default skill;
