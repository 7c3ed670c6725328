// A text document has no fixed pages, so it is divided at the page breaks that it records, or else at its headings.
import { formatCount } from '../../../text/text.ts';
import { pickPages } from '../../reader/pages.ts';
import type { Reading } from '../../reader/reading.ts';
import { children, type Element } from './xml.ts';

/** A block lies on the pages from `first` to `last`. */
export interface Placed {
  text: string;
  first: number;
  last: number;
}

/** A `forced` break always starts a page. The others do so only if the page has something on it. */
export type Break = 'forced' | 'before' | 'after' | undefined;

/** A document that is shorter than this isn't divided at its headings. */
const LONG_TEXT = 10_000;
const OUTLINE = { headings: 60, length: 50 };
const ROW = /^(tr|table-row)$/;
const PICTURE = /^(drawing|pict|frame)$/;

export class PageCounter {
  readonly #breakAt: (element: Element) => Break;
  #page = 1;
  #isEmpty = true;
  #filled: number[] = [];

  constructor(breakAt: (element: Element) => Break) {
    this.#breakAt = breakAt;
  }

  /** Takes each of the body's elements in turn, with the blocks that it became. */
  place(element: Element, blocks: string[]): Placed[] {
    this.#filled = [];
    this.#walk(element);
    const [first = this.#page] = this.#filled;
    const last = this.#filled.at(-1) ?? first;
    return blocks.filter((text) => text.trim()).map((text) => ({ text, first, last }));
  }

  #walk(element: Element): void {
    const kind = this.#breakAt(element);
    if (kind === 'forced' || (kind === 'before' && !this.#isEmpty)) this.#turn();
    if (PICTURE.test(element.name)) this.#fill();
    else if (ROW.test(element.name)) {
      // Each cell of a row that goes over two pages records the same break.
      const [start, wasEmpty] = [this.#page, this.#isEmpty];
      let end = start;
      for (const cell of children(element)) {
        [this.#page, this.#isEmpty] = [start, wasEmpty];
        this.#walk(cell);
        end = Math.max(end, this.#page);
      }
      this.#page = end;
      this.#fill();
    } else
      for (const node of element.children) {
        if (typeof node !== 'string') this.#walk(node);
        else if (node.trim()) this.#fill();
      }
    if (kind === 'after' && !this.#isEmpty) this.#turn();
  }

  #turn(): void {
    this.#page++;
    this.#isEmpty = true;
  }

  #fill(): void {
    this.#isEmpty = false;
    if (this.#filled.at(-1) !== this.#page) this.#filled.push(this.#page);
  }
}

/** Gives the blocks of the pages that were asked for, each page under its mark. */
export function pickBlocks(reading: Reading, placed: Placed[]): string[] {
  const length = placed.reduce((sum, { text }) => sum + text.length + 2, 0);
  const levels = placed.map(({ text }) => /^#{1,6}(?= )/.exec(text)?.[0].length);
  // A lone heading above all others is the title.
  const top = [1, 2, 3].find((level) => levels.indexOf(level) !== levels.lastIndexOf(level)) ?? 0;
  const hasPages = (placed.at(-1)?.last ?? 1) > 1;
  const size = `Its text has about ${formatCount(length)} characters.`;
  if (!hasPages && (top === 0 || length < LONG_TEXT)) {
    reading.contents = size;
    return placed.map(({ text }) => text);
  }
  let chapter = 0;
  const blocks = hasPages
    ? placed
    : placed.map(({ text }, at) => {
        if (levels[at] === top) chapter++;
        return { text, first: chapter || 1, last: chapter || 1 };
      });
  const unit = hasPages ? 'Page' : 'Chapter';
  const count = blocks.at(-1)?.last ?? 1;
  const picked = new Set(pickPages(reading, count, unit.toLowerCase()));
  const divided = hasPages
    ? `${count} pages, by the page breaks that it records`
    : `${count} chapters`;
  const outline = reading.part.pages ? [] : blocks.filter((_, at) => levels[at] === top);
  reading.contents = `It has ${divided}. ${size}${outlineOf(outline)}`;
  let marked = 0;
  return blocks.flatMap(({ text, first, last }) => {
    let page = first;
    while (page <= last && !picked.has(page)) page++;
    if (page > last) return [];
    const mark = first > marked ? `[${unit} ${first}]\n` : '';
    marked = first;
    return mark + text;
  });
}

function outlineOf(headings: Placed[]): string {
  if (headings.length === 0) return '';
  const listed = headings
    .slice(0, OUTLINE.headings)
    .map(
      ({ text, first }) =>
        `${first}: ${text.replace(/^#+ /, '').slice(0, OUTLINE.length).toWellFormed()}`,
    );
  const more = headings.length - listed.length;
  return ` Its headings, for pages: ${listed.join('; ')}${more > 0 ? `; and ${more} more` : ''}.`;
}
