import { symlinkSync, writeFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { replaceOnce } from '../../skills/files/passage.ts';
import { call } from '../support/claude-server.ts';
import { scratch } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const read = (path) => call('read_file', { path });
const edit = (old, replacement) => call('edit_file', { path: '~/a.txt', old, new: replacement });
const search = (query, path) => call('search_files', { query, path });
const textsOf = (results) => results.map(({ text }) => text);

test.each([
  ['Scan 9.05\u202fAM.txt', 'Scan 9.05 AM.txt'],
  ['Cafe\u0301/menu.txt', 'Café/menu.txt'],
  ['Café.txt', 'Cafe\u0301.txt'],
  ['Bob’s\u00a0notes/“draft”.txt', `Bob's notes/"draft".txt`],
])('%j is found when %j is asked for', async (real, asked) => {
  const { calls, home } = await startJarvis({ files: { [real]: 'tea' } });
  const path = `~/${asked}`;
  const [result] = await calls(read(path), call('edit_file', { path, old: 'tea', new: 'oats' }));
  expect([result.text, home.read(real)]).toEqual(['tea', 'oats']);
});

test('two names that look the same, or one that is only close, are suggested and not chosen', async () => {
  const { calls } = await startJarvis({
    files: { 'a\u00a0b': '1', 'a\u202fb': '2', 'c  d': '3', 'e f': '4', 'e\u00a0f': '5' },
  });
  expect(textsOf(await calls(read('~/a b'), read('~/c d'), read('~/e f')))).toEqual([
    expect.stringContaining('Did you mean "a\u00a0b" (with U+00A0) or "a\u202fb" (with U+202F)?'),
    expect.stringContaining('Did you mean "c  d"?'),
    '4',
  ]);
});

test('a new file gets the name that was asked for, and the model is told of its twin', async () => {
  const { calls, home } = await startJarvis({ files: { 'a\u00a0b.txt': 'old' } });
  const [result] = await calls(call('write_file', { path: '~/a b.txt', content: 'new' }));
  expect([home.read('a\u00a0b.txt'), home.read('a b.txt')]).toEqual(['old', 'new']);
  expect(result.text).toContain('looks the same');
});

test('the gate judges the file that was found', async () => {
  const { calls, home } = await startJarvis({ files: { '.ssh/work': 'key' }, answer: () => false });
  symlinkSync('.ssh/work', home.path('my\u00a0notes'));
  expect((await calls(read('~/my notes')))[0].status).toBe('denied');
});

test.each([
  ['12\u00a0kg', '12 kg'],
  ['it’s “fine”', `it's "fine"`],
  ['cafe\u0301 한'.normalize('NFD'), 'café 한'],
  ['café (a-b)', 'cafe\u0301 (a-b)'],
])(
  'the passage %j is edited when %j is asked for, and the dialog shows it',
  async (real, asked) => {
    const { calls, home, dialogs } = await startJarvis({ files: { 'a.txt': `1\u00a0${real}.` } });
    await calls(edit(asked, 'x'));
    expect(home.read('a.txt')).toBe('1\u00a0x.');
    expect(dialogs[0][0].detail).toContain(`-1\u00a0${real}.`.replaceAll('\u00a0', '\\u00a0'));
  },
);

test('a passage that is there twice, or is spaced differently, is not edited', async () => {
  const text = '1\u00a0kg 1\u202fkg\nif a:\n\tb\n';
  const { calls, home } = await startJarvis({ files: { 'a.txt': text } });
  expect(textsOf(await calls(edit('1 kg', 'x'), edit('if a:\n  b', 'x')))).toEqual([
    expect.stringContaining('occurs 2 times'),
    expect.stringContaining(String.raw`differs only in its spaces: "if a:\n\tb"`),
  ]);
  expect(home.read('a.txt')).toBe(text);
});

test('a long passage is replaced', () => {
  const passage = 'One more line, with its words.\n'.repeat(20_000);
  expect(replaceOnce(`a\r\n${passage}z`, `a\n${passage}`, 'b').text).toBe('bz');
});

test('a name that is not UTF-8 is listed, searched and read', async () => {
  const { calls, home } = await startJarvis({ files: { 'old/x': '' } });
  writeFileSync(Buffer.from(home.path('old/café.txt'), 'latin1'), 'pelican');
  const name = String.raw`caf\xE9.txt`;
  expect(
    textsOf(
      await calls(call('list_files', { path: '~/old' }), search('pelican'), read(`~/old/${name}`)),
    ),
  ).toEqual([
    expect.stringContaining(`${name} (7 bytes`),
    expect.stringContaining(`~/old/${name} (7 bytes`),
    'pelican',
  ]);
});

test('a search follows a linked folder to the end of a long journal, and loops end', async () => {
  const { calls, home } = await startJarvis();
  const disk = scratch();
  home.write(`${disk}/journal.txt`, `${'A quiet day.\n'.repeat(47_400)}pelican`);
  symlinkSync(disk, home.path('Documents'));
  symlinkSync(disk, `${disk}/again`);
  symlinkSync(home.dir, `${disk}/home`);
  const [{ text }] = await calls(search('pelican'));
  expect(text.match(/^~.*kB/gm)).toEqual(['~/Documents/journal.txt (616 kB']);
});

test('a search reads older encodings, and takes curly quotes for plain ones', async () => {
  const { calls } = await startJarvis({
    files: { 'a.txt': iconv.encode('会议记录：明天下午三点开会。', 'gbk'), 'b.txt': 'Bob’s' },
  });
  expect(textsOf(await calls(search('开会'), search("bob's")))).toEqual([
    expect.stringContaining('~/a.txt'),
    expect.stringContaining('~/b.txt'),
  ]);
});

test('a search reads no secret through a link', async () => {
  const { calls, home } = await startJarvis({
    files: { '.aws/config': 'zebra', '.config/gh/hosts': 'zebra', 'd/id_rsa': 'zebra' },
  });
  symlinkSync('.aws', home.path('cloud'));
  symlinkSync('.config', home.path('settings'));
  symlinkSync('d/id_rsa', home.path('notes.txt'));
  const [{ text }] = await calls(search('zebra'));
  expect(text).toMatch(/^Nothing found.\n.*may hold keys/);
});

test('a search says what it skipped', async () => {
  const { calls, home } = await startJarvis({
    files: {
      'd/.hidden/a': 'pelican',
      'd/huge.log': `${'x'.repeat(20_000_000)}pelican`,
      'd/letter.docx': 'pelican',
      'd/photo.jpg': 'pelican',
      'd/short.txt': iconv.encode('买牛奶', 'gbk'),
    },
  });
  symlinkSync('nowhere', home.path('d/broken'));
  symlinkSync('..', home.path('d/up'));
  const [{ text }] = await calls(search('pelican', '~/d'));
  expect(text.split(/\n|; /)).toEqual([
    'Nothing found.',
    '[Skipped: text past the first 20 MB of a file (1, such as ~/d/huge.log)',
    'documents that are locked, damaged, too large or in an old format (1, such as ~/d/letter.docx)',
    'text in an unknown encoding (1, such as ~/d/short.txt)',
    'broken links (1, such as ~/d/broken)',
    'links to a folder above the search (1, such as ~/d/up)',
    'the content of pictures, media and other binary files (1)',
    'hidden files and folders, and node_modules (1).]',
  ]);
});
