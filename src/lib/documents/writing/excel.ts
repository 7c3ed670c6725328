import writeExcelFile, { type Cell, type CellObject } from 'write-excel-file/node';
import { Problem } from '../../errors.ts';
import { formatCount } from '../../text/text.ts';
import type { Composed } from '../requests.ts';
import { withPrefixes } from './excel-functions.ts';
import { gridsOf, type Grid, type GridCell } from './grids.ts';

/** These are Excel's own limits. */
const MAX_CELL_LENGTH = 32_767;
const MAX_COLUMNS = 16_384;
const MAX_NAME_LENGTH = 31;
const MAX_DIGITS = 15;
/** A longer run of digits is more likely a phone or account number, which Excel would show as 1.2E+11. */
const MAX_WHOLE_DIGITS = 11;
const [MIN_WIDTH, MAX_WIDTH] = [8, 60];

/** "1,234" could also be a decimal, so a comma counts only in an amount that can't be read in another way. */
const NUMBER =
  /^-?(?<currency>[$€£¥]?)(?<whole>0|[1-9]\d*|[1-9]\d{0,2}(?:(?:,\d{3}){2,}|,\d{3}(?=\.)|(?<=[$£]\d+),\d{3}))(?:\.(?<decimals>\d+))?(?<percent>%?)$/;
const TIME =
  /^(?<hour>[01]?\d|2[0-3]):(?<minute>[0-5]\d)(?::(?<second>[0-5]\d))?(?: (?<half>[AP]M))?$/;
const DAY_SECONDS = 86_400;
const MONTH = String.raw`(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?`;
/** A person takes these for amounts, dates or times, but they can be read or shown in more than one way. */
const LOOKS_TYPED = [
  /^[-+(]?(\p{Sc}|[A-Z]{3} )? ?-?\d{1,3}(\d*|([,.' ]\d{3})+)[.,]\d+ ?(\p{Sc}|%|[A-Z]{3})?\)?$/u,
  /^[-+(]?(\p{Sc} ?-?\d[\d ]*|\d[\d ]*(\p{Sc}|%))\)?$/u,
  /^(\d{1,2}[/.-]\d{1,2}[/.-](\d\d){1,2}|\d{4}[/.-]\d\d?[/.-]\d\d?)([ T]\d\d?:\d\d\S*)?$/,
  new RegExp(String.raw`^(\d\d?[ -]${MONTH}|${MONTH} \d\d?),?[ -]\d{4}$`, 'i'),
  /^\d\d?([:.]\d\d)? ?[ap]m$/i,
];
const MAX_TYPED_LENGTH = 40;
/** With these, a formula could reach the network, another file or a program. */
const REACHES_OUT =
  /\b(WEBSERVICE|HYPERLINK|IMAGE|IMPORT[A-Z]+|DDE|RTD|CALL|REGISTER\S*|EXEC|INDIRECT)\s*\(|[|[\\]|:\/\/|file:/i;

export async function excelFrom(content: string, hasFormulas: boolean): Promise<Composed> {
  const untyped: string[] = [];
  const taken = new Set<string>();
  const sheets = gridsOf(content).map((grid, at) => ({
    sheet: sheetName(grid.name ?? `Sheet${at + 1}`, taken),
    columns: widthsOf(grid).map((width) => ({ width })),
    data: grid.rows.map((row, number) =>
      row.map((given): Cell => {
        if (given === '') return null;
        const cell = cellOf(given, hasFormulas);
        if (typeof given === 'string' && cell.type === String && looksTyped(given))
          untyped.push(given);
        return grid.headers.includes(number) ? { ...cell, fontWeight: 'bold' } : cell;
      }),
    ),
  }));
  return { bytes: await writeExcelFile(sheets).toBuffer(), notes: notesOn(untyped) };
}

function looksTyped(text: string): boolean {
  return text.length <= MAX_TYPED_LENGTH && LOOKS_TYPED.some((shape) => shape.test(text));
}

function notesOn(untyped: string[]): string[] {
  if (untyped.length === 0) return [];
  const count = untyped.length === 1 ? '1 cell looks' : `${formatCount(untyped.length)} cells look`;
  const examples = [...new Set(untyped)].slice(0, 3).join('", "');
  return [
    `${count} like numbers or dates but stayed text, such as "${examples}".`,
    'To sum or sort them, write them as 1234.50, €12.50, 12.5%, 2026-03-05 or 14:30.',
  ];
}

function cellOf(given: GridCell, hasFormulas: boolean): CellObject {
  if (typeof given === 'number' || typeof given === 'boolean') return { value: given };
  const { text, isBold } = typeof given === 'string' ? { text: given, isBold: false } : given;
  if (text.length > MAX_CELL_LENGTH)
    throw new Problem(`A cell holds at most ${formatCount(MAX_CELL_LENGTH)} characters. Split it.`);
  const typed =
    typeof given === 'string' &&
    ((hasFormulas ? formulaOf(text) : undefined) ?? numberOf(text) ?? dateOf(text) ?? timeOf(text));
  return (
    typed || {
      type: String,
      // Excel would read "_x0041_" as the letter A.
      value: text.replace(/_(?=x[\dA-F]{4}_)/gi, '_x005F_'),
      // With this format, it stays text even when the user edits the cell.
      format: /^[=+@\d-]/.test(text) ? '@' : undefined,
      wrap: text.includes('\n') || text.length > MAX_WIDTH || undefined,
      fontWeight: isBold ? 'bold' : undefined,
    }
  );
}

function formulaOf(text: string): CellObject | undefined {
  if (!/^=./.test(text)) return undefined;
  if (REACHES_OUT.test(text))
    throw new Problem(
      `The formula ${text} could reach outside the workbook. Put it in backticks to keep it as text.`,
    );
  return { type: 'Formula', value: withPrefixes(text.slice(1)) };
}

/** It becomes a number only if it will then be shown just as it was written. */
function numberOf(text: string): CellObject | undefined {
  const { currency = '', whole, decimals = '', percent = '' } = NUMBER.exec(text)?.groups ?? {};
  if (whole === undefined || /^-\D?[0.]+%?$/.test(text)) return undefined;
  const digits = whole.replaceAll(',', '');
  if (digits.length + decimals.length > MAX_DIGITS || /^\d+$/.exec(text)?.[0][MAX_WHOLE_DIGITS])
    return undefined;
  const value = Number(
    `${text.startsWith('-') ? '-' : ''}${digits}.${decimals}0${percent && 'e-2'}`,
  );
  const format = `${currency && `"${currency}"`}${whole.includes(',') ? '#,##0' : '0'}${decimals && `.${'0'.repeat(decimals.length)}`}${percent}`;
  return { type: Number, value, format };
}

function dateOf(text: string): CellObject | undefined {
  const [, day, clock] = /^((?:19[1-9]\d|2\d{3})-\d\d-\d\d)(?: (.+))?$/.exec(text) ?? [];
  const date = new Date(day ?? NaN);
  if (!day || Number.isNaN(date.getTime()) || !date.toISOString().startsWith(day)) return undefined;
  if (clock === undefined) return { type: Date, value: date, format: 'yyyy-mm-dd' };
  const time = timeOf(clock);
  if (!time) return undefined;
  const value = new Date(date.getTime() + Math.round(time.value * DAY_SECONDS) * 1000);
  return { type: Date, value, format: `yyyy-mm-dd ${time.format}` };
}

/** Excel holds a time as a fraction of a day. */
function timeOf(
  text: string,
): { type: NumberConstructor; value: number; format: string } | undefined {
  const { hour, minute, second, half } = TIME.exec(text)?.groups ?? {};
  if (hour === undefined || (half && (Number(hour) < 1 || Number(hour) > 12))) return undefined;
  const hours = half ? (Number(hour) % 12) + (half === 'PM' ? 12 : 0) : Number(hour);
  return {
    type: Number,
    value: (hours * 3600 + Number(minute) * 60 + Number(second ?? 0)) / DAY_SECONDS,
    format: `${'h'.repeat(hour.length)}:mm${second ? ':ss' : ''}${half ? ' AM/PM' : ''}`,
  };
}

function widthsOf({ rows }: Grid): number[] {
  const widths: number[] = [];
  for (const row of rows) {
    if (row.length > MAX_COLUMNS)
      throw new Problem(`A sheet has at most ${formatCount(MAX_COLUMNS)} columns.`);
    for (const [at, cell] of row.entries()) {
      const { length } = typeof cell === 'object' ? cell.text : String(cell);
      widths[at] = Math.min(Math.max(widths[at] ?? MIN_WIDTH, length + 2), MAX_WIDTH);
    }
  }
  return widths;
}

function sheetName(wanted: string, taken: Set<string>): string {
  const allowed =
    wanted
      .replace(/[\\/?*:[\]]/g, '-')
      .replace(/^'+/, '')
      .trim() || 'Sheet';
  for (let count = 1; ; count++) {
    const suffix = count > 1 ? ` (${count})` : '';
    const name =
      allowed
        .slice(0, MAX_NAME_LENGTH - suffix.length)
        .toWellFormed()
        .replace(/'$/, '’') + suffix;
    if (taken.has(name.toLowerCase())) continue;
    taken.add(name.toLowerCase());
    return name;
  }
}
