import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';

const files = {
  'Documents/bills/Gas-Bill_March.txt': '64 euros',
  'Documents/bills/water bill.txt': '20 euros',
  'Downloads/scan 1.txt': '',
  'Downloads/scan 2.txt': '',
  '.private/diary.txt': 'Dear diary',
};

test('a loose name with one match is read, and the result names the file', async () => {
  const { calls } = await startJarvis({ files });
  expect(await calls(call('read_file', { path: 'the gas bill' }))).toEqual([
    { status: 'ok', text: '[This is ~/Documents/bills/Gas-Bill_March.txt.]\n64 euros' },
  ]);
});

test.each([
  ['scan', /2 files match "scan". Use search_files/],
  ['diary', /does not exist, and no name is like it/],
  ['~/Downloads/water bill.txt', /does not exist/],
])('"%s" is not guessed at', async (path, error) => {
  const { calls, dialogs } = await startJarvis({ files });
  const [result] = await calls(call('delete_file', { path }));
  expect(result).toEqual({ status: 'error', text: expect.stringMatching(error) });
  expect(dialogs).toEqual([]);
});

test.each([
  ['delete_file', { path: 'water bill' }, 'to the trash'],
  ['move_file', { from: 'water bill', to: 'Downloads' }, 'to ~/Downloads/water bill.txt'],
  ['move_file', { from: 'water bill', to: 'paid.txt' }, 'to ~/Documents/bills/paid.txt'],
])('%s with %j asks about the file that the name came to', async (name, input, where) => {
  const { calls, dialogs, home } = await startJarvis({ files, answer: () => false });
  await calls(call(name, input));
  expect(dialogs).toMatchObject([[{ summary: `Move ~/Documents/bills/water bill.txt ${where}` }]]);
  expect(existsSync(join(home.env.HOME, 'Documents/bills/water bill.txt'))).toBe(true);
});
