import { appendFileSync, chmodSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { CONFIG, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const LIST = `${WORKSPACE}/list.md`;
const read = (path = 'list.md', offset = 0) => call('read_file', { path, offset });
const write = (path = 'list.md') => call('write_file', { path, content: 'new\n' });
const edit = (path = 'list.md') => call('edit_file', { path, old: 'milk', new: 'oats' });
const REFUSED = { status: 'error', text: expect.stringMatching(/has changed.*Read it again/) };

async function afterTheUserAddedALine(first = read(), files = {}) {
  const jarvis = await startJarvis({ files: { [LIST]: 'milk\n', ...files } });
  await jarvis.calls(first);
  appendFileSync(jarvis.home.path(LIST), 'eggs\n');
  return jarvis;
}

test.each([
  ['read', read],
  ['wrote', write],
  ['edited', edit],
])(
  'a file that changed since Jarvis %s it is replaced only once it is read again',
  async (_, first) => {
    const { calls, home, restart } = await afterTheUserAddedALine(first());
    await restart();
    expect(await calls(write())).toEqual([REFUSED]);
    expect(home.read(LIST)).toContain('eggs');
    await calls(read());
    await calls(write());
    expect(home.read(LIST)).toBe('new\n');
  },
);

test("an edit, a later page or a read in the same batch doesn't count as having seen the change", async () => {
  const { calls, home } = await afterTheUserAddedALine();
  await calls(edit(), read('list.md', 8));
  expect(await calls(write())).toEqual([REFUSED]);
  expect((await calls(read(), write()))[1]).toEqual(REFUSED);
  expect(home.read(LIST)).toBe('oats\neggs\n');
});

test('the change is still noticed once the conversation has been compacted', async () => {
  const { ask, claude, home } = await afterTheUserAddedALine(read(), {
    [CONFIG]: 'fresh_after_minutes: 0.000001',
  });
  const { tools } = await ask(
    'Rewrite it.',
    'SUMMARY: A list with milk.',
    { calls: [write()] },
    'Done.',
  );
  expect(JSON.stringify(claude.requests.at(-1).messages)).toContain('Earlier in this conversation');
  expect([tools[0].status, home.read(LIST)]).toEqual(['error', 'milk\neggs\n']);
});

test("Jarvis's own changes, and a file that was only touched, need no second read", async () => {
  const { calls, home } = await startJarvis({ files: { [LIST]: 'milk\n' } });
  await calls(read());
  utimesSync(home.path(LIST), 0, 0);
  const results = await calls(edit(), write(), write());
  expect(results.map(({ status }) => status)).toEqual(['ok', 'ok', 'ok']);
});

test('a file in the prompt that changes while the model writes is not overwritten', async () => {
  const user = `${WORKSPACE}/USER.md`;
  const { ask, home } = await startJarvis({ files: { [user]: 'Name: Ada\n' } });
  const slowly = () => {
    appendFileSync(home.path(user), 'Allergy: peanuts\n');
    return { calls: [write('USER.md')] };
  };
  const { tools } = await ask('Tidy my profile.', slowly, 'Done.');
  expect([tools[0].status, home.read(user)]).toEqual(['error', 'Name: Ada\nAllergy: peanuts\n']);
});

test.each([
  ['had read', [read('~/a.txt')]],
  ['had not read', [call('list_files', { path: '~' })]],
])('a change made while a dialog is open is kept, in a file that Jarvis %s', async (_, first) => {
  const { calls, home } = await startJarvis({
    files: { 'a.txt': 'milk\n' },
    answer: () => {
      appendFileSync(home.path('a.txt'), 'eggs\n');
      return true;
    },
  });
  await calls(...first);
  expect(await calls(write('~/a.txt'))).toEqual([REFUSED]);
  expect(home.read('a.txt')).toMatch(/^milk\neggs\n/);
});

test('a read-only file asks and says so, also in the workspace and in a trusted folder', async () => {
  const answers = ['folder', false, false];
  const { calls, home, dialogs } = await startJarvis({
    files: { [LIST]: 'milk\n', 'notes/a': 'milk\n', 'notes/b': 'milk\n' },
    answer: () => answers.shift(),
  });
  for (const name of [LIST, 'notes/b']) chmodSync(home.path(name), 0o444);
  for (const one of [edit('~/notes/a'), edit('~/notes/b'), write()]) await calls(one);
  expect(dialogs.flat().map(({ summary }) => summary)).toEqual([
    'Edit ~/notes/a',
    'Edit ~/notes/b, which is read-only',
    `Replace ~/${LIST}, which is read-only`,
  ]);
  expect([home.read(LIST), home.read('notes/b')]).toEqual(['milk\n', 'milk\n']);
});
