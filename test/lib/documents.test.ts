// These files are made by hand, in the ways of programs other than LibreOffice. integration/documents.test.ts has its files.
import { createCanvas, loadImage } from '@napi-rs/canvas';
import iconv from 'iconv-lite';
import { describe, expect, test } from 'vitest';
import {
  composeDocument,
  htmlToText,
  preparePicture,
  readDocument,
} from '../../src/lib/documents/documents.ts';
import { Programs } from '../../src/lib/processes/programs.ts';
import { JAPANESE_PDF } from '../support/pdf.ts';
import { docx, paragraph, relations, wordXml, zip } from '../support/zip.ts';

const { signal } = new AbortController();
const programs = new Programs({});
const read = (name, bytes, part = {}, length = undefined) =>
  readDocument({ name, bytes: Buffer.from(bytes) }, { part, length, programs, signal });
const textOf = async (name, bytes, part = {}) => (await read(name, bytes, part)).text;

const xlsx = (rows, { settings = '', strings = '', formats = [0] } = {}) =>
  zip({
    'xl/workbook.xml': `<x:workbook>${settings}<x:sheets><x:sheet name="Data" r:id="r0"/></x:sheets></x:workbook>`,
    'xl/_rels/workbook.xml.rels': relations(
      ['worksheet', '/xl/a.xml'],
      ['styles', 's.xml'],
      ['sharedStrings', 't.xml'],
    ),
    'xl/a.xml': `<x:worksheet><x:sheetData>${rows}</x:sheetData></x:worksheet>`,
    'xl/s.xml': `<styleSheet><cellXfs>${formats.map((id) => `<xf numFmtId="${id}"/>`).join('')}</cellXfs></styleSheet>`,
    'xl/t.xml': `<sst>${strings}</sst>`,
  });
const numberedRows = (count) =>
  xlsx(
    Array.from(
      { length: count },
      (_, at) => `<x:row><x:c><x:v>${at + 1}</x:v></x:c><x:c><x:v>-${at + 1}</x:v></x:c></x:row>`,
    ).join(''),
  );

describe('a workbook', () => {
  test.each([
    ['a date', '<x:c s="1"><x:v>45356</x:v></x:c>', '2024-03-05'],
    ['a time', '<x:c s="2"><x:v>0.75</x:v></x:c>', '18:00'],
    ['a long number', '<x:c><x:v>123456789012</x:v></x:c>', '123456789012'],
    ['a rounding error', '<x:c><x:v>0.30000000000000004</x:v></x:c>', '0.3'],
    ['a truth value', '<x:c t="b"><x:v>0</x:v></x:c>', 'FALSE'],
    [
      'an inline string',
      '<x:c t="inlineStr"><x:is><x:t>a|b_x000A_c</x:t></x:is></x:c>',
      'a\\|b<br>c',
    ],
    ['rich text with a reading aid', '<x:c t="s"><x:v>1</x:v></x:c>', '東京'],
    ['a formula that was never worked out', '<x:c><x:f>B1*2</x:f><x:v/></x:c>', '=B1*2'],
    ['a cell after a gap', '<x:c r="B1"><x:v>1</x:v></x:c>', ' | 1'],
  ])('shows %s as Excel does', async (_, cell, shown) => {
    const strings = '<si/><si><r><t>東</t></r><r><t>京</t></r><rPh><t>トウキョウ</t></rPh></si>';
    const file = xlsx(`<x:row>${cell}</x:row>`, { strings, formats: [0, 14, 20] });
    expect((await textOf('a.xlsx', file)).split('\n')[2]).toBe(`| ${shown} |`);
  });

  test('gives a range with its row numbers, under the first row', async () => {
    expect(await textOf('a.xlsx', numberedRows(500), { range: 'data!$B$400:b401' })).toBe(
      '## Sheet: Data\n\n| Row | B |\n| --- | --- |\n| 1 | -1 |\n| 400 | -400 |\n| 401 | -401 |',
    );
  });

  test('names the sheets and the form of a range when it is asked for a wrong one', async () => {
    await expect(read('a.xlsx', numberedRows(1), { sheet: 'Costs' })).rejects.toThrow(
      'Its sheets are "Data"',
    );
    await expect(read('a.xlsx', numberedRows(1), { range: 'the end' })).rejects.toThrow(
      'such as "B2:D20"',
    );
  });

  test('is given in excerpts that end with a row, and add up to the whole', async () => {
    const file = numberedRows(700);
    let joined = '';
    for (let offset: number | undefined = 0; offset !== undefined;) {
      const { text, next } = await read('a.xlsx', file, { offset }, 3000);
      expect(text).toMatch(/\|\n?$/);
      [joined, offset] = [joined + text, next];
    }
    expect(joined).toBe(await textOf('a.xlsx', file));
    expect(joined.match(/^\| \d/gm)).toHaveLength(700);
  });
});

test('an offset inside a key moves back, so that the key can be recognised', async () => {
  const text = await textOf('a.docx', docx('First line.', 'The token is npm_aB3dE5fG7hJ9'), {
    offset: 32,
  });
  expect(text).toBe('The token is npm_aB3dE5fG7hJ9');
});

test("slides come in the presentation's order, and not that of their files", async () => {
  const slide = (text) =>
    `<p:sld><p:cSld><p:spTree><p:sp><a:p><a:r><a:t>${text}</a:t></a:r></a:p></p:sp></p:spTree></p:cSld></p:sld>`;
  const file = zip({
    'ppt/presentation.xml':
      '<p:presentation><p:sldIdLst><p:sldId id="9" r:id="r1"/><p:sldId id="8" r:id="r0"/></p:sldIdLst></p:presentation>',
    'ppt/_rels/presentation.xml.rels': relations(['slide', 'slide1.xml'], ['slide', 'slide2.xml']),
    'ppt/slide1.xml': slide('End'),
    'ppt/slide2.xml': slide('Start'),
  });
  expect(await textOf('a.pptx', file)).toBe('## Slide 1\n\nStart\n\n## Slide 2\n\nEnd');
  expect(await textOf('a.pptx', file, { pages: '2-' })).toBe('## Slide 2\n\nEnd');
  await expect(read('a.pptx', file, { pages: '3' })).rejects.toThrow(
    'has 2 slides, so there is no slide 3',
  );
});

test("Word's headings are known in any language, and moved text and field codes are left out", async () => {
  const file = zip({
    'word/_rels/document.xml.rels': relations(['styles', 'styles.xml']),
    'word/styles.xml':
      '<w:styles><w:style w:styleId="berschrift2"><w:name w:val="heading 2"/></w:style></w:styles>',
    'word/document.xml': wordXml(
      '<w:p><w:pPr><w:pStyle w:val="berschrift2"/></w:pPr><w:r><w:t>Miete</w:t></w:r></w:p>' +
        '<w:p><w:moveFrom><w:r><w:t>Moved</w:t></w:r></w:moveFrom><w:r><w:instrText>PAGE</w:instrText><w:t>7</w:t></w:r></w:p>' +
        `<w:sdt><w:sdtContent>${paragraph('In a control')}</w:sdtContent></w:sdt>`,
    ),
  });
  expect(await textOf('misnamed.xls', file)).toBe('## Miete\n\n7\n\nIn a control');
});

test('a Japanese PDF that embeds no font is read', async () => {
  expect(await textOf('a.pdf', JAPANESE_PDF)).toBe('[Page 1]\n東京');
});

test('saved mail gives its headers, its words and its attachments', async () => {
  const mail = [
    'From: =?ISO-8859-1?Q?J=FCrgen?= <j@example.org>\nSubject: Bill\nContent-Type: multipart/mixed; boundary=b\n',
    '--b\nContent-Type: text/html\n\n<p>Gr&uuml;&szlig;e</p>',
    '--b\nContent-Disposition: attachment; filename=bill.txt\n\n80\n--b--',
  ].join('\n');
  expect(await textOf('a.eml', mail)).toMatch(
    /^From: Jürgen <j@example.org>\nSubject: Bill\nAttachments: bill.txt \(.*\)\n\nGrüße\n\n# Attachment: bill.txt\n\n80$/,
  );
});

test('a web page and RTF are decoded as they say', async () => {
  expect(await textOf('a.html', iconv.encode('<meta charset=koi8-r><p>Да', 'koi8-r'))).toBe('Да');
  expect(await textOf('a.rtf', String.raw`{\rtf1\ansicpg1251{\info x}\'c4\'e0 \u8364?5}`)).toBe(
    'Да €5',
  );
});

test.each([
  [
    'a preheader',
    '<style>.p{display:none}</style><i class="x p">a</i><b style="max-height:0;overflow:hidden">b</b>Hi',
    'Hi',
  ],
  [
    'what only a phone hides',
    '<style>@media (max-width:9px){.p{display:none}}</style><p class=p>Hi',
    'Hi',
  ],
  ['padding', 'Hi &zwnj;&nbsp;&#847;&shy;&zwnj;&nbsp; you', 'Hi you'],
  ['a table for layout', '<table><tr><td><table><tr><td>a</table><td>b</table>', 'a\n\nb'],
  [
    'a cell over two rows',
    '<table><tr><th rowspan=2>a<th>b<tr><td>c</table>',
    '| a | b |\n| --- | --- |\n|  | c |',
  ],
  ['deep nesting', `${'<div>'.repeat(3000)}Hi`, 'Hi'],
])('HTML with %s gives what a reader sees', async (_, html, text) => {
  expect(await htmlToText([html], signal)).toEqual([text]);
});

describe('a file that is refused', () => {
  const claiming = (size) => {
    const bytes = docx('a');
    bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
    return bytes;
  };
  const flipped = zip({ 'word/document.xml': wordXml(paragraph('Pay 100')) }, 0);
  flipped.write('9', flipped.indexOf('100'));

  test.each([
    ['is cut short', docx('a').subarray(0, 60), /damaged: it is cut short/],
    ['has a changed byte', flipped, /damaged: a part of it can't be unpacked/],
    [
      'has broken XML',
      zip({ 'word/document.xml': wordXml('<w:p>') }),
      /damaged: its XML is broken/,
    ],
    [
      'defines entities',
      zip({ 'word/document.xml': `<!DOCTYPE a [<!ENTITY e "e">]>${wordXml(paragraph('&e;'))}` }),
      /damaged/,
    ],
    ['unpacks to too much', claiming(4e9), /unpacks to 4.0 GB, over the limit of 500 MB/],
    ['is packed too well', claiming(1e8), /over the limit of 500 times its packed size/],
    ['is larger than it says', claiming(10), /damaged/],
    ['is another archive', zip({ 'a.txt': 'a' }), /no document in it/],
    ['is empty', '', /it is empty/],
    ['is plain text', 'Dear Sir', /isn't what its name says/],
  ])('names the cause when it %s', async (_, bytes, cause) => {
    await expect(read('a.docx', bytes)).rejects.toThrow(cause);
  });

  test('names DRM', async () => {
    const book = zip({
      'META-INF/container.xml': '<c><rootfile full-path="b.opf"/></c>',
      'META-INF/encryption.xml': '<e><CipherReference URI="1.html"/></e>',
      'b.opf': '<p><item id="a" href="1.html"/><itemref idref="a"/></p>',
    });
    await expect(read('a.epub', book)).rejects.toThrow('DRM');
  });

  test('leaves the next read working when it was cancelled', async () => {
    const stop = new AbortController();
    const reading = readDocument(
      { name: 'a.docx', bytes: docx('a') },
      { programs, signal: stop.signal },
    );
    stop.abort(new Error('Stopped'));
    await expect(reading).rejects.toThrow('Stopped');
    expect(await textOf('b.docx', docx('b'))).toBe('b');
  });
});

describe('a picture for a model', () => {
  /** Its left half is black, and its right half is transparent. */
  const halves = (width, height) => {
    const canvas = createCanvas(width, height);
    canvas.getContext('2d').fillRect(0, 0, width / 2, height);
    return canvas;
  };
  const prepare = (bytes) => preparePicture({ name: 'a', bytes }, signal);
  const redAt = async ({ data, width, height }, x, y) => {
    const context = createCanvas(width, height).getContext('2d');
    context.drawImage(await loadImage(Buffer.from(data, 'base64')), 0, 0);
    return context.getImageData(x, y, 1, 1).data[0];
  };

  test('is turned upright and scaled down, and loses its metadata', async () => {
    const canvas = createCanvas(3200, 800);
    const context = canvas.getContext('2d');
    context.fillStyle = 'white';
    context.fillRect(0, 0, 1600, 800);
    const jpeg = await canvas.encode('jpeg');
    const turnRight = Buffer.from('4d4d002a00000008000101120003000000010006000000000000', 'hex');
    const exif = Buffer.concat([Buffer.from('Exif\0\0'), turnRight, Buffer.from('51N 3W')]);
    const marker = Buffer.of(0xff, 0xe1, 0, exif.length + 2);
    const picture = await prepare(
      Buffer.concat([jpeg.subarray(0, 2), marker, exif, jpeg.subarray(2)]),
    );
    expect(picture).toMatchObject({ type: 'image/jpeg', width: 392, height: 1568 });
    expect(await redAt(picture, 200, 100)).toBeGreaterThan(240);
    expect(await redAt(picture, 200, 1400)).toBeLessThan(15);
    expect(Buffer.from(picture.data, 'base64').includes('51N 3W')).toBe(false);
  });

  test.each(['png', 'webp', 'gif'])('keeps its size as a small %s, on white', async (format) => {
    const picture = await prepare(await halves(40, 20).encode(format as 'png'));
    expect(picture).toMatchObject({ type: 'image/png', width: 40, height: 20 });
    expect([await redAt(picture, 5, 5), await redAt(picture, 35, 5)]).toEqual([0, 255]);
  });

  test('is refused if it claims too many pixels, or is damaged', async () => {
    const png = await halves(40, 20).encode('png');
    await expect(prepare(png.subarray(0, 40))).rejects.toThrow('damaged');
    png.writeUInt32BE(50_000, 16);
    png.writeUInt32BE(50_000, 20);
    await expect(prepare(png)).rejects.toThrow('over the limit of 120 megapixels');
  });
});

describe('a new workbook', () => {
  const written = async (content, formulas = false) =>
    textOf('a.xlsx', (await composeDocument({ format: 'xlsx', content, formulas }, signal)).bytes);
  const TABLE = '## Sheet: Sheet1\n\n| a | b |\n| --- | --- |\n| x, y | 2 |';

  test.each([
    ['CSV', 'a,b\r\n"x, y",2\r\n'],
    ['CSV with semicolons', '\ufeffa;b\nx, y;2'],
    ['tabs', 'a\tb\nx, y\t2'],
    ['Markdown with no outer bars', 'a | b\n--|:-:\nx, y | 2'],
    ['JSON', '[{"a": "x, y", "b": 2}]'],
  ])('is made from %s', async (_, content) => {
    expect(await written(content)).toBe(TABLE);
  });

  test('shows each cell as it was written', async () => {
    const cells =
      '=1+1 | +44 20 | -3 | @a | 007 | 1.50 | 1e5 | 12.5% | $1,200 | 1,234 | 4539148803436467 | 2024-02-30 | 2024-03-05 | 14:30 | 9:05:07 | 12:30 AM | 25:61 | 2024-03-05 08:15 | 2*3*4 | <b>&amp; | _x0041_ | -';
    expect(await written(`| h |\n| - |\n| ${cells} |\n| - |`)).toContain(`| ${cells} |\n| - |`);
  });

  test('gets a sheet for each heading, under a name that Excel allows', async () => {
    const text = await written('# Q1/Q2\n| a |\n|---|\n\n# q1-q2\n| b |\n|---|');
    expect(text.match(/^## .*/gm)).toEqual(['## Sheet: Q1-Q2', '## Sheet: q1-q2 (2)']);
  });

  test('refuses a formula that could reach outside it', async () => {
    await expect(written('| =WEBSERVICE(A2) |', true)).rejects.toThrow('outside the workbook');
  });
});
