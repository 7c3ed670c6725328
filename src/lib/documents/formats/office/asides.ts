import { oneLine } from '../../../text/text.ts';

export const TRACKED_CHANGES = 'It has tracked changes, and is shown as if they were all accepted.';

/** Collects the footnotes, comments and text boxes of a paragraph. They follow it, so an excerpt has its own. */
export class Asides {
  readonly #waiting: string[] = [];
  #footnotes = 0;

  /** Gives the mark to put in the text. */
  footnote(blocks: string[]): string {
    const mark = `[^${++this.#footnotes}]`;
    this.add([`${mark}: ${oneLine(blocks.join(' '))}`]);
    return mark;
  }

  /** Gives "", as a comment leaves no mark in the text. */
  comment(author: string | undefined, blocks: string[]): string {
    return this.add([sayComment(author, blocks.join(' '))]);
  }

  add(blocks: string[]): string {
    for (const block of blocks) this.#waiting.push(block);
    return '';
  }

  take(): string[] {
    return this.#waiting.splice(0);
  }
}

export function sayComment(author: string | undefined, text: string, where = ''): string {
  return `[Comment${where && ` on ${where}`}${author ? ` by ${author}` : ''}: ${oneLine(text)}]`;
}

/** A document often has the same header several times, for first, odd and even pages. */
export function margins(label: 'Header' | 'Footer', texts: string[]): string[] {
  return [...new Set(texts.map(oneLine))].filter(Boolean).map((text) => `[${label}: ${text}]`);
}
