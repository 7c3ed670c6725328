import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readTextFile } from '../../src/lib/files/text-file.ts';
import { decodeText } from '../../src/lib/text/text.ts';
import { call } from '../support/claude-server.ts';
import { makeHome } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

/** Strings are UTF-8, and numbers are single bytes. */
const bytesOf = (...parts) =>
  Buffer.concat(parts.map((part) => Buffer.from(typeof part === 'number' ? [part] : part)));
const open = (bytes) => readTextFile(makeHome({ note: bytes }).path('note'));
const edit = (old, replacement) => call('edit_file', { path: '~/a.txt', old, new: replacement });

test.each([
  ['gbk', '会议记录：明天下午三点开会。'],
  ['gbk', '你好'],
  ['big5', '會議記錄：明天下午三點開會。'],
  ['shift_jis', '買い物リスト\n牛乳\n卵\nパン\n'],
  ['euc-jp', 'こんにちは'],
  ['euc-kr', '회의 메모: 내일 오후 세 시.'],
  ['koi8-r', 'Купить молоко и хлеб'],
  ['windows-1251', 'Привет'],
  ['windows-1250', 'Jutro o trzeciej spotkanie. Proszę kupić mleko i masło.'],
  ['windows-1253', 'Καλημέρα, αύριο έχουμε συνάντηση.'],
  ...[
    'café',
    'naïve résumé',
    'Price: £5',
    'Proprietà figlie\n',
    '« été » – 3 €',
    '½ cup',
    'BMW café',
  ].map((text) => ['windows-1252', text]),
  ...['utf-16le', 'utf-16be', 'utf-32le'].flatMap((encoding) => [
    [encoding, '\ufeffné'],
    [encoding, 'Buy milk and Käse\n'],
  ]),
])('a note in %s is read, and changed in the same encoding: %j', async (encoding, text) => {
  const bytes = iconv.encode(text, encoding);
  const file = await open(bytes);
  expect([file.text, decodeText(bytes)]).toEqual(Array(2).fill(text.replace('\ufeff', '')));
  expect(file.encode(`${file.text} ok`)).toEqual(iconv.encode(`${text} ok`, encoding));
});

test.each([
  ['Grüße aus München ', 0xe9, ' und Köln'],
  ['café ', 0xff, ''],
  ['会议记录', 0x92, '好'],
])('one stray byte after %j spoils no other character', async (head, stray, tail) => {
  expect((await open(bytesOf(head, stray, tail))).text).toBe(`${head}\ufffd${tail}`);
});

test.each([
  ['too short to tell', iconv.encode('买牛奶', 'gbk')],
  ['as like Korean as Chinese', iconv.encode('# 购物清单\n- 牛奶\n- 鸡蛋\n- 面包\n', 'gbk')],
  ['in ISO-2022-JP', Buffer.from('\x1b$B$3$s$K$A$O\x1b(B\n')],
  ['in a DOS encoding', iconv.encode('Für die Prüfung müssen wir üben.', 'cp850')],
  ['in a Mac encoding', iconv.encode('Le garçon de mon père a reçu sa leçon.', 'macintosh')],
  ['no language', Buffer.from(Array.from({ length: 40 }, (_, at) => 128 + ((at * at * 37) % 127)))],
])('text that is %s gets a message that names the cause', async (_, bytes) => {
  await expect(open(bytes)).rejects.toThrow(/encoding can't be told.*Save it as UTF-8/);
  expect(() => decodeText(bytes)).toThrow(/encoding can't be told/);
});

test.each(['hello\0world\0again\0', 'abc\0\0\0\0é hello there'])(
  '%j is not taken for UTF-16',
  async (text) => {
    await expect(open(Buffer.from(text))).rejects.toThrow(/binary/);
  },
);

test('the start of a file is read though it ends in the middle of a character', () => {
  const text = '今天天气很好，我们下午去公园散步。';
  for (const encoding of ['utf-8', 'gbk', 'utf-16'])
    expect(decodeText(iconv.encode(text, encoding).subarray(0, -1))).toContain(text.slice(0, -1));
});

test('whatever stray bytes surround a change, they stay as they are', async () => {
  const damage = fc.array(fc.constantFrom('é', '😀', '\r\n', '\ufffd', 0xff, 0xe2, 0x80, 0xf0), {
    maxLength: 5,
  });
  const home = makeHome();
  await fc.assert(
    fc.asyncProperty(damage, damage, async (head, tail) => {
      const around = (word) => bytesOf('ü'.repeat(30), ...head, word, ...tail);
      home.write('note', around('old😀'));
      const { text, encode } = await readTextFile(home.path('note'));
      expect(encode(text.replace('old😀', 'né😁'))).toEqual(around('né😁'));
    }),
  );
});

const japanese = (word) =>
  // 0xED40 is the second of two spellings of one character.
  bytesOf(0xed, 0x40, iconv.encode(`明日の午後三時に${word}があります。`, 'shift_jis'));

test.each([
  ['UTF-8 with a stray byte', (word) => bytesOf('Grüße ', 0xe9, ` ${word} Köln`), 'tea', 'thé'],
  ['UTF-8 with a mark and a stray byte', (word) => bytesOf(`\ufeff${word}`, 0xff), 'tea', 'thé'],
  ['GBK', (word) => iconv.encode(`会议记录：${word}下午三点开会。`, 'gbk'), '明天', '后天'],
  ['Shift_JIS', japanese, '会議', '食事'],
  [
    'UTF-16 with half a pair',
    (word) => Buffer.from(`\ufeffa line \ud800 and ${word}`, 'utf16le').swap16(),
    'tea',
    'thé',
  ],
])('an edit of %s changes no other byte', async (_, around, old, replacement) => {
  const { calls, home } = await startJarvis({ files: { 'a.txt': around(old) } });
  await calls(edit(old, replacement));
  expect(readFileSync(home.path('a.txt'))).toEqual(around(replacement));
});

test("an edit that the file's encoding can't hold is refused", async () => {
  const bytes = iconv.encode('Купить молоко и хлеб', 'koi8-r');
  const { calls, home } = await startJarvis({ files: { 'a.txt': bytes } });
  const [result] = await calls(edit('хлеб', 'Käse'));
  expect(result.text).toMatch(/koi8-r, can't hold/);
  expect(readFileSync(home.path('a.txt'))).toEqual(bytes);
});

test('in a file with mixed line ends, new lines end as those that they replace did', async () => {
  const { calls, home } = await startJarvis({ files: { 'a.txt': 'a\nb\r\nc\nd\re\r\n' } });
  await calls(edit('b\nc\nd\n', 'B\nC\nD\n'), edit('e', 'e\nf'));
  expect(home.read('a.txt')).toBe('a\nB\r\nC\nD\re\r\nf\r\n');
});
