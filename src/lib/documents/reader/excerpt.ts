import { Problem } from '../../errors.ts';
import { safeStart } from '../../text/safe-cuts.ts';
import type { Excerpt, WholeText } from '../requests.ts';
import { NEEDS_TESSERACT } from './ocr.ts';
import { sayPages } from './pages.ts';
import type { Progress } from './progress.ts';

/** A cut moves back at most this far to keep a line or a secret whole, and looks as far ahead for a secret's end. */
const REACH = 8000;
const PIECE_LENGTH = 100_000;

export async function excerptOf(
  progress: Progress,
  offset: number,
  length: number,
): Promise<Excerpt> {
  const text = await progress.textUpTo(offset + length + REACH);
  const { reading } = progress;
  const { name, part, unreadScans } = reading;
  const notes = new Set(reading.notes);
  if (unreadScans.length > 0) {
    if (text === '' && !reading.ocr)
      throw new Problem(`${name} has no text. It is probably a scan. ${NEEDS_TESSERACT}`);
    const next = reading.ocr ? 'Ask for them with pages.' : NEEDS_TESSERACT;
    notes.add(
      `These pages are scans or empty, and were not read: ${sayPages(unreadScans)}. ${next}`,
    );
  } else if (text === '') notes.add('There is no text in it.');
  if (offset > 0 && offset >= text.length)
    notes.add(`The text ends before that offset, after ${text.length} characters.`);
  for (const field of ['pages', 'sheet', 'range'] as const)
    if (part[field] && !reading.takes.includes(field))
      notes.add(`"${field}" doesn't apply to this kind of file, and was ignored.`);
  const start = cutNear(text, offset, 0);
  // The length is counted in bytes, which is nearer to what a model pays for Chinese or Russian.
  const { read } = new TextEncoder().encodeInto(
    text.slice(start, start + length),
    new Uint8Array(length),
  );
  const end = cutNear(text, Math.max(start + read, offset + 1), Math.max(offset, start + read / 2));
  return {
    text: text.slice(start, end).toWellFormed(),
    next: end < text.length ? end : undefined,
    contents: reading.contents,
    notes: [...notes],
  };
}

export async function wholeTextOf(progress: Progress, length: number): Promise<WholeText> {
  const { maskSecrets } = await import('../../secrets/secret-shapes.ts');
  const read = await progress.textUpTo(length + REACH);
  await progress.close();
  const text = await maskSecrets(read.slice(0, cutNear(read, length, 0)));
  const pieces: string[] = [];
  for (let start = 0; start < text.length;) {
    const end = cutNear(text, start + PIECE_LENGTH, start);
    pieces.push(text.slice(start, end));
    start = end;
  }
  return {
    pieces,
    isCut: read.length > length,
    hasUnreadScans: progress.reading.unreadScans.length > 0 || !!progress.reading.hasUnreadPictures,
  };
}

/** Gives the last place after `floor` and up to `wanted` at which a cut splits no secret, since half a key has no shape. */
function cutNear(text: string, wanted: number, floor: number): number {
  if (wanted >= text.length) return text.length;
  const from = Math.ceil(Math.max(floor, wanted - REACH));
  if (from >= wanted) return wanted;
  const kept = safeStart(text.slice(from, wanted + REACH), wanted - from).length;
  return kept > 0 ? from + kept : from === 0 ? 0 : wanted;
}
