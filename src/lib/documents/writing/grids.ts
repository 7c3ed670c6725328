// A model may give a sheet's cells as Markdown tables, as CSV or as JSON.
import { CsvError, parse } from 'csv-parse/sync';
import { z } from 'zod';
import { attempt, Problem } from '../../errors.ts';
import { fitForXml } from './text.ts';

/** A string may still be read as a number or a date, while `text` is never anything else. */
export type GridCell = string | number | boolean | { text: string; isBold?: boolean };

export interface Grid {
  name?: string;
  rows: GridCell[][];
  /** These are the indexes of the rows that name columns. */
  headers: number[];
}

const RULE = /^\s*\|?\s*:?-+:?\s*(\|\s*:?-+:?\s*)*\|?\s*$/;
const JsonCell = z.union([
  z.string().transform((text) => ({ text: fitForXml(text) })),
  z.number(),
  z.boolean(),
  z.null().transform(() => ''),
]);
const JsonRows = z.union([
  z.array(z.array(JsonCell)),
  z.array(z.record(z.string(), JsonCell)).transform((records) => {
    const names = [...new Set(records.flatMap((record) => Object.keys(record)))];
    return [
      names.map((text) => ({ text })),
      ...records.map((one) => names.map((name) => one[name] ?? '')),
    ];
  }),
]);

export function gridsOf(content: string): Grid[] {
  const lines = content.split('\n');
  const isMarkdown = lines.some((line, at) => isRule(line) && lines[at - 1]?.includes('|'));
  if (isMarkdown || /^\s*\|.*\|\s*$/.test(lines[0] ?? '')) return markdownGrids(lines);
  const json = /^\s*[[{]/.test(content) ? attempt(() => JSON.parse(content) as unknown) : undefined;
  return [{ rows: json === undefined ? csvRows(content) : jsonRows(json), headers: [0] }];
}

function isRule(line: string): boolean {
  return line.includes('|') && RULE.test(line);
}

/** A heading starts a sheet. Other text goes into the first column, so that none of it is lost. */
function markdownGrids(lines: string[]): Grid[] {
  let grid: Grid = { rows: [], headers: [] };
  const grids = [grid];
  let isInTable = false;
  for (const [at, line] of lines.map((one) => one.trim()).entries()) {
    const name = /^#{1,6} +(?:Sheet: )?([^|]+)$/.exec(line)?.[1];
    const isHeader: boolean = !isInTable && line.includes('|') && isRule(lines[at + 1] ?? '');
    const isUnderHeader = grid.headers.at(-1) === grid.rows.length - 1 && isRule(line);
    isInTable = isHeader || line.startsWith('|') || (isInTable && line.includes('|'));
    if (name !== undefined) {
      if (grid.rows.length > 0) grids.push((grid = { rows: [], headers: [] }));
      // Of two headings in a row, the first is a title.
      else if (grid.name) grid.rows.push([{ text: grid.name, isBold: true }], []);
      grid.name = name;
    } else if (isInTable && !isUnderHeader) {
      if (isHeader) grid.headers.push(grid.rows.length);
      grid.rows.push(
        line
          .replace(/^\||(?<!\\)\|$/g, '')
          .split(/(?<!\\)\|/)
          .map(markdownCell),
      );
    } else if (!isInTable && (line || grid.rows.at(-1)?.length))
      grid.rows.push(line ? [{ text: line }] : []);
  }
  return grids;
}

/** Only marks around the whole cell count, so "2*3*4" and "a_b_c" stay as they are. */
function markdownCell(written: string): GridCell {
  const text = written
    .trim()
    .replaceAll('\\|', '|')
    .replace(/<br\s*\/?>/gi, '\n');
  const [, code] = /^`([^`]+)`$/.exec(text) ?? [];
  const [, bold] = /^\*\*([^*]+)\*\*$/.exec(text) ?? [];
  if (bold !== undefined) return /^\p{L}/u.test(bold) ? { text: bold, isBold: true } : bold;
  return code === undefined ? text : { text: code };
}

function jsonRows(json: unknown): GridCell[][] {
  const { data } = JsonRows.safeParse(json);
  if (data) return data;
  throw new Problem('That JSON is no list of rows. Give the cells as Markdown tables or as CSV.');
}

function csvRows(content: string): string[][] {
  const start = content
    .replace(/"[^"]*"/g, '')
    .split('\n', 20)
    .filter((line) => line.trim());
  // The separator is the one that most lines have. A semicolon wins a tie, as commas may then be decimal ones.
  const linesWith = (sign: string): number => start.filter((line) => line.includes(sign)).length;
  const [delimiter] = ['\t', ';', ','].sort((a, b) => linesWith(b) - linesWith(a));
  try {
    return parse(content, { delimiter, relax_column_count: true, relax_quotes: true });
  } catch (error) {
    throw error instanceof CsvError
      ? new Problem(`The CSV can't be read. ${error.message}.`)
      : error;
  }
}
