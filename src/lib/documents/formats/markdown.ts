// Every format writes its headings, lists and tables through these, so that they all look alike.
import { oneLine } from '../../text/text.ts';

export function heading(level: number, text: string): string {
  return `${'#'.repeat(Math.max(1, Math.min(level, 6)))} ${oneLine(text)}`;
}

/** A line is a heading of level 1, 2 or 3 if its letters are this many times the size of ordinary ones. */
const HEADING_SIZES = [1.45, 1.25, 1.12];
const MAX_HEADING_LENGTH = 120;

/** This is for formats that mark no headings. It gives 0 for a line that isn't one. */
export function levelBySize(text: string, timesOrdinary: number): number {
  if (text.length > MAX_HEADING_LENGTH || !/\p{L}/u.test(text)) return 0;
  return HEADING_SIZES.findIndex((times) => timesOrdinary >= times) + 1;
}

/** The `depth` counts from 0. */
export function listItem(depth: number, marker: string, text: string): string {
  const indent = '    '.repeat(Math.min(depth, 9));
  return `${indent}${marker} ${text.replaceAll('\n', `\n${indent}  `)}`;
}

/** Only an address that leads somewhere outside the document is kept. */
export function link(text: string, address: string | undefined): string {
  const words = text.trim();
  if (!address || !words || !/^(https?|mailto|tel|ftp):/i.test(address)) return text;
  if (address.replace(/^mailto:|\/$/g, '') === words.replace(/\/$/, '')) return text;
  return text.replace(words, () => `[${words}](${address})`);
}

export function picture(description: string | undefined): string {
  return description?.trim() ? `[Picture: ${oneLine(description)}]` : '[Picture]';
}

export function struck(text: string): string {
  const words = text.trim();
  return words ? text.replace(words, () => `~~${words.replaceAll('~~', '')}~~`) : text;
}

/** A struck word that is stored in several runs stays one word. */
export function joinRuns(before: string, run: string): string {
  return run.startsWith('~~') && before.endsWith('~~')
    ? before.slice(0, -2) + run.slice(2)
    : before + run;
}

export function tableRow(cells: readonly (string | undefined)[], width: number): string {
  let row = '|';
  for (let at = 0; at < Math.max(width, cells.length); at++) {
    const cell = cells[at]?.trim() ?? '';
    row += ` ${/[|\n\r]/.test(cell) ? cell.replaceAll('|', '\\|').replace(/[\r\n]+/g, '<br>') : cell} |`;
  }
  return row;
}

export function tableRule(width: number): string {
  return `|${' --- |'.repeat(width)}`;
}

/** The first row becomes the header. Rows with nothing in them are left out. */
export function table(rows: (string | undefined)[][]): string {
  const filled = rows.filter((row) => row.some((cell) => cell?.trim()));
  const width = filled.reduce((widest, row) => Math.max(widest, row.length), 0);
  const [header, ...body] = filled.map((row) => tableRow(row, width));
  return header === undefined ? '' : [header, tableRule(width), ...body].join('\n');
}

const LIST_ITEM = /^ *(-|\d+[.)]) /;

/** Puts an empty line between blocks, but none between the items of a list. */
export function* spaced(...groups: Iterable<string>[]): Generator<string> {
  let last: string | undefined;
  for (const block of groups.values().flatMap((group) => group)) {
    if (block.trim() === '') continue;
    if (last === undefined) yield block;
    else yield (LIST_ITEM.test(last) && LIST_ITEM.test(block) ? '\n' : '\n\n') + block;
    last = block;
  }
}

export function joinBlocks(blocks: Iterable<string>): string {
  return [...spaced(blocks)].join('');
}
