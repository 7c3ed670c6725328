// LibreOffice writes the documents that are read here, and opens those that Jarvis writes.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { composeDocument, readDocument } from '../src/lib/documents/documents.ts';
import { Programs } from '../src/lib/processes/programs.ts';
import { call } from '../test/support/claude-server.ts';
import { scratch } from '../test/support/home.ts';
import { startJarvis } from '../test/support/jarvis.ts';
import { convert, SAMPLES } from '../test/support/libreoffice.ts';

const folder = scratch(afterAll);
const at = (name) => resolve(folder, name);
const { signal } = new AbortController();
const programs = new Programs({ PATH: '/usr/bin:/bin' });
const read = (name, part = {}) => readDocument({ path: at(name) }, { part, programs, signal });
const textOf = async (name, part = {}) => (await read(name, part)).text;

const COSTS = `| Item | When | Cost |
| --- | --- | --- |
| Rent \\| bills | Monthly | £950 |
| Total |  | £11,400 |`;

const REPORT = `# Report

Costs & <b> rose.
See [the site](https://example.org/a).

3. Roof
    - slates
4. Door

${COSTS}`;

beforeAll(async () => {
  const compose = async (name, content, formulas = false) =>
    writeFileSync(
      at(name),
      (await composeDocument({ format: name.slice(-4), content, formulas }, signal)).bytes,
    );
  await compose('report.docx', `${REPORT.replace('rose', '**rose**')}\u0007`);
  await compose(
    'text.xlsx',
    '# A & B\n| =1+1 | +44 | 007 | -2+3 | 1.50 | 2024-03-05 |\n|-|-|-|-|-|-|',
  );
  await compose(
    'sums.xlsx',
    '| 2 | 1.50 | =A1+B1 | `=A1` | 14:30 | =ISNUMBER(E1) | =concat("IFS(",IFS(A1=2,"b")) |',
    true,
  );
  const [letter, budget, talk] = ['letter.fodt', 'budget.fods', 'talk.fodp'].map((name) =>
    join(SAMPLES, name),
  );
  for (const ending of ['docx', 'pdf', 'epub', 'html', 'doc', 'rtf'])
    await convert(folder, ending, letter);
  for (const ending of ['xlsx', 'xls']) await convert(folder, ending, budget);
  for (const ending of ['pptx', 'odp', 'ppt']) await convert(folder, ending, talk);
  await convert(folder, 'odt', letter, at('report.docx'));
  await convert(folder, 'ods', budget, at('text.xlsx'), at('sums.xlsx'));
  execFileSync('pdftoppm', [
    '-f',
    '2',
    '-singlefile',
    '-gray',
    '-png',
    '-H',
    '400',
    at('letter.pdf'),
    at('scan'),
  ]);
  await convert(folder, 'pdf', at('scan.png'));
});

test.each(['docx', 'odt'])(
  'a letter in .%s keeps its structure, with its changes accepted',
  async (ending) => {
    expect(await read(`letter.${ending}`)).toMatchObject({
      notes: [expect.stringContaining('tracked changes')],
      text: `[Header: Harbour Lettings]

[Page 1]
# Tenancy

Dear Ms Müller, the deposit is due in March.[^1]

[^1]: By bank transfer.

The term is twelve months.

[Comment by Ann: Check this.]

## Rules

1. No pets
    - (a) except fish
2. No smoking

See [all rules](https://example.org/rules).

- Keys

${COSTS}

[Page 2]
The boiler is serviced yearly.

Call us any time.

[Footer: Registered in Leeds]`,
    });
  },
);

test.each(['pdf', 'epub', 'html'])(
  'a letter in .%s keeps its headings and its table',
  async (ending) => {
    const text = await textOf(`letter.${ending}`);
    expect(text.match(/^#.*/gm)).toEqual(['# Tenancy', '## Rules']);
    expect(text).toContain(COSTS);
    expect(text).not.toContain('Unseen');
  },
);

test.each(['doc', 'rtf'])('a letter in .%s gives its words', async (ending) => {
  const text = await textOf(`letter.${ending}`);
  for (const words of ['Müller, the deposit', 'is twelve months', 'By bank transfer', 'Call us'])
    expect(text).toContain(words);
});

test('a PDF is read by page', async () => {
  const { text, contents } = await read('letter.pdf', { pages: '2' });
  expect(text).toMatch(/^\[Page 2\]\n.*\nThe boiler/);
  expect(contents).toBe('It has 2 pages.');
});

test.each(['xlsx', 'ods'])(
  'the cells of an .%s with dates from 1904 read as they are shown',
  async (ending) => {
    expect(await textOf(`budget.${ending}`)).toBe(`## Sheet: Costs & dates

| Item | Paid | Cost | Share | Hours | Code |
| --- | --- | --- | --- | --- | --- |
| Roof | 5 Mar 2024 | £1,234.50 | 12.5% | 26:30 | 00042 |
| Door |  | £80.00 | 7 | 7 | 007 |
| Total |  | £1,314.50 | #DIV/0! | 0.3 |  |

[Comment on A4: With tax.]

## Sheet: Log

| Who | What |
| --- | --- |
${'| Ann | same |\n'.repeat(3)}| Ben | walrus |

## Sheet: Old (hidden)

| Draft |
| --- |`);
    expect(await textOf(`budget.${ending}`, { sheet: '2', range: '4:1000' })).toContain(
      '| 1 | Who | What |\n| 4 | Ann | same |\n| 1000 | Ben | walrus |',
    );
  },
);

test.each(['pptx', 'odp'])(
  'the slides of a .%s keep their lists, tables and notes',
  async (ending) => {
    expect(await textOf(`talk.${ending}`)).toBe(`## Slide 1: Plans

- Grow
    - in Wales

Notes: Mention the otters.

## Slide 2: Figures

| Year | Sales |
| --- | --- |
| 2024 | 310 |

Up a third`);
  },
);

test.each([
  ...['docx', 'odt', 'pdf', 'doc'].map((ending) => [
    join(SAMPLES, `locked.${ending}`),
    'is locked with a password',
  ]),
  ['budget.xls', 'old Excel format'],
  ['talk.ppt', 'old PowerPoint format'],
])('%s is refused with its cause', async (name, cause) => {
  await expect(read(name)).rejects.toThrow(cause);
});

test('LibreOffice opens a new document, with its structure', async () => {
  expect(await textOf('report.odt')).toBe(REPORT);
});

test('LibreOffice opens a new workbook, in which only what was meant is a formula', async () => {
  expect(await textOf('text.ods')).toContain(
    '## Sheet: A & B\n\n| =1+1 | +44 | 007 | -2+3 | 1.50 | 2024-03-05 |',
  );
  expect(await textOf('sums.ods')).toMatch(
    /\| 2 \| 1\.50 \| 3\.50? \| =A1 \| 14:30 \| (TRUE|1) \| IFS\(b \|/,
  );
});

test.each(['scan.pdf', 'scan.png'])('%s is read by OCR', async (name) => {
  expect(await read(name)).toMatchObject({
    text: expect.stringContaining('The boiler is serviced'),
    notes: [expect.stringContaining('OCR')],
  });
});

test('a search names the sheet, the slide and the page of a scan', async () => {
  const names = ['budget.xlsx', 'talk.odp', 'scan.pdf'];
  const { calls } = await startJarvis({
    files: {
      ...Object.fromEntries(names.map((name) => [name, readFileSync(at(name))])),
      'todo.txt': 'Ring about the boiler',
    },
  });
  const found = async (query) => (await calls(call('search_files', { query })))[0].text;
  // The scan is read although another file matches.
  expect(await found('boiler')).toMatch(/^~\/scan.pdf .* Page 1: ".*The boiler/m);
  expect(await found('walrus')).toMatch(/^~\/budget.xlsx .* Sheet Log, row \d+: ".*Ben \| walrus/);
  expect(await found('otters')).toMatch(/^~\/talk.odp .* Slide 1: ".*the otters\."/);
});
