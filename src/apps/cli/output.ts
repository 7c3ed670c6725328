import type { News } from '../../protocol/events.ts';
import { formatSize, showControls } from '../../lib/text/text.ts';
import { eraseStatusLine } from './status-line.ts';

export interface Format {
  json?: boolean;
}

const BAR_WIDTH = 24;

/** Writes to stdout. Text from a model or a file can't send the terminal commands. */
export function write(text: string): void {
  eraseStatusLine();
  process.stdout.write(showControls(text));
}

export function print(line: string): void {
  write(`${line}\n`);
}

/** Prints rows in aligned columns. Only a terminal gets the headings, so that a script reads rows alone. */
export function printTable(headings: string[], rows: string[][]): void {
  const lines = process.stdout.isTTY ? [headings, ...rows] : rows;
  const widths = headings.map((_, column) =>
    lines.reduce((widest, cells) => Math.max(widest, cells[column]?.length ?? 0), 0),
  );
  for (const cells of lines)
    print(
      cells
        .map((cell, column) => cell.padEnd(widths[column] ?? 0))
        .join('  ')
        .trimEnd(),
    );
}

export function printJson(value: unknown): void {
  process.stdout.write(`${JSON.stringify(value)}\n`);
}

/** Writes a message to stderr. */
export function tell(message: string): void {
  eraseStatusLine();
  process.stderr.write(`${showControls(message)}\n`);
}

let lastLine = '';

export function showNews(news: News): void {
  if (news.type === 'notice') tell(news.text);
  else if (news.total > 0) showProgress(news.label, news.done / news.total, formatSize(news.total));
}

/** Draws a bar in place on a terminal, and a line for each tenth elsewhere. */
export function showProgress(label: string, done: number, whole: string): void {
  const { isTTY } = process.stderr;
  const steps = isTTY ? 100 : 10;
  const share = Math.floor(steps * done) / steps;
  const bar = '#'.repeat(Math.round(share * BAR_WIDTH)).padEnd(BAR_WIDTH, '-');
  const line = `${showControls(label)} [${bar}] ${Math.round(share * 100)}% of ${whole}`;
  if (line !== lastLine) process.stderr.write(isTTY && share < 1 ? `${line}\r` : `${line}\n`);
  lastLine = line;
}
