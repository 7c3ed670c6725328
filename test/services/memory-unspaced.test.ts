import { readFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { expect, test } from 'vitest';
import { IndexDb } from '../../src/services/memory/index-db.ts';
import { piecesOf } from '../../src/services/memory/notes.ts';
import { hasAllWords, searchWords } from '../../src/services/memory/unspaced.ts';
import { call } from '../support/claude-server.ts';
import { makeHome, WORKSPACE } from '../support/home.ts';
import { startJarvis } from '../support/jarvis.ts';

const MEMORY = `${WORKSPACE}/MEMORY.md`;
/** These are model-written. */
const NOTES = {
  dentist: '我的牙医是王小明，诊所在南京市长江大桥旁边。',
  cat: '我家的猫叫豆豆。',
  peanuts: '我对花生过敏。',
  wifi: '家里的WiFi密码是48213。',
  tomorrow: '明天下午三点开会。',
  tokyo: '来月東京都庁でパスポートを更新する。',
  coffee: '毎朝コーヒーを飲みます。',
  rice: 'ฉันชอบกินข้าวผัดกุ้ง',
  white: 'รถของฉันสีขาว',
  lao: 'ຂ້ອຍມັກກິນເຂົ້າໜຽວ',
  khmer: 'ខ្ញុំរស់នៅភ្នំពេញ',
  burmese: 'ကျွန်တော်ရန်ကုန်မှာနေတယ်',
  korean: '저는 서울에서 일합니다.',
  english: 'The spare key is under the blue pot.',
};
const markdown = Object.values(NOTES)
  .map((note) => `- ${note}\n`)
  .join('');
const entryOf = (text) => ({ source: 'MEMORY.md', text, untrusted: false });

function lookUp(index, query) {
  const names = Object.keys(NOTES);
  return index.byWords(searchWords(query), 10).map((id) => names[id - 1]);
}

test.each([
  ['牙医', ['dentist']],
  ['猫', ['cat']],
  ['王小明', ['dentist']],
  ['市长', ['dentist']],
  ['我的猫叫什么？', ['cat']],
  ['花生过敏', ['peanuts']],
  ['wifi', ['wifi']],
  ['48213', ['wifi']],
  ['ｗｉｆｉ密码', ['wifi']],
  ['京都', ['tokyo']],
  ['パスポートはいつ更新しますか', ['tokyo']],
  ['ｺｰﾋｰ', ['coffee']],
  ['ข้าว', ['rice']],
  ['ขาว', ['white']],
  ['ฉันชอบกินอะไร', ['rice']],
  ['ເຂົ້າ', ['lao']],
  ['ភ្នំពេញ', ['khmer']],
  ['ရန်ကုန်', ['burmese']],
  ['서울', ['korean']],
  ['keys', ['english']],
  ['北京', []],
  ['医牙', []],
  ['ケーキ', []],
])('"%s" finds the notes %j', (query, names) => {
  using index = new IndexDb(':memory:');
  index.setFile('MEMORY.md', '1', Object.values(NOTES).map(entryOf));
  expect(lookUp(index, query)).toEqual(names);
});

test.each([
  ['我的牙医', 'dentist', true],
  ['wifi 密码', 'wifi', true],
  ['WIFI密码', 'wifi', true],
  ['wifi', 'wifi', true],
  ['ភ្នំពេញ', 'khmer', true],
  ['李牙医', 'dentist', false],
  ['王大明', 'dentist', false],
  ['bank密码', 'wifi', false],
  ['牛奶过敏', 'peanuts', false],
])('whether "%s" names the note %s for forgetting is %s', (query, name, names) => {
  expect(hasAllWords(NOTES[name], query)).toBe(names);
});

test('a long paragraph is cut between its sentences, and not inside a word', () => {
  const pieces = piecesOf(NOTES.dentist.repeat(60));
  expect(pieces.length).toBeGreaterThan(2);
  expect(pieces.map((piece) => piece.replaceAll(NOTES.dentist, '')).join('')).toBe('');
});

test('a word is found by the tool, recalled for a turn, and found in a conversation', async () => {
  const { direct, ask, claude, parts } = await startJarvis({
    files: { [`${WORKSPACE}/memory/2024-02-03.md`]: markdown },
  });
  expect(await direct('memory_search', { query: '牙医' })).toBe(
    `I have this note: "${NOTES.dentist}"`,
  );
  expect(await direct('memory_search', { query: 'wifi' })).toContain(NOTES.wifi);
  expect(await direct('memory_search', { query: '北京' })).toBe('I have no note about that.');

  await ask({ text: '今晚想做一道有花生的菜，你有什么建议？', newConversation: true }, '不建议。');
  expect(claude.lastText()).toContain(NOTES.peanuts);
  expect(claude.lastText()).not.toContain(NOTES.cat);

  expect(
    new Set(Array.from(await parts().search.saidWith(['建议']), ({ message }) => message)).size,
  ).toBe(2);
  expect([...(await parts().search.saidWith(['议建']))]).toEqual([]);
});

test('forgetting erases the note and the exchanges that have the word or its code, and no other', async () => {
  const { ask, calls, home, parts } = await startJarvis({ files: { [MEMORY]: markdown } });
  await ask('请把48213写在纸上。', '好的。');
  expect(await calls(call('forget', { query: '的' }))).toEqual([
    { status: 'error', text: expect.stringContaining('too common') },
  ]);

  await ask('忘掉它', { calls: [call('forget', { query: 'wifi密码' })] }, '好。', 'Summary.');

  expect(home.read(MEMORY)).toBe(markdown.replace(`- ${NOTES.wifi}\n`, ''));
  expect([...(await parts().search.saidWith(['纸上']))]).toEqual([]);
  const index = readFileSync(home.path('.local/share/jarvis/memory-index.sqlite3'));
  expect(['48213', '码', '猫'].filter((word) => index.includes(word))).toEqual(['猫']);
});

test('the index of an earlier release is brought up to date, and keeps its vectors', () => {
  const path = makeHome().path('index');
  const vector = Int8Array.of(9, 9, -9);
  {
    using index = new IndexDb(path);
    index.setFile('MEMORY.md', '1', Object.values(NOTES).map(entryOf));
    index.setVectors(index.unembedded(100).map((entry) => ({ ...entry, vector })));
  }
  new Database(path)
    .exec(
      `DROP TRIGGER added; DROP TRIGGER removed; DROP TABLE words; ALTER TABLE entries DROP COLUMN spaced;
      CREATE VIRTUAL TABLE words USING fts5 (text, content = entries, content_rowid = id, tokenize = 'porter unicode61 remove_diacritics 2');
      INSERT INTO words (words) VALUES ('rebuild');
      CREATE TRIGGER added AFTER INSERT ON entries BEGIN INSERT INTO words (rowid, text) VALUES (new.id, new.text); END;
      CREATE TRIGGER removed AFTER DELETE ON entries BEGIN INSERT INTO words (words, rowid, text) VALUES ('delete', old.id, old.text); END;
      PRAGMA user_version = 2;`,
    )
    .close();

  using index = new IndexDb(path);

  expect([lookUp(index, '牙医'), lookUp(index, 'key')]).toEqual([['dentist'], ['english']]);
  expect(index.unembedded(1)).toEqual([]);
  index.setFile('MEMORY.md', '2', [entryOf(NOTES.cat)]);
  expect([lookUp(index, '牙医'), lookUp(index, '猫')]).toEqual([[], ['cat']]);
});
