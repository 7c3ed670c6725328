// Excel's and OpenDocument's sheets both become Markdown here.
import { Problem } from '../../../errors.ts';
import type { Markdown, Reading } from '../../reader/reading.ts';
import { heading, tableRow, tableRule } from '../markdown.ts';

/** Stands for `count` rows that are alike. Its cells are parsed only when they are wanted. */
export interface Rows {
  number: number;
  count: number;
  isHidden?: boolean;
  cells: () => (string | undefined)[];
}

export interface Sheet {
  name: string;
  isHidden: boolean;
  /** It leaves out rows that plainly have nothing. The `comments` are complete once the rows have been read. */
  open: () => Promise<{ rows: Rows[]; comments: string[] }>;
}

interface Range {
  top: number;
  bottom: number;
  /** Columns count from 0. */
  left: number;
  right: number;
}

export const MAX_COLUMNS = 16_384;
/** The table is as wide as the widest of its first rows. A later row that is wider keeps all its cells. */
const MEASURED_ROWS = 200;
const CORNER = /^\$?([A-Z]{1,3})?\$?(\d+)?$/;

export async function* readSheets(reading: Reading, sheets: Sheet[]): Markdown {
  // A range may name its sheet, as in a formula.
  const [, named, cells] = /^(?:'?(.+?)'?!)?(.*)$/s.exec(reading.part.range ?? '') ?? [];
  const range = cells?.trim() ? parseRange(cells) : undefined;
  const wanted = named ?? reading.part.sheet;
  const shown = sheets.find(({ isHidden }) => !isHidden) ?? sheets[0];
  const picked = wanted
    ? [pickSheet(reading.name, sheets, wanted)]
    : range && shown
      ? [shown]
      : sheets;
  const lengths = new Map<Sheet, string>();
  reading.takes = ['sheet', 'range'];
  for (const [at, sheet] of picked.entries()) {
    const { rows, comments } = await sheet.open();
    const last = rows.at(-1);
    if (last) lengths.set(sheet, ` (to row ${last.number + last.count - 1})`);
    const names = sheets.map((one) => `"${one.name}"${lengths.get(one) ?? ''}`);
    reading.contents = `Its sheets are ${names.join(', ')}.`;
    yield (
      (at > 0 ? '\n\n' : '') +
      heading(2, `Sheet: ${sheet.name}${sheet.isHidden ? ' (hidden)' : ''}`)
    );
    if (reading.isForSearch) yield* markedRows(rows);
    else yield* range ? rangeTable(rows, range) : tableOf(filled(rows).map(({ cells }) => cells));
    for (const comment of comments) yield `\n\n${comment}`;
  }
}

function pickSheet(file: string, sheets: Sheet[], wanted: string): Sheet {
  const plain = (name: string): string => name.normalize().trim().toLowerCase();
  const sheet =
    sheets.find(({ name }) => plain(name) === plain(wanted)) ?? sheets[Number(wanted) - 1];
  if (sheet) return sheet;
  const names = sheets.map(({ name }) => `"${name}"`).join(', ');
  throw new Problem(`${file} has no sheet "${wanted}". Its sheets are ${names}.`);
}

function parseRange(text: string): Range {
  const corners = text
    .toUpperCase()
    .split(/[:–-]/)
    .map((corner) => CORNER.exec(corner.trim()));
  const [from, to = from] = corners;
  if (!from?.[0] || !to || corners.length > 2)
    throw new Problem(`"${text}" is no range. Give one such as "B2:D20", "100:200" or "A:C".`);
  const rows = [Number(from[2] ?? 1), Number(to[2] ?? Infinity)];
  const columns = [from[1] ? columnIndex(from[1]) : 0, to[1] ? columnIndex(to[1]) : MAX_COLUMNS];
  return {
    top: Math.min(...rows),
    bottom: Math.max(...rows),
    left: Math.min(...columns),
    right: Math.max(...columns),
  };
}

function* filled(
  rows: Rows[],
  { top, bottom, left, right }: Range = { top: 1, bottom: Infinity, left: 0, right: MAX_COLUMNS },
): Generator<{ number: number; cells: (string | undefined)[] }> {
  for (const row of rows) {
    const [first, last] = [Math.max(row.number, top), Math.min(row.number + row.count - 1, bottom)];
    if (first > last) continue;
    const inRange = row.cells().slice(left, right + 1);
    const cells = inRange.slice(0, inRange.findLastIndex((cell) => cell?.trim()) + 1);
    if (row.isHidden && cells.length > 0) cells[0] = `(hidden row) ${cells[0] ?? ''}`;
    for (let number = first; cells.length > 0 && number <= last; number++) yield { number, cells };
  }
}

/** Empty rows are left out, so each unbroken run of rows starts with its number. */
function* markedRows(rows: Rows[]): Generator<string> {
  let next = 0;
  for (const { number, cells } of filled(rows)) {
    yield `${number === next ? '' : `\n[Row ${number}]`}\n${tableRow(cells, 0)}`;
    next = number + 1;
  }
}

/** A range is shown with its row numbers and column letters, and under the sheet's first row, which names the columns. */
function rangeTable(rows: Rows[], range: Range): Generator<string> {
  const [{ number: top } = { number: Infinity }] = filled(rows);
  const header = top < range.top ? filled(rows, { ...range, top, bottom: top }) : [];
  const numbered = [header, filled(rows, range)]
    .values()
    .flatMap((some) => some)
    .map(({ number, cells }) => [String(number), ...cells]);
  return tableOf(numbered, (column) =>
    column === 0 ? 'Row' : columnName(range.left + column - 1),
  );
}

function* tableOf(
  rows: IteratorObject<(string | undefined)[]>,
  nameOf?: (column: number) => string,
): Generator<string> {
  const first: (string | undefined)[][] = [];
  // A loop that stopped early would close the iterator.
  for (let row = rows.next(); !row.done; row = rows.next())
    if (first.push(row.value) === MEASURED_ROWS) break;
  const width = Math.max(0, ...first.map(({ length }) => length));
  const header = nameOf ? Array.from({ length: width }, (_, at) => nameOf(at)) : first.shift();
  yield header?.length ? `\n\n${tableRow(header, width)}\n${tableRule(width)}` : '\n\n(empty)';
  for (const some of [first, rows]) for (const row of some) yield `\n${tableRow(row, width)}`;
}

/** Takes a column's letters, or a cell's name. */
export function columnIndex(name: string): number {
  let index = 0;
  for (let at = 0; name.charCodeAt(at) >= 65; at++) index = index * 26 + (name.charCodeAt(at) & 31);
  return Math.min(index, MAX_COLUMNS) - 1;
}

export function columnName(index: number): string {
  return (
    (index >= 26 ? columnName(Math.floor(index / 26) - 1) : '') +
    String.fromCharCode(65 + (index % 26))
  );
}
