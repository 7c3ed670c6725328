import type { Markdown, Reading } from '../../reader/reading.ts';
import { struck } from '../markdown.ts';
import { targetsOf, type Archive } from './archive.ts';
import { sayComment } from './asides.ts';
import { formatsIn, plainNumber, strikesIn, stringOf, unescaped } from './excel-cells.ts';
import { columnIndex, readSheets, type Rows, type Sheet } from './sheets.ts';
import {
  attribute,
  BrokenXml,
  child,
  children,
  descendants,
  parseXml,
  prefixOf,
  slicesOf,
  startTagOf,
  textOf,
  type Element,
} from './xml.ts';

const NOT_CALCULATED = 'Some formulas have no saved result, and are shown as they were written.';

type ShowCell = (cell: Element) => string;

export async function* readExcel(reading: Reading, archive: Archive, main: string): Markdown {
  const workbook = parseXml(await archive.read(main));
  const relations = await archive.relationsOf(main);
  const is1904 = /^(1|true)$/.test(child(workbook, 'workbookPr')?.attributes.date1904 ?? '');
  const styles = await archive.xml(targetsOf(relations, 'styles')[0]);
  const [formats, strikes] = [formatsIn(styles, is1904), strikesIn(styles)];
  const shared = await sharedStrings(archive, targetsOf(relations, 'sharedStrings')[0]);

  const show: ShowCell = (cell) => {
    const { t: type, s: style } = cell.attributes;
    const value = textOf(child(cell, 'v'));
    if (type === 'inlineStr') return stringOf(child(cell, 'is'));
    if (value === '') {
      const formula = type === 'str' && child(cell, 'v') ? '' : textOf(child(cell, 'f'));
      if (formula) reading.notes.add(NOT_CALCULATED);
      return formula && `=${formula}`;
    }
    if (type === 's') return shared(Number(value));
    if (type === 'b') return /^(1|true)$/.test(value) ? 'TRUE' : 'FALSE';
    if (type === 'd') return value.replace(/T00:00:00(\.0+)?Z?$/, '').replace('T', ' ');
    if (type === 'str' || !Number.isFinite(Number(value))) return unescaped(value);
    return (formats[Number(style ?? 0)] ?? plainNumber)(Number(value));
  };

  const sheets = descendants(workbook, 'sheet').map((sheet): Sheet => {
    const part = relations.get(attribute(sheet, 'id') ?? '')?.target ?? '';
    return {
      name: unescaped(sheet.attributes.name ?? ''),
      isHidden: /hidden/i.test(sheet.attributes.state ?? ''),
      open: async () => ({
        rows: rowsOf(await archive.read(part), (cell) =>
          strikes[Number(cell.attributes.s ?? 0)] ? struck(show(cell)) : show(cell),
        ),
        comments: await commentsOn(archive, part),
      }),
    };
  });
  yield* readSheets(reading, sheets);
}

/** Each string is parsed when a cell first needs it. */
async function sharedStrings(archive: Archive, part = ''): Promise<(index: number) => string> {
  const xml = archive.has(part) ? await archive.read(part) : Buffer.alloc(0);
  const items: (Buffer | string)[] = [...slicesOf(xml, `${prefixOf(xml)}si`)];
  return (index) => {
    const item = items[index];
    if (item === undefined) throw new BrokenXml();
    return typeof item === 'string' ? item : (items[index] = stringOf(parseXml(item)));
  };
}

function rowsOf(xml: Buffer, show: ShowCell): Rows[] {
  const prefix = prefixOf(xml);
  if (!/(sheet>|\/>)\s*$/.test(xml.subarray(-100).toString())) throw new BrokenXml();
  const covered = coveredCells(xml, prefix);
  const values = ['v', 'is', 'f'].map((name) => Buffer.from(`</${prefix}${name}>`));
  const rows: Rows[] = [];
  let last = 0;
  for (const slice of slicesOf(xml, `${prefix}row`)) {
    const number = (last = Number(/\sr=["'](\d+)/.exec(startTagOf(slice))?.[1] ?? last + 1));
    if (!values.some((value) => slice.includes(value))) continue;
    const cells = (): string[] => {
      const shown: string[] = [];
      let column = -1;
      for (const cell of children(parseXml(slice), 'c')) {
        column = cell.attributes.r ? columnIndex(cell.attributes.r) : column + 1;
        if (!covered.get(number)?.some((isCovered) => isCovered(column)))
          shown[column] = show(cell);
      }
      return shown;
    };
    const isHidden = /\shidden=["'](1|true)/.test(startTagOf(slice));
    rows.push({ number, count: 1, isHidden, cells });
  }
  return rows;
}

/** Merges are followed for this many rows, so that one of a whole column costs little. */
const MAX_MERGED_ROWS = 1000;

/** A merged cell shows its first value only, though the cells that it covers may still hold others. */
function coveredCells(xml: Buffer, prefix: string): Map<number, ((column: number) => boolean)[]> {
  const byRow = new Map<number, ((column: number) => boolean)[]>();
  const tail = xml.subarray(Math.max(0, xml.lastIndexOf(`</${prefix}sheetData>`)));
  for (const merge of slicesOf(tail, `${prefix}mergeCell`)) {
    const [, from = '', top, to = '', bottom] =
      /([A-Z]+)(\d+):([A-Z]+)(\d+)/.exec(startTagOf(merge)) ?? [];
    const first = Number(top);
    for (let row = first; row <= Math.min(Number(bottom), first + MAX_MERGED_ROWS); row++) {
      const left = columnIndex(from) + (row === first ? 1 : 0);
      const tests = byRow.get(row) ?? [];
      tests.push((column) => column >= left && column <= columnIndex(to));
      byRow.set(row, tests);
    }
  }
  return byRow;
}

async function commentsOn(archive: Archive, sheet: string): Promise<string[]> {
  const list = await archive.xml(targetsOf(await archive.relationsOf(sheet), 'comments')[0]);
  return descendants(list, 'comment').map((comment) =>
    sayComment(undefined, stringOf(child(comment, 'text')), comment.attributes.ref),
  );
}
