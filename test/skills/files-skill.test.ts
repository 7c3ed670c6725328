import { chmodSync, lstatSync, readFileSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call } from '../support/claude-server.ts';
import { WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { pdf } from '../support/pdf.ts';
import { run } from '../support/processes.ts';

const TRASH = '.local/share/Trash/files';
const edit = (path, old, replacement) => call('edit_file', { path, old, new: replacement });

test('a relative path starts at the workspace, and a file can be written and edited in one batch', async () => {
  const { calls, home, dialogs } = await startJarvis();
  await calls(
    call('write_file', { path: 'lists/shop.md', content: 'tea\n' }),
    edit('lists/shop.md', 'tea', '$& coffee'),
  );
  expect(home.read(`${WORKSPACE}/lists/shop.md`)).toBe('$& coffee\n');
  expect(dialogs).toEqual([]);
});

test("replacing the user's file shows the diff, and keeps its mode, its link and its earlier content", async () => {
  const { calls, home, dialogs } = await startJarvis({ files: { 'run.sh': 'one\ntwo\n' } });
  chmodSync(home.path('run.sh'), 0o750);
  symlinkSync('run.sh', home.path('alias'));

  await calls(call('write_file', { path: '~/alias', content: 'one\nthree\n' }));

  expect(dialogs).toEqual([
    [{ summary: 'Replace ~/run.sh', detail: '1 │ one\n2 │-two\n2 │+three' }],
  ]);
  expect(home.read('run.sh')).toBe('one\nthree\n');
  expect(statSync(home.path('run.sh')).mode & 0o777).toBe(0o750);
  expect(lstatSync(home.path('alias')).isSymbolicLink()).toBe(true);
  expect(
    home.list(home.places.undo).map((name) => home.read(join(home.places.undo, name))),
  ).toEqual(['one\ntwo\n']);
});

test.each([
  ['CRLF and a byte order mark', (text) => Buffer.from(`\ufeff${text.replaceAll('\n', '\r\n')}`)],
  ['UTF-16', (text) => Buffer.from(`\ufeff${text}`, 'utf16le')],
  ['Latin-1', (text) => Buffer.from(text, 'latin1')],
])('an edit keeps %s', async (_, encode) => {
  const { calls, home } = await startJarvis({ files: { 'a.txt': encode('café\ntea\nend\n') } });
  await calls(edit('~/a.txt', 'tea\nend', 'thé\nfin'));
  expect(readFileSync(home.path('a.txt'))).toEqual(encode('café\nthé\nfin\n'));
});

test('what cannot be done is said plainly, with no dialog', async () => {
  const files = {
    'a.txt': 'x x',
    'image.png': Buffer.of(137, 0, 1),
    'huge.log': 'x'.repeat(5_000_001),
    'dir/f': '',
  };
  const { calls, home, dialogs } = await startJarvis({ files });
  await run('mkfifo', [home.path('pipe')]);
  const attempts = [
    [call('read_file', { path: '~/none' }), /none does not exist/],
    [call('read_file', { path: '~/dir' }), /is a folder/],
    [call('read_file', { path: '~/image.png' }), /binary/],
    [call('read_file', { path: '~/huge.log' }), /over the limit of 5 MB/],
    [call('read_file', { path: '~/pipe' }), /not a regular file/],
    [call('write_file', { path: '~/dir', content: '' }), /not a regular file/],
    [edit('~/a.txt', 'y', 'z'), /not in the file/],
    [edit('~/a.txt', 'x', 'z'), /occurs 2 times/],
    [call('move_file', { from: '~/dir', to: '~/dir/inner' }), /itself/],
    [call('delete_file', { path: '~/none' }), /does not exist/],
    [call('delete_file', {}), /Invalid arguments.*path/s],
  ];

  for (const [attempt, message] of attempts) {
    expect(await calls(attempt)).toEqual([
      { status: 'error', text: expect.stringMatching(message) },
    ]);
  }
  expect(dialogs).toEqual([]);
});

test('a long file is read a page at a time', async () => {
  const { calls } = await startJarvis({ files: { 'long.txt': `${'a'.repeat(30_000)}the end` } });
  const [first, second] = await calls(
    call('read_file', { path: '~/long.txt' }),
    call('read_file', { path: '~/long.txt', offset: 30_000 }),
  );
  expect(first.text).toMatch(/a\n\[7 more characters. Go on with offset 30000.\]$/);
  expect(second.text).toBe('the end');
});

test('search finds names before content, whatever the case and accents', async () => {
  const files = {
    'a/notes.txt': 'my old resume',
    'b/c/Old Résumé.odt': '',
    '.hidden/old resume': '',
    'other.txt': 'old',
  };
  const { calls, events } = await startJarvis({ files });
  await calls(call('search_files', { query: 'resume OLD' }));
  expect(events.find(({ card }) => card).card.entries.map(({ name }) => name)).toEqual([
    '~/b/c/Old Résumé.odt',
    '~/a/notes.txt',
  ]);
});

test('moving over a file asks and trashes it, and moving into a folder does not ask', async () => {
  const { calls, home, dialogs } = await startJarvis({
    files: { a: 'new', b: 'old', 'box/x': '' },
  });
  await calls(call('move_file', { from: '~/a', to: '~/b' }));
  await calls(call('move_file', { from: '~/b', to: '~/box' }));
  expect([home.read('box/b'), home.read(`${TRASH}/b`)]).toEqual(['new', 'old']);
  expect(dialogs).toHaveLength(1);
});

test('the trash keeps files of the same name apart, takes folders, and takes a link and not its target', async () => {
  const { calls, home, dialogs } = await startJarvis({
    files: { 'a/n.txt': '1', 'b/n.txt': '2', 'c/deep/f': '3', target: '4' },
  });
  symlinkSync('target', home.path('link'));
  await calls(
    ...['a/n.txt', 'b/n.txt', 'c', 'link'].map((path) =>
      call('delete_file', { path: `~/${path}` }),
    ),
  );

  expect(home.list(TRASH)).toEqual(['c', 'link', 'n.2.txt', 'n.txt']);
  expect(['n.txt', 'n.2.txt', 'c/deep/f'].map((name) => home.read(`${TRASH}/${name}`))).toEqual([
    '1',
    '2',
    '3',
  ]);
  expect(home.read('target')).toBe('4');
  expect(dialogs).toHaveLength(1);
});

test('several edits to one file share one dialog', async () => {
  const { calls, home, dialogs } = await startJarvis({ files: { 'n.txt': 'a\nb\nc\n' } });
  await calls(edit('~/n.txt', 'a', '1'), edit('~/n.txt', 'b', '2'), edit('~/n.txt', 'c', '3'));
  expect([home.read('n.txt'), dialogs.length]).toEqual(['1\n2\n3\n', 1]);
});

test('search finds by date, the newest first, and passes over what is not text', async () => {
  const { calls, home } = await startJarvis({
    files: {
      'd/old.txt': 'tax',
      'd/new.txt': 'tax',
      'd/newer.txt': Buffer.from('\ufeffTAX', 'utf16le'),
      'd/blob': 'tax\0',
    },
  });
  for (const [name, day] of [
    ['old', '01-01'],
    ['new', '03-01'],
    ['newer', '03-02'],
  ])
    utimesSync(home.path(`d/${name}.txt`), 0, new Date(`2020-${day}T12:00`));
  const results = await calls(
    call('search_files', { query: 'tax', path: '~/d' }),
    call('search_files', {
      query: '*',
      path: '~/d',
      modified_from: '2020-02-01',
      modified_to: '2020-03-01',
    }),
    call('search_files', { query: '*' }),
  );
  expect(results.map(({ text }) => text.match(/\w+(?=\.txt)|Invalid/g))).toEqual([
    ['newer', 'new', 'old'],
    ['new'],
    ['Invalid'],
  ]);
});

test("a PDF's text is read, and one that is damaged or has none says so", async () => {
  const { calls } = await startJarvis({
    files: {
      a: pdf('BT /F 12 Tf 10 50 Td (Invoice: 80 euros) Tj ET'),
      b: pdf(''),
      c: '%PDF-1.4 junk',
    },
  });
  const results = await calls(
    ...['a', 'b', 'c'].map((name) => call('read_file', { path: `~/${name}` })),
  );
  expect(results.map(({ text }) => text)).toEqual([
    '[Page 1]\nInvoice: 80 euros',
    expect.stringContaining('a scan'),
    expect.stringContaining('damaged'),
  ]);
});

test('a file that is replaced whole keeps its encoding and line ends', async () => {
  const { calls, home } = await startJarvis({
    files: { 'a.txt': Buffer.from('\ufeffold\r\n', 'utf16le') },
  });
  await calls(call('write_file', { path: '~/a.txt', content: 'né\nw\n' }));
  expect(readFileSync(home.path('a.txt'), 'utf16le')).toBe('\ufeffné\r\nw\r\n');
});

test("a folder's name counts in a search, and Windows-1252 with mixed line ends is edited", async () => {
  const { calls, home } = await startJarvis({
    files: { 'Tax 2026/return.pdf': '', 'a.txt': Buffer.from('\x93a\x94\r\nb\nc', 'latin1') },
  });
  const [found] = await calls(
    call('search_files', { query: 'tax return' }),
    call('edit_file', { path: '~/a.txt', old: '”\nb', new: '” €' }),
  );
  expect(found.text).toContain('return.pdf');
  expect(readFileSync(home.path('a.txt'), 'latin1')).toBe('\x93a\x94 \x80\nc');
});
