// A PDF holds only pieces of text and their places, so headings and tables are told by size and by gaps.
import { oneLine } from '../../text/text.ts';
import { heading, levelBySize, table } from './markdown.ts';

export interface Piece {
  str: string;
  /** This matrix ends with the place of the piece's start. */
  transform: number[];
  width: number;
  height: number;
  hasEOL: boolean;
}

interface Cell {
  text: string;
  left: number;
  right: number;
}

interface Line {
  cells: Cell[];
  size: number;
  y: number;
}

/** These are measured in the size of the line's letters. */
const CELL_GAP = 1.2;
const PARAGRAPH_GAP = 1.7;
/** Word processors draw bullets with characters from a font's private range. */
const BULLET = /^[•◦▪●■‣\ue000-\uf8ff]\s*/;
const LIST_MARKER = /^([•◦▪●■‣–\ue000-\uf8ff-]|\(?\w{1,2}[.)]|\d+(\.\d+)+\.)$/;

export class PdfLayout {
  /** Counts the characters of each size on the pages so far. */
  readonly #sizes = new Map<number, number>();

  markdownOf(pieces: Piece[]): string {
    const lines = linesOf(pieces);
    for (const line of lines)
      this.#sizes.set(line.size, (this.#sizes.get(line.size) ?? 0) + textOf(line).length);
    const [ordinary = 0] = [...this.#sizes].sort((a, b) => b[1] - a[1])[0] ?? [];
    let text = '';
    for (let at = 0, line = lines[0]; line; line = lines[at]) {
      const rows = tableAt(lines, at);
      const drop = Math.abs((lines[at - 1]?.y ?? line.y) - line.y);
      if (rows) text += `\n\n${table(rows)}\n\n`;
      else text += (drop > PARAGRAPH_GAP * line.size ? '\n\n' : '\n') + styled(line, ordinary);
      at += rows?.length ?? 1;
    }
    return text.replace(/\n{3,}/g, '\n\n').trim();
  }
}

function linesOf(pieces: Piece[]): Line[] {
  const lines: Line[] = [];
  let line: Line | undefined;
  for (const { str, transform, width, height, hasEOL } of pieces) {
    const [, slant = 0, , , left = 0, y = 0] = transform;
    const cell = line?.cells.at(-1);
    const isTurned = Math.abs(slant) > 0.1 * height;
    if (str.trim() === '') {
      if (cell) cell.text += str;
    } else if (
      !line ||
      !cell ||
      (!isTurned && Math.abs(y - line.y) > Math.max(height, line.size))
    ) {
      line = { cells: [{ text: str, left, right: left + width }], size: Math.round(height), y };
      lines.push(line);
    } else {
      const isMarker = line.cells.length === 1 && LIST_MARKER.test(cell.text.trim());
      const gap = isTurned ? 0 : left - cell.right;
      if (gap > CELL_GAP * height && !isMarker) line.cells.push({ text: str, left, right: 0 });
      else if (isMarker && /[^\w\s]$/.test(cell.text) && /^\p{L}{2}/u.test(str))
        cell.text += ` ${str}`;
      else if (!isTurned && y - line.y > height / 4 && /^\d/.test(str)) cell.text += `^${str}`;
      else cell.text += gap > height / 2 ? ` ${str}` : str;
      (line.cells.at(-1) ?? cell).right = left + width;
      // A large first letter or bullet doesn't make a heading.
      if (str.length > cell.text.length / 2) line.size = Math.round(height);
    }
    if (hasEOL) line = undefined;
  }
  return lines;
}

function textOf({ cells }: Line): string {
  return oneLine(cells.map(({ text }) => text).join(' '));
}

function styled(line: Line, ordinary: number): string {
  const text = textOf(line);
  if (BULLET.test(text)) return text.replace(BULLET, '- ');
  const level = ordinary > 0 ? levelBySize(text, line.size / ordinary) : 0;
  return level > 0 ? heading(level, text) : text;
}

/** Takes the lines from `start` on for as long as their cells fall into the columns of those before. */
function tableAt(lines: Line[], start: number): string[][] | undefined {
  let columns: Cell[] = [];
  const rows: Cell[][] = [];
  for (let line = lines[start]; line && line.cells.length > 1; line = lines[start + rows.length]) {
    const widened = columnsOf([...columns, ...line.cells]);
    if (widened.length < Math.max(columns.length, line.cells.length)) break;
    columns = widened;
    rows.push(line.cells);
  }
  if (rows.length < 2) return undefined;
  return rows.map((cells) =>
    columns.map(({ left, right }) => {
      const inside = cells.filter((cell) => cell.left >= left && cell.left <= right);
      return oneLine(inside.map(({ text }) => text).join(' '));
    }),
  );
}

/** Joins the cells that lie above one another. */
function columnsOf(cells: Cell[]): Cell[] {
  const columns: Cell[] = [];
  for (const cell of cells.toSorted((a, b) => a.left - b.left)) {
    const last = columns.at(-1);
    if (last && cell.left <= last.right) last.right = Math.max(last.right, cell.right);
    else columns.push({ ...cell, right: Math.max(cell.left, cell.right) });
  }
  return columns;
}
