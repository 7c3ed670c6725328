// For a large text, the undo copy holds only the lines that a change removed.
import { isUtf8 } from 'node:buffer';
import { diffArrays } from 'diff';

/** A smaller file takes one block of the disk either way. */
const WHOLE_BELOW_BYTES = 4096;
const MAX_EDITS = 1000;
/** On a line of its own, so that forgetting a fact can edit the copy like any other text. */
const SEPARATOR = '\x1e\n';

/** A gap says where a piece of the copy belongs in the file as it was written, and how many bytes it replaces. */
export type Gap = [at: number, length: number];

export interface UndoCopy {
  bytes: Buffer;
  /** There are no gaps when the copy is the whole file. */
  gaps?: Gap[];
}

// The text is read as Latin-1, so that a string has one character for each byte.
export function undoCopyOf(before: Buffer, after: Buffer): UndoCopy {
  if (before.length < WHOLE_BELOW_BYTES || !isUtf8(before) || before.includes(SEPARATOR))
    return { bytes: before };
  const [start, end] = sharedEnds(before, after);
  const linesOf = (bytes: Buffer): string[] =>
    bytes.toString('latin1', start, bytes.length - end).match(/[^\n]*\n|[^\n]+/g) ?? [];
  const [old, now] = [linesOf(before), linesOf(after)];
  const runs = diffArrays(old, now, { maxEditLength: MAX_EDITS }) ?? [
    { value: old, removed: true, added: false },
    { value: now, removed: false, added: true },
  ];
  const pieces: { at: number; length: number; text: string }[] = [];
  let at = start;
  for (const { value, added, removed } of runs) {
    const [text, last] = [value.join(''), pieces.at(-1)];
    if (added || removed) {
      const piece = last && last.at + last.length === at ? last : { at, length: 0, text: '' };
      if (piece !== last) pieces.push(piece);
      if (added) piece.length += text.length;
      else piece.text += text;
    }
    if (!removed) at += text.length;
  }
  return {
    bytes: Buffer.from(pieces.map(({ text }) => text).join(SEPARATOR), 'latin1'),
    gaps: pieces.map((piece) => [piece.at, piece.length]),
  };
}

export function earlierContent(now: Buffer, { bytes, gaps }: UndoCopy): Buffer {
  if (!gaps) return bytes;
  const pieces = bytes.toString('latin1').split(SEPARATOR);
  let done = 0;
  const parts = gaps.flatMap(([at, length], index) => {
    const unchanged = now.subarray(done, at);
    done = at + length;
    return [unchanged, Buffer.from(pieces[index] ?? '', 'latin1')];
  });
  return Buffer.concat([...parts, now.subarray(done)]);
}

/** Counts how many bytes the two share at the start and at the end, in whole lines unless the lines are very long. */
function sharedEnds(a: Buffer, b: Buffer): [start: number, end: number] {
  const most = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < most && a[start] === b[start]) start++;
  while (end < most - start && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  const isBoundary = (at: number, moved: number): boolean =>
    at === 0 ||
    at === a.length ||
    a[at - 1] === 0x0a ||
    (moved > WHOLE_BELOW_BYTES && ((a[at] ?? 0) & 0xc0) !== 0x80);
  for (let moved = 0; !isBoundary(start, moved); moved++) start--;
  for (let moved = 0; !isBoundary(a.length - end, moved); moved++) end--;
  return [start, end];
}
