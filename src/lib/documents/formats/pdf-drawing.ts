// PDF.js doesn't say what a marked span of glyphs really reads as, or where a picture is without decoding it.
// Both are taken from the page's drawing commands here.
import {
  decodePDFRawStream,
  PDFArray,
  PDFDict,
  PDFDocument,
  PDFName,
  PDFObjectParser,
  PDFRawStream,
  PDFHexString,
  PDFString,
  type PDFObject,
} from '@cantoo/pdf-lib';

export interface Drawing {
  /** Holds the ActualText of each marked span that has properties, in the order of drawing. */
  spans: (string | undefined)[];
  /** Holds the height on the page at which each picture's top is. */
  pictures: number[];
}

/** Matches an inline picture, a comment, a string, a name, a word or number, or a bracket. */
const TOKEN =
  /\bID\s.*?\sEI\b|%[^\r\n]*|\((?:\\.|[^\\()]|\((?:\\.|[^\\()])*\))*\)|\/?[^\s()<>[\]/%]+|<<|>>|<[^<>]*>|\S/gs;
const OPERATOR = /^(?!true|false|null)[A-Za-z'"]/;
/** A picture with a side of fewer points than this is a bullet or a rule. */
const LEAST_SIDE = 24;
const MAX_DEPTH = 10;

type Matrix = number[];

/** Gives a function that reads a page by its number. */
export async function drawingsOf(bytes: Uint8Array): Promise<(page: number) => Drawing> {
  // A file that only forbids changes is encrypted with the empty password.
  const options = { password: '', updateMetadata: false, parseSpeed: Infinity };
  const pages = (await PDFDocument.load(bytes, options)).getPages();
  return (number) => {
    const drawing: Drawing = { spans: [], pictures: [] };
    const page = pages[number - 1]?.node;
    if (page) follow(commandsIn(page.Contents()), page.Resources(), [1, 0, 0, 1, 0, 0], drawing);
    return drawing;
  };
}

function commandsIn(contents: PDFObject | undefined): string {
  if (contents instanceof PDFArray)
    return contents
      .asArray()
      .map((_, at) => commandsIn(contents.lookup(at)))
      .join('\n');
  if (!(contents instanceof PDFRawStream)) return '';
  return Buffer.from(decodePDFRawStream(contents).decode()).toString('latin1');
}

function follow(
  commands: string,
  resources: PDFDict | undefined,
  start: Matrix,
  drawing: Drawing,
  depth = 0,
): void {
  if (!resources || depth > MAX_DEPTH) return;
  const parse = (words: string[]): PDFObject =>
    PDFObjectParser.forBytes(
      Buffer.from(`${words.join(' ')} `, 'latin1'),
      resources.context,
    ).parseObject();
  const named = (group: string, name: PDFObject): PDFObject | undefined =>
    name instanceof PDFName ? entry(entry(resources, group), name.decodeText()) : name;
  const saved: Matrix[] = [];
  let matrix = start;
  let operands: string[] = [];
  for (const [token] of commands.matchAll(TOKEN)) {
    if (!OPERATOR.test(token)) {
      if (!token.startsWith('%')) operands.push(token);
      continue;
    }
    if (token === 'q') saved.push(matrix);
    else if (token === 'Q') matrix = saved.pop() ?? matrix;
    else if (token === 'cm') matrix = times(operands.map(Number), matrix);
    else if (token === 'BDC') {
      const text = entry(named('Properties', parse(operands.slice(1))), 'ActualText');
      const isText = text instanceof PDFString || text instanceof PDFHexString;
      drawing.spans.push(isText ? text.decodeText() : undefined);
    } else if (token === 'Do') {
      const drawn = named('XObject', parse(operands));
      const [a = 0, b = 0, c = 0, d = 0, , y = 0] = matrix;
      if (entry(drawn, 'Subtype') === PDFName.of('Form')) {
        const [own, move] = [entry(drawn, 'Resources'), entry(drawn, 'Matrix')];
        const moved = times(move instanceof PDFArray ? move.asArray().map(Number) : [], matrix);
        const inner = own instanceof PDFDict ? own : resources;
        follow(commandsIn(drawn), inner, moved, drawing, depth + 1);
      } else if (Math.min(Math.hypot(a, b), Math.hypot(c, d)) >= LEAST_SIDE)
        drawing.pictures.push(y + Math.max(b, 0) + Math.max(d, 0));
    }
    operands = [];
  }
}

function entry(holder: PDFObject | undefined, key: string): PDFObject | undefined {
  const entries = holder instanceof PDFRawStream ? holder.dict : holder;
  return entries instanceof PDFDict ? entries.lookup(PDFName.of(key)) : undefined;
}

function times(
  [a = 1, b = 0, c = 0, d = 1, e = 0, f = 0]: Matrix,
  [g = 1, h = 0, i = 0, j = 1, k = 0, l = 0]: Matrix,
): Matrix {
  return [
    a * g + b * i,
    a * h + b * j,
    c * g + d * i,
    c * h + d * j,
    e * g + f * i + k,
    e * h + f * j + l,
  ];
}
