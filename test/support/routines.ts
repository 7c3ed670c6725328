import { expect } from 'vitest';
import { CONFIG } from './home.ts';
import { startJarvis } from './jarvis.ts';
import { SCHEDULE } from './schedules.ts';

/** The daemon in this process, with the project ~/app attached and this schedule in it. */
export async function project(schedule, { config = '', files, ...options } = {}) {
  const jarvis = await startJarvis({
    ...options,
    files: {
      [CONFIG]: `projects: [~/app]\n${config}`,
      [SCHEDULE]: schedule,
      'app/.kaizen/blueprints/tidy.md': 'Tidy up.',
      'app/.kaizen/blueprints/review.md': 'Review.',
      ...files,
    },
  });
  const folder = jarvis.home.path('app');
  const run = (name = 'tidy') => jarvis.parts().routines.run({ folder, name });
  return {
    ...jarvis,
    run,
    at: (time) => jarvis.parts().routines.check({ ms: Date.parse(time), zone: 'UTC' }),
    runs: () => jarvis.parts().routines.latest(99),
    /** Has the routine make each call in a step of its own, and gives the results. */
    async tries(...calls) {
      jarvis.claude.add(...calls.map((made) => ({ calls: [made] })), 'Done.');
      expect(await run()).toMatchObject({ outcome: 'done' });
      return jarvis.claude
        .results()
        .map(({ content, is_error: failed }) => (failed ? `refused: ${content}` : content));
    },
  };
}
