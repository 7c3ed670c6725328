import { expect, test } from 'vitest';
import { comparable, wordsOf } from '../../skills/files/matching.ts';
import { composeDocument } from '../../src/lib/documents/documents.ts';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';
import { pdf } from '../support/pdf.ts';
import { docx } from '../support/zip.ts';

const search = (query, path?) => call('search_files', { query, path });
const write = (path, content) => call('write_file', { path, content });
const workbook = async (content) =>
  (await composeDocument({ format: 'xlsx', content, formulas: false }, AbortSignal.timeout(60_000)))
    .bytes;

test.each([
  ['"narwhal warranty"', 'narwhal warranty'],
  ['narwhal, warranty?', 'narwhal warranty'],
  ['‘rent’ (is) — «payable».', 'rent is payable'],
  ['「预算」，会议？', '预算 会议'],
  ['"report.pdf" *.md C++, C# Bob’s $5', "report.pdf .md c++ c# bob's $5"],
  ['???', '???'],
  ['"*"', ''],
])('the query %s looks for the words %j', (query, words) => {
  expect(wordsOf(query).join(' ')).toBe(words);
});

test.each([
  ['1234.50', '£1,234.50'],
  ['1,234,567', '1234567'],
  ['1234,50', '1.234,50 €'],
  ['1234,50', '1\u202f234,50 €'],
  ['192.168.100.200', 'at 192.168.100.200, 10 times'],
])('%s is found in %s', (query, text) => {
  expect(wordsOf(query).map((word) => comparable(text).includes(word))).toEqual([true]);
});

test('a match in a sheet has its real row, after empty rows and far down', async () => {
  const rows = Array.from({ length: 600 }, (_, at) => `item ${at},${'filler '.repeat(30)}`);
  [rows[2], rows[3], rows[5], rows[6], rows[590]] = ['', '', 'heron,1', 'heron,2', 'pangolin,3'];
  const { calls } = await startJarvis({ files: { 'a.xlsx': await workbook(rows.join('\n')) } });
  for (const query of ['"pangolin"', 'pangolin?'])
    expect((await calls(search(query)))[0].text).toMatch(/Sheet1, row 591: "\| pangolin \| 3 \|"/);
  const [{ text }] = await calls(search('heron', '~/a.xlsx'));
  expect(text.match(/row \d+/g)).toEqual(['row 6', 'row 7']);
});

test('the search of one file gives its best passages, and asks first for a secret', async () => {
  const filler = 'Nothing here. '.repeat(30);
  const { calls, dialogs } = await startJarvis({
    files: {
      'a.pdf': pdf('BT /F 12 Tf 10 50 Td (The roof was re-) Tj 0 -14 Td (paired in May.) Tj ET'),
      'b.docx': docx(...Array(25).fill(`A roof. ${filler} Red. ${filler}`), 'The red roof leaks.'),
      '.ssh/id_rsa': 'roof heron',
    },
  });
  const [page, many, none] = await calls(
    search('repaired', '~/a.pdf'),
    search('"red roof"', '~/b.docx'),
    search('roof otter', '~/a.pdf'),
  );
  expect(page.text).toBe('Page 1: "The roof was re- paired in May."');
  expect(many.text).toMatch(/^Offset \d+: ".*The red roof leaks\."\n\[These are 20 of 26 /m);
  expect(none.text).toBe(`Nothing found. The file doesn't have "otter".`);
  expect(dialogs).toEqual([]);
  await calls(search('roof', '~/.ssh/id_rsa'));
  expect(dialogs).toMatchObject([[{ summary: 'Search ~/.ssh/id_rsa for "roof"' }]]);
});

test('replacing a workbook shows the sheets that go, and an edit suggests a new file', async () => {
  const book = await workbook('# Costs\n| roof |\n|-|\n# Log\n| b |\n|-|');
  const { calls, dialogs } = await startJarvis({ files: { 'book.xlsx': book } });
  const [edit] = await calls(call('edit_file', { path: '~/book.xlsx', old: 'a', new: 'b' }));
  expect(edit.text).toContain('a new file beside it, such as "book (edited).xlsx"');
  await calls(write('~/book.xlsx', '| new |'));
  const [[{ summary, detail }]] = dialogs;
  expect(summary).toContain('lose everything that is in it now: every sheet');
  expect(detail).toMatch(/│-Its sheets are "Costs".*"Log"[^]*│-\| roof \|[^]*│\+\| new \|/);
});

test('the model is told of cells that stayed text and of pictures that were left out', async () => {
  const { calls } = await startJarvis();
  const [sheet, letter] = await calls(
    write('a.xlsx', '| 05/03/2026 | 12,50 € | 1,234 | 5 Mar 2026 | 14:30 | 007 | `1,5` | 1.50 |'),
    write('a.docx', 'See ![Receipt](~/receipt.png).'),
  );
  expect(sheet.text).toMatch(/^Created\. 4 cells look .*"05\/03\/2026".* write them as 1234\.50/);
  expect(letter.text).toContain("Pictures aren't embedded");
  expect((await calls(call('read_file', { path: 'a.docx' })))[0].text).toBe('See Receipt.');
});
