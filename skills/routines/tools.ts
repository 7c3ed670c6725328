import { z } from 'zod';
import {
  action,
  defineTool,
  time,
  type Skill,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { saveRoutine } from './save.ts';

const RUNS_LOOKED_AT = 200;

const listRoutines = ({ routines, paths, timers }: SkillContext): SkillTool =>
  defineTool({
    name: 'list_routines',
    description:
      'List the routines, with what each said at its last run. What is in brackets is for save_routine, and not for the user.',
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
        const rows = all.map(({ name, folder, cron, when, profile, reach, reads, nextAt }) => {
          const detail = nextAt === null ? 'paused' : `next ${time.sayMoment(nextAt, now)}`;
          const last = runs.find((run) => run.name === name && run.folder === folder);
          const result = last
            ? ` Last run ${time.sayMoment(last.startedAt, now)}, ${last.outcome}: ${last.reply}`
            : '';
          return {
            name,
            detail: `${when}, ${detail}`,
            line: `${name} in ${paths.show(folder)}: ${when} ("${cron}"), ${[`${reach} (${profile})`, ...reads.map((path) => `reads ${path}`), detail].join(', ')}.${result}`,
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
  });

const skill: Skill = (context) => [listRoutines(context), saveRoutine(context)];

export default skill;
