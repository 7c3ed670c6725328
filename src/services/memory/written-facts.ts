// Reads a file of notes as the user sees it: a long paragraph is one fact, and headings and empty fields are none.
import { oneLine } from '../../lib/text/text.ts';
import { notesOf, UNTRUSTED_MARK } from './notes.ts';

export interface WrittenFact {
  text: string;
  untrusted: boolean;
  /** Lines count from 0, and the line at `to` is not included. */
  from: number;
  to: number;
  /** This is the bullet or the number before the text, with its indent. */
  marker: string;
}

const MARKER = /^\s*(?:(?:[-*+]|\d+[.)])\s+(?:\[[ xX]\]\s+)?)?/;
const HEADING = /^\s*#{1,6}\s/;
const EMPTY_FIELD = /^\*\*[^*]+:\*\*$/;

export function factsIn(markdown: string): WrittenFact[] {
  const lines = markdown.split('\n');
  const blocks = new Map(notesOf(markdown).map((note) => [note.from, note]));
  return [...blocks.values()].flatMap(({ from, to, untrusted }) => {
    const written = lines.slice(from, to).join('\n');
    const marker = MARKER.exec(written)?.[0] ?? '';
    const text = oneLine(written.slice(marker.length).replace(UNTRUSTED_MARK, ''));
    if (HEADING.test(written) || EMPTY_FIELD.test(text)) return [];
    return { text, untrusted, from, to, marker };
  });
}

/** Gives the file with a fact reworded or, with no `newText`, removed. Its other lines stay byte for byte. */
export function withFactChanged(markdown: string, text: string, newText?: string): string {
  const lines = markdown.split('\n');
  const found = factsIn(markdown).filter((fact) => fact.text === text);
  for (const { from, to, marker } of found.reverse()) {
    const end = lines[to - 1]?.endsWith('\r') ? '\r' : '';
    lines.splice(from, to - from, ...(newText === undefined ? [] : [marker + newText + end]));
  }
  return lines.join('\n');
}
