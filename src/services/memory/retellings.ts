import { contentWords } from 'agent-harness';
import { digestOf, type IndexDb } from './index-db.ts';
import { shareOf, stemsOf } from './wording.ts';

const MAX_RETELLINGS = 200;

/** Gives the digests of these notes, and of all that says much the same in past conversations and other files. */
export function withRetellings(
  notes: string[],
  index: Pick<IndexDb, 'read' | 'byWords'>,
): number[] {
  const retellings = notes.flatMap((note) =>
    index
      .read(index.byWords(contentWords(note), MAX_RETELLINGS), undefined)
      .filter(({ text }) => shareOf(stemsOf(note), stemsOf(text)) > 0.5)
      .map(({ text }) => text),
  );
  return [...notes, ...retellings].map(digestOf);
}
