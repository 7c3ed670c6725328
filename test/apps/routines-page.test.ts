import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { nameOfRoutine, titleOfRoutine } from '../../src/protocol/routine-names.ts';
import { USUAL_TIMETABLE } from '../../src/protocol/timetable.ts';
import { isCron } from '../../src/services/routines/cron.ts';
import { cronOf, timetableOf } from '../../src/services/routines/timetable.ts';
import { sayCron } from '../../src/services/routines/wording.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startWindowApi } from '../support/window-api.ts';

const SCHEDULE = `${WORKSPACE}/.kaizen/schedule.yml`;
const blueprint = (name) => `${WORKSPACE}/.kaizen/blueprints/${name}.md`;
const NEW = {
  title: 'Morning briefing',
  instructions: 'Say what is due.',
  timetable: USUAL_TIMETABLE,
  profile: 'blue-briefing',
  reads: [],
};

async function start(files) {
  const jarvis = await startWindowApi({ files });
  const folder = await jarvis.parts().projects.need();
  const ask = (method, input) => jarvis.windowApi(method, { folder, ...input });
  return { ...jarvis, ask };
}

test.each([
  [{ repeat: 'daily', time: '00:05' }, '5 0 * * *', 'Every day at 0:05'],
  [{ repeat: 'weekdays' }, '0 7 * * 1-5', 'Weekdays at 7:00'],
  [{ repeat: 'weekends', time: '18:30' }, '30 18 * * 0,6', 'Weekends at 18:30'],
  [{ repeat: 'days', weekdays: [4, 7] }, '0 7 * * 0,4', 'Every Thursday and Sunday at 7:00'],
  [{ repeat: 'monthly', monthDay: '22' }, '0 7 22 * *', 'Monthly on the 22nd at 7:00'],
  [{ repeat: 'monthly', monthDay: 'L' }, '0 7 L * *', 'Monthly on the last day at 7:00'],
  [{ repeat: 'hours', hours: 1 }, '0 * * * *', 'Every hour'],
  [{ repeat: 'hours', hours: 6 }, '0 */6 * * *', 'Every 6 hours'],
])(
  'the choice %j is stored as "%s", reads "%s", and opens as it was chosen',
  (choice, cron, words) => {
    expect(cronOf({ ...USUAL_TIMETABLE, ...choice })).toBe(cron);
    expect([isCron(cron), sayCron(cron)]).toEqual([true, words]);
    expect(timetableOf(cron)).toMatchObject(choice);
  },
);

test.each(['*/15 * * * *', '30 9,17 * * *', '0 7 31 * *', '0 7 1 * 1', '0 7 * 6 *', '0 */5 * * *'])(
  'the form does not pretend to express "%s"',
  (cron) => {
    expect(timetableOf(cron)).toBeUndefined();
  },
);

test.each(['Morning briefing', 'What’s due', 'NHS letters', '朝のニュース'])(
  'the name "%s" is shown as it was typed',
  (title) => {
    expect(titleOfRoutine(nameOfRoutine(title))).toBe(title);
  },
);

test('a form with faults says what is wrong with each field, and saves nothing', async () => {
  const { ask, home } = await start();
  await ask('saveRoutine', { changed: NEW });
  const before = home.read(SCHEDULE);
  const wrong = {
    title: 'morning Briefing',
    instructions: 'x'.repeat(20_001),
    timetable: { ...USUAL_TIMETABLE, repeat: 'days', weekdays: [] },
    reads: ['Nowhere'],
  };
  expect(await ask('saveRoutine', { changed: { ...NEW, ...wrong } })).toEqual({
    title: 'Another routine has this name.',
    instructions: 'Use at most 20,000 characters.',
    timetable: 'Choose at least one day.',
    reads: 'There is no folder “Nowhere”.',
  });
  expect(await ask('saveRoutine', { changed: { ...NEW, title: '../up' } })).toEqual({
    title: 'Use up to 64 letters, digits and spaces.',
  });
  expect(home.read(SCHEDULE)).toBe(before);
});

test('editing, renaming and deleting keep what was written by hand', async () => {
  const rest = '  odd: { cadence: daily, colour: red } # not ours\n';
  const { ask, home } = await start({
    [SCHEDULE]: `# Mine\nversion: 1\ntimezone: Asia/Hong_Kong\nagents:\n${rest}  # Twice a day\n  due:\n    cadence: daily\n    cron: '30 9,17 * * *' # not at night\n    budget: 900\n`,
    [blueprint('due')]: 'Say what is due.\n',
    'Documents/Bills/a.md': '',
  });
  const written = home.read(SCHEDULE);
  expect(await ask('routineFields', { name: 'due' })).toMatchObject({
    title: 'Due',
    timetable: null,
  });
  const preview = await ask('previewRoutine', {
    name: 'due',
    changed: { reads: ['Documents/Bills'] },
  });
  expect(preview.when).toBe('Every day at 9:30 and 17:30, Hong Kong time');
  expect(preview.reach).toMatch(/also read the files in ~\/Documents\/Bills.*900 tokens/);
  expect(preview.nextRuns[2] - preview.nextRuns[0]).toBe(86_400_000);

  await ask('saveRoutine', {
    name: 'due',
    changed: { instructions: 'Be brief.', timetable: null },
  });
  expect([home.read(SCHEDULE), home.read(blueprint('due'))]).toEqual([written, 'Be brief.\n']);

  await ask('saveRoutine', {
    name: 'due',
    changed: { title: 'Bills', timetable: USUAL_TIMETABLE },
  });
  expect(home.read(SCHEDULE)).toBe(
    `${written.replace('due:', 'bills:').replace('30 9,17 * * *', '0 7 * * 1-5')}    blueprint: due\n`,
  );
  expect(await ask('routineFields', { name: 'bills' })).toMatchObject({
    instructions: 'Be brief.',
  });

  await ask('deleteRoutine', { name: 'bills' });
  expect(home.read(SCHEDULE)).toMatch(/^# Mine\n[^]*colour: red } # not ours\n\s*# Twice a day\n$/);
});

test('the last routine can be deleted, and a new one of its name makes up for no missed run', async () => {
  const { ask, home, parts } = await start();
  await ask('saveRoutine', { changed: NEW });
  const written = home.read(SCHEDULE);
  const now = parts().timers.now();
  await parts().routines.check({ ...now, ms: now.ms - 7 * 86_400_000 });
  await ask('deleteRoutine', { name: 'morning-briefing' });
  expect(await ask('routines')).toMatchObject({ routines: [], problems: [] });
  expect(home.has(blueprint('morning-briefing'))).toBe(false);

  await ask('saveRoutine', { changed: NEW });
  await parts().routines.check(now);
  expect([home.read(SCHEDULE), parts().routines.latest(1)]).toEqual([written, []]);
});

test("the form neither shows nor overwrites a file that a project's instructions link to, and can still pause it", async () => {
  const { ask, home } = await start({
    [CONFIG]: 'projects: [~/app]',
    'app/.kaizen/schedule.yml': 'version: 1\nagents:\n  tidy: { cadence: daily }\n',
    'app/.kaizen/blueprints/other.md': '',
    'diary.md': 'Dear diary',
  });
  symlinkSync(home.path('diary.md'), home.path('app/.kaizen/blueprints/tidy.md'));
  const tidy = { folder: home.path('app'), name: 'tidy' };
  await expect(ask('routineFields', tidy)).rejects.toThrow('leads out of');
  await expect(ask('saveRoutine', { ...tidy, changed: { instructions: 'x' } })).rejects.toThrow(
    'leads out of',
  );
  await ask('enableRoutine', { ...tidy, on: false });
  expect((await ask('routines')).routines).toMatchObject([{ enabled: false }]);
  expect(home.read('diary.md')).toBe('Dear diary');
});
