import { symlinkSync } from 'node:fs';
import { expect, test } from 'vitest';
import { missingAbilities, pathsIn } from '../../skills/routines/doubts.ts';
import { profileNamed } from '../../src/services/routines/profiles.ts';
import { sayCron } from '../../src/services/routines/wording.ts';
import { read, write } from '../support/calls.ts';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';
import { project } from '../support/routines.ts';
import { one } from '../support/schedules.ts';

const save = (input) =>
  call('save_routine', {
    name: 'morning',
    cron: '0 7 * * 1-5',
    profile: 'blue-briefing',
    ...input,
  });

test.each([
  ['0 7 * * 1-5', 'Weekdays at 7:00'],
  ['30 18 * * *', 'Every day at 18:30'],
  ['0 8 * * 1', 'Every Monday at 8:00'],
  ['30 9,17 * * 0,6', 'Weekends at 9:30 and 17:30'],
  ['0 8 1 * *', 'Monthly on the 1st at 8:00'],
  ['*/15 * * * *', 'Every 15 minutes'],
])('%s is said as "%s"', (cron, words) => {
  expect(sayCron(cron)).toBe(words);
});

test('a briefing reads lists and the folders that its dialog names, and nothing else, and changes nothing', async () => {
  const { calls, direct, dialogs, claude, home, parts } = await startJarvis({
    files: {
      'Documents/Notes/due.md': 'Rent is due.',
      'Documents/Notes/.env': 'A=b',
      'Documents/diary.md': 'Dear diary',
    },
  });
  symlinkSync(home.path('Documents/diary.md'), home.path('Documents/Notes/link.md'));
  await direct('add_to_list', { list: 'shopping', items: ['oats'] });
  await calls(
    save({
      instructions: 'Tell me what is due in ~/Documents/Notes.',
      reads: ['~/Documents/Notes'],
    }),
  );

  const [[{ summary, detail }]] = dialogs;
  expect(summary).toBe('Save the routine morning, which runs by itself');
  expect(detail).toMatch(
    /Weekdays at 7:00.*read your calendar, lists.*~\/Documents\/Notes.*can't change.*what is due/s,
  );
  expect(detail).not.toMatch(/blue-briefing|\* \*|cadence/);

  const tries = [
    read('~/Documents/Notes/due.md'),
    call('search_files', { query: 'rent' }),
    call('read_list', { list: 'shopping' }),
    ...['diary.md', 'Notes/link.md', 'Notes/.env'].map((name) => read(`~/Documents/${name}`)),
    write('~/Documents/Notes/new.md'),
    call('add_to_list', { items: ['jam'] }),
  ];
  claude.add({ calls: tries }, 'Done.');
  await parts().routines.run({ folder: await parts().projects.need(), name: 'morning' });
  const results = claude.requests
    .at(-1)
    .messages.at(-2)
    .content.filter(({ type }) => type === 'tool_use')
    .map(({ id }) => claude.results().find((result) => result.tool_use_id === id));
  expect(results.map(({ is_error: failed }) => !failed)).toEqual([
    true,
    true,
    true,
    false,
    false,
    false,
    false,
    false,
  ]);
  expect(
    results
      .slice(0, 3)
      .map(({ content }) => content)
      .join(),
  ).toMatch(/Rent is due.*due\.md.*oats/s);
});

test("a project's briefing reads the lists, but its schedule can't name further folders", async () => {
  const briefing = await project(one('tool_profile: blue-briefing'));
  await briefing.direct('add_to_list', { list: 'shopping', items: ['oats'] });
  expect(await briefing.tries(call('read_list', { list: 'shopping' }))).toEqual([
    expect.stringContaining('oats'),
  ]);

  const greedy = await project(one('tool_profile: blue-briefing, reads: [~/Documents]'));
  expect(await greedy.run()).toMatchObject({
    outcome: 'failed',
    reply: expect.stringContaining('Only a routine in the workspace'),
  });
  expect(greedy.claude.requests).toEqual([]);
});

test('a routine that its profile cannot carry out is questioned in the dialog, and the model is told', async () => {
  const { calls, dialogs } = await startJarvis();
  const results = await calls(
    save({ instructions: 'Run the tests and tell me which fail.' }),
    save({
      name: 'sky',
      instructions: 'Tell me the weather, and what is new in my Downloads folder.',
      profile: 'green-commit-only',
    }),
  );
  expect(dialogs[0][0].summary).toContain("it can't run commands, scripts or tests");
  expect(dialogs[0][1].summary).toContain(
    "it can't look up the weather, and it can't reach ~/Downloads",
  );
  expect(results.map(({ text }) => text)).toEqual([
    expect.stringMatching(/can't run commands.*Tell the user so\.$/),
    expect.stringContaining('The profile blue-briefing could.'),
  ]);
});

test.each([
  ['Every morning, run `npm test` in the project.', 'run commands'],
  ['Check whether the tests still pass.', 'run commands'],
  ['1. Read the notes\n2. Email the summary to Anna', 'send mail'],
  ['Look through Downloads, then delete old installers.', 'delete'],
  ['Sum up the day and save it to summary.md', 'change files'],
  ['Add a meeting to my calendar for each task.', 'change your calendar'],
  ['Tell me which mail Anna sent, and whether the build run failed.', undefined],
  ['Run through my calendar and send me a short summary.', undefined],
  ["Write two sentences on the news. Don't delete or move anything.", undefined],
])('a briefing told "%s" lacks: %s', (instructions, lacks) => {
  expect(missingAbilities(instructions, profileNamed('blue-briefing'))).toEqual(
    lacks ? [expect.stringContaining(lacks)] : [],
  );
});

test('paths are found in instructions, and addresses and dates are not taken for them', () => {
  const text =
    'Read ~/Notes/todo.md, /srv/logs/a.log and https://a.test/b/c by 1/2/2027. Look in Documents.';
  expect(pathsIn(text)).toEqual(['~/Notes/todo.md', '/srv/logs/a.log', '~/Documents']);
});
