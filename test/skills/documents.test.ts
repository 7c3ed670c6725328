import {
  mkdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
  truncateSync,
} from 'node:fs';
import { join } from 'node:path';
import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { makeCache, pruneCache, storeText } from '../../skills/files/text-cache.ts';
import { eraseData } from '../../src/apps/daemon/window-api/erase.ts';
import { stampAt } from '../../src/lib/files/file-stamp.ts';
import { call } from '../support/claude-server.ts';
import { makeHome, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';
import { pdf } from '../support/pdf.ts';
import { docx } from '../support/zip.ts';

const read = (path, more = {}) => call('read_file', { path, ...more });
const search = (query) => call('search_files', { query });
const write = (path, content) => call('write_file', { path, content });
const cacheOf = (home) =>
  home
    .list(join(home.places.skillCaches, 'files'))
    .map((name) => home.read(join(join(home.places.skillCaches, 'files'), name)))
    .join('\n');
const TOKEN = `npm_${'aB3dE5fG7hJ9'.repeat(3)}`;

test('a long document says how to go on, and one that is too large names the limit', async () => {
  const lines = Array.from({ length: 3000 }, (_, at) => `Line number ${at}.`);
  const { calls, home } = await startJarvis({
    files: { 'a.docx': docx(...lines), 'b.pdf': '%PDF-' },
  });
  truncateSync(home.path('b.pdf'), 2e8);
  const [first, large] = await calls(read('~/a.docx'), read('~/b.pdf'));
  const [, last, offset] =
    /(\d+)\.\s+\[Its text has about [\d,]+ characters\. There is more\. Go on with offset (\d+)\.\]$/.exec(
      first.text,
    );
  const [second] = await calls(read('~/a.docx', { offset: Number(offset) }));
  expect(second.text).toMatch(
    new RegExp(`^\\s*Line number ${Number(last) + 1}\\.[^]*2999\\.\\n.*characters\\.\\]$`),
  );
  home.write('a.docx', docx('Changed.'));
  expect((await calls(read('~/a.docx')))[0].text).toBe('Changed.');
  expect(large.text).toContain('is 200 MB, over the limit of 100 MB');
});

test('a web page that has changed is replaced only once its source has been read', async () => {
  const page = `${WORKSPACE}/a.html`;
  const { calls, home } = await startJarvis({ files: { [page]: '<h1>Tea</h1>' } });
  expect((await calls(read('a.html')))[0].text).toMatch(/^# Tea\n.*Set source/);
  home.write(page, '<h1 class="big">Tea</h1>');
  await calls(read('a.html'));
  expect((await calls(write('a.html', '')))[0].text).toContain('Read it again with source set');
  expect((await calls(read('a.html', { source: true })))[0].text).toBe('<h1 class="big">Tea</h1>');
  expect((await calls(write('a.html', '')))[0].status).toBe('ok');
});

test('a picture goes to a model that can see, and without one or Tesseract both are named', async () => {
  const files = {
    'a.png': await createCanvas(20, 10).encode('png'),
    'scan.pdf': pdf('0 0 9 9 re f'),
  };
  const { calls, direct } = await startJarvis({ files, env: { PATH: '/nowhere' } });
  const [picture, scan] = await calls(read('~/a.png'), read('~/scan.pdf'));
  expect(picture.text).toContainEqual(expect.objectContaining({ type: 'image' }));
  expect(scan.text).toMatch(/probably a scan.*needs Tesseract.*install.* tesseract/i);
  expect(await direct('read_file', { path: '~/a.png' })).toMatch(
    /can't see pictures[^]*tesseract-ocr/,
  );
});

test('a search gives the passage and its page, and the same from the cache', async () => {
  const { calls } = await startJarvis({
    files: {
      'a.pdf': pdf('BT /F 12 Tf 10 50 Td (The roof was re-) Tj 0 -14 Td (paired in May.) Tj ET'),
      'b.docx': docx(
        `${'Nothing here. '.repeat(400)}We repaired the roof. ${'Nor here. '.repeat(400)}`,
      ),
      'c.html': '<p>The r<b>oof</b> is repaired</p>',
      'd.txt': 'Roof: repaired',
    },
  });
  const [[first], [second]] = [
    await calls(search('repaired roof')),
    await calls(search('repaired roof')),
  ];
  expect(second.text.match(/^~.*/gm).sort()).toEqual(first.text.match(/^~.*/gm).sort());
  expect(first.text).toMatch(/a\.pdf .* Page 1: "The roof was re- paired in May\."/);
  expect(first.text).toMatch(/b\.docx .* "….{40,80}We repaired the roof\..{100,150}…"/);
  expect(first.text).toMatch(/c\.html .* "The roof is repaired"/);
  expect(first.text).toMatch(/d\.txt .* "Roof: repaired"/);
  expect((await calls(search('page')))[0].text).not.toContain('a.pdf');
});

test('a word is found inside Chinese, Japanese and Thai text, also over the end of a line', async () => {
  const { calls } = await startJarvis({
    files: {
      'a.docx': docx('明天下午开会讨论预', '算问题'),
      'b.txt': '来週のﾐｰﾃｨﾝｸﾞは東京です',
      'c.docx': docx('พรุ่งนี้มีการประชุม\u200bงบประมาณ'),
    },
  });
  const results = await calls(...['预算', 'ミーティング', 'ประชุมงบ'].map(search));
  expect(results.map(({ text }) => text.match(/^~\/\S+(?=.*")/gm))).toEqual([
    ['~/a.docx'],
    ['~/b.txt'],
    ['~/c.docx'],
  ]);
});

test('the cache is private, holds no secret, and is erased with the rest', async () => {
  const { calls, home } = await startJarvis({
    env: { IMAP_PASSWORD: 'plum-tree-77' },
    files: {
      'a.docx': docx(`Otter uses ${TOKEN} and plum-tree-77 daily.`),
      'b.txt': `Otter ${'x '.repeat(65)}${TOKEN}`,
      '.ssh/b.docx': docx('Otter heron'),
    },
  });
  symlinkSync('.ssh/b.docx', home.path('link.docx'));
  const [{ text }] = await calls(search('otter'));
  expect(text).toContain('Otter uses [key hidden] and [key hidden] daily.');
  expect(cacheOf(home)).toContain('Otter uses');
  expect(text + cacheOf(home)).not.toMatch(/npm_|plum|heron/i);
  const folder = join(home.places.skillCaches, 'files');
  const modes = ['', ...home.list(folder)].map((name) => statSync(join(folder, name)).mode & 0o777);
  expect(modes).toEqual([0o700, 0o600]);
  await eraseData(home.places);
  expect(home.has(folder)).toBe(false);
});

test('the cache follows a change, a deletion and a move to a secret place', async () => {
  const files = {
    'a.docx': docx('otter one'),
    'b.docx': docx('otter two'),
    'c.docx': docx('otter six'),
  };
  const { calls, home } = await startJarvis({ files });
  await calls(search('otter'));
  home.write('a.docx', docx('otter ten'));
  rmSync(home.path('b.docx'));
  mkdirSync(home.path('.ssh'));
  renameSync(home.path('c.docx'), home.path('.ssh/c.docx'));
  expect((await calls(search('otter')))[0].text.match(/".*"/g)).toEqual(['"otter ten"']);
  expect(cacheOf(home)).not.toMatch(/otter (one|two|six)/);
});

test('the cache keeps to its size, and a search works where there can be none', async () => {
  const home = makeHome({ a: '', b: '', c: '' });
  const folder = join(home.places.skillCaches, 'files');
  await makeCache(folder);
  for (const path of ['a', 'b', 'c'].map(home.path))
    await storeText(folder, { path, stamp: stampAt(path) }, [], ['x'.repeat(1000)]);
  pruneCache(folder, () => false, 2500);
  expect(home.list(folder)).toHaveLength(2);

  const { calls } = await startJarvis({
    files: { '.cache/jarvis/skill-caches/files': '', 'a.docx': docx('otter') },
  });
  expect((await calls(search('otter')))[0].text).toContain('"otter"');
});

test("a document is never edited as text, and replacing the user's own asks and can be undone", async () => {
  const letter = `${WORKSPACE}/letter.docx`;
  const { calls, home, dialogs } = await startJarvis({ files: { [letter]: docx('Dear Sam') } });
  const before = readFileSync(home.path(letter));
  const refused = await calls(
    call('edit_file', { path: 'letter.docx', old: 'Sam', new: 'Al' }),
    ...['a.odt', 'a.pptx', 'a.XLS', 'a.pdf', 'a.png'].map((name) => write(name, 'text')),
  );
  expect(refused.map(({ text }) => /corrupt|can't write/.test(text))).toEqual(Array(6).fill(true));
  await calls(write('letter.docx', 'Dear Al'));
  expect(dialogs).toMatchObject([
    [{ summary: expect.stringContaining('lose everything that is in it now') }],
  ]);
  expect((await calls(read('letter.docx')))[0].text).toBe('Dear Al');
  await calls(call('undo', {}));
  expect(readFileSync(home.path(letter))).toEqual(before);
});
