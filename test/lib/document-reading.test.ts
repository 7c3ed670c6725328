// These cover what a document's plain words would get wrong: spelling, pages, struck text and pictures.
import { createCanvas } from '@napi-rs/canvas';
import { expect, test } from 'vitest';
import { extractText, prepareViews, readDocument } from '../../src/lib/documents/documents.ts';
import { Programs } from '../../src/lib/processes/programs.ts';
import { call } from '../support/claude-server.ts';
import { startJarvis } from '../support/jarvis.ts';
import { pdf } from '../support/pdf.ts';
import { paragraph, relations, wordXml, zip } from '../support/zip.ts';

const { signal } = new AbortController();
const read = (name, bytes, part = {}, env = {}) =>
  readDocument({ name, bytes: Buffer.from(bytes) }, { part, programs: new Programs(env), signal });
const textOf = async (name, bytes, part = {}) => (await read(name, bytes, part)).text;
const word = (body, parts = {}) => zip({ 'word/document.xml': wordXml(body), ...parts });
const open = (kind, body, styles = '', parts = {}) =>
  zip({
    'content.xml': `<d><office:automatic-styles>${styles}</office:automatic-styles><office:body><office:${kind}>${body}</office:${kind}></office:body></d>`,
    ...parts,
  });
const title = (text) =>
  `<w:p><w:pPr><w:pStyle w:val="Heading1"/></w:pPr><w:r><w:t>${text}</w:t></w:r></w:p>`;
const PICTURE =
  '<w:p><w:r><w:drawing><wp:inline><wp:docPr/><a:graphic><a:blip/></a:graphic></wp:inline></w:drawing></w:r></w:p>';

test("a PDF's own spelling of its glyphs is given, in either way of writing a string", async () => {
  const spans =
    '/Span<</ActualText<FEFF0E190E490E33>>>BDC (xx) Tj EMC ( \\(BDC\\) ) Tj /Span <</ActualText (a\\)b)>> BDC (x) Tj EMC';
  expect(await textOf('a.pdf', pdf(`BT /F 12 Tf 10 50 Td ${spans} ET`))).toBe(
    '[Page 1]\nน้ำ (BDC) a)b',
  );
});

test("a PDF's picture is marked between the lines around it", async () => {
  const lines = `BT /F 6 Tf 10 90 Td (${'Above. '.repeat(8)}) Tj 0 -80 Td (Below.) Tj ET q 40 0 0 40 10 30 cm /I Do Q`;
  const file = pdf(lines)
    .replace('/Font <<', '/XObject <</I 5 0 R>> /Font <<')
    .replace(
      'trailer',
      '5 0 obj <</Subtype /Image /Width 1 /Height 1 /BitsPerComponent 8 /ColorSpace /DeviceGray /Length 1>> stream\nx\nendstream endobj\ntrailer',
    );
  expect(await textOf('a.pdf', file)).toMatch(/Above\.\s+\[Picture\]\s+Below\.$/);
});

test('a Word file is read by its page breaks, and one that is recorded twice counts once', async () => {
  const seen = '<w:r><w:lastRenderedPageBreak/></w:r>';
  const cell = `<w:tc><w:p>${seen}<w:r><w:t>c</w:t></w:r></w:p></w:tc>`;
  const file = word(
    `${title('One')}<w:p><w:r><w:br w:type="page"/></w:r></w:p><w:p>${seen}</w:p>${title('Two')}<w:tbl><w:tr>${cell}${cell}</w:tr></w:tbl>`,
  );
  expect(await textOf('a.docx', file, { pages: '2' })).toBe('[Page 2]\n# Two');
  expect((await read('a.docx', file)).contents).toMatch(/3 pages.*characters.*1: One; 2: Two/);
});

test('an OpenDocument text is read by its soft and hard page breaks', async () => {
  const file = open(
    'text',
    '<t:section><t:p>a</t:p><t:p><t:soft-page-break/>b</t:p><t:p t:style-name="P">c</t:p></t:section>',
    '<s:style s:name="P"><s:paragraph-properties f:break-before="page"/></s:style>',
  );
  expect(await textOf('a.odt', file, { pages: '2-' })).toBe('[Page 2]\nb\n\n[Page 3]\nc');
});

test('a long text without page breaks is read by its headings', async () => {
  const file = word(
    title('One') + paragraph('word '.repeat(3000)) + title('Two') + paragraph('End.'),
  );
  expect(await textOf('a.docx', file, { pages: '2' })).toBe('[Chapter 2]\n# Two\n\nEnd.');
});

const struckRun = (text, value = 1) =>
  `<w:r><w:rPr><w:strike w:val="${value}"/></w:rPr><w:t>${text}</w:t></w:r>`;

test.each([
  ['a.docx', word(`<w:p>${struckRun('9')}${struckRun('00 ')}${struckRun('10^3', 0)}</w:p>`)],
  [
    'a.odt',
    open(
      'text',
      '<t:p><t:span t:style-name="S">900</t:span> 10^3</t:p>',
      '<s:style s:name="S"><s:text-properties s:text-line-through-style="solid"/></s:style>',
    ),
  ],
  [
    'a.html',
    '<style>.a{text-decoration: line-through}</style><b class="a">900</b> 10<b style="vertical-align:super">3</b>',
  ],
  ['a.rtf', '{\\rtf1 {\\strike 900} 10{\\super 3}}'],
])('struck and raised figures are marked in %s', async (name, bytes) => {
  expect(await textOf(name, bytes)).toBe('~~900~~ 10^3');
});

test('a picture is marked, and is read by OCR only in a document that has no words', async () => {
  const canvas = createCanvas(500, 100);
  const context = canvas.getContext('2d');
  context.font = '40px "DejaVu Serif"';
  context.fillText('Bakery receipt', 20, 60);
  const media = { 'word/media/image1.png': await canvas.encode('png') };
  expect(await textOf('a.docx', word(paragraph('See:') + PICTURE, media))).toBe(
    'See:\n\n[Picture]',
  );
  const bytes = word(PICTURE, media);
  const { text, notes } = await read('a.docx', bytes, {}, process.env);
  expect(text).toContain('Bakery receipt');
  expect(notes.join()).toMatch(/OCR as .*English/);
  const whole = await extractText({ name: 'a.docx', bytes }, { length: 99, signal });
  expect(whole.hasUnreadScans).toBe(true);
});

test("an OpenDocument slide gives its chart's figures", async () => {
  const row =
    '<t:table-row><t:table-cell><t:p>East</t:p></t:table-cell><t:table-cell><t:p>19</t:p></t:table-cell></t:table-row>';
  const file = open(
    'presentation',
    '<draw:page><draw:frame><draw:object x:href="./Object 1"/></draw:frame></draw:page>',
    '',
    {
      'Object 1/content.xml': `<d><o:body><o:chart><c:chart><t:table>${row}</t:table></c:chart></o:chart></o:body></d>`,
    },
  );
  expect(await textOf('a.odp', file)).toContain('[Chart]\n\n| East | 19 |');
});

test('a German date has its dot, and a hidden row is marked', async () => {
  const file = zip({
    'xl/workbook.xml': '<workbook><sheet name="A" r:id="r0"/></workbook>',
    'xl/_rels/workbook.xml.rels': relations(['worksheet', 'a.xml'], ['styles', 's.xml']),
    'xl/a.xml':
      '<worksheet><sheetData><row hidden="1"><c><v>45356</v></c></row></sheetData></worksheet>',
    'xl/s.xml':
      '<s><numFmts><numFmt numFmtId="170" formatCode="[$-407]d/m/yyyy"/></numFmts><cellXfs><xf numFmtId="170"/></cellXfs></s>',
  });
  expect(await textOf('a.xlsx', file)).toContain('| (hidden row) 5.3.2024 |');
});

test.each([
  [1080, 4000, ['1080x1568', '1080x1568', '1080x984']],
  [3000, 400, ['1568x400', '1492x400']],
  [2000, 1000, ['1568x784']],
])('a picture of %i by %i pixels is shown as %j', async (width, height, sizes) => {
  const bytes = await createCanvas(width, height).encode('png');
  const { images } = await prepareViews({ name: 'a.png', bytes }, undefined, signal);
  expect(images.map((one) => `${one.width}x${one.height}`)).toEqual(sizes);
});

test('read_file takes null for an input, picks cells from a CSV file and shows a page', async () => {
  const files = {
    'a.csv': 'Name;Sum\nTea;1,50\n"Jam; red";3,20\n',
    'a.txt': 'Hi',
    'a.pdf': pdf('0 0 9 9 re f'),
  };
  const { calls } = await startJarvis({ files });
  const [cells, plain, page] = await calls(
    call('read_file', {
      path: '~/a.csv',
      range: '3:3',
      pages: null,
      sheet: null,
      offset: null,
      source: null,
    }),
    call('read_file', { path: '~/a.txt', pages: 2 }),
    call('read_file', { path: '~/a.pdf', look: true }),
  );
  expect(cells.text).toContain('| 1 | Name | Sum |\n| 3 | Jam; red | 3,20 |');
  expect(plain.text).toContain('"pages" doesn\'t apply');
  expect(page.text).toContainEqual(expect.objectContaining({ type: 'image' }));
});
