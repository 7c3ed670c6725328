import { Problem } from '../../errors.ts';
import type { Reading } from './reading.ts';

const SPAN = /^(\d+)?(?:\s*(-|–|to|:|\.\.)\s*(\d+)?)?$/;

/** Gives the numbers, from 1, of the pages that were asked for. The `unit` is "page", "slide" or "chapter". */
export function pickPages(reading: Reading, count: number, unit: string): number[] {
  const { name, part } = reading;
  const has = `has ${count} ${unit}${count === 1 ? '' : 's'}`;
  reading.takes = ['pages'];
  reading.contents = `It ${has}.`;
  const all = Array.from({ length: count }, (_, at) => at + 1);
  if (!part.pages?.trim()) return all;
  const spans = part.pages.split(',').map((span) => {
    const [matched, from, dash, to] = SPAN.exec(span.trim()) ?? [];
    const first = Number(from ?? 1);
    const last = dash ? Number(to ?? Infinity) : first;
    if (!matched || first < 1 || last < first)
      throw new Problem(`"${part.pages}" names no pages. Give them as in "3" or "2-5, 9".`);
    if (first > count) throw new Problem(`${name} ${has}, so there is no ${unit} ${first}.`);
    return { first, last };
  });
  return all.filter((page) => spans.some(({ first, last }) => first <= page && page <= last));
}

/** Writes rising numbers the way that `pickPages` reads them, as in "2-5, 9". */
export function sayPages(pages: number[]): string {
  const starts = pages.filter((page, at) => pages[at - 1] !== page - 1);
  const ends = pages.filter((page, at) => pages[at + 1] !== page + 1);
  return starts
    .map((first, at) => (first === ends[at] ? first : `${first}-${ends[at]}`))
    .join(', ');
}
