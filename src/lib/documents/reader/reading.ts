import { Problem } from '../../errors.ts';
import { readStart } from '../../files/read-start.ts';
import { formatSize } from '../../text/text.ts';
import { LIMITS } from '../limits.ts';
import { nameOfSource, type Ocr, type Part, type Source } from '../requests.ts';

/** Holds a file that is being read, and what its format's reader finds out on the way. */
export interface Reading {
  name: string;
  bytes: Buffer;
  part: Part;
  ocr?: Ocr;
  /** Says which pages or sheets there are. */
  contents?: string;
  /** Names the fields of `part` that this format takes. */
  takes: (keyof Part)[];
  notes: Set<string>;
  /** These pages are scans, and were not read. */
  unreadScans: number[];
  /** It has only pictures, and not all of them were read. */
  hasUnreadPictures?: boolean;
  /** A search needs the number of each row of a sheet, and no slow work that adds no words. */
  isForSearch?: boolean;
}

/** A format gives its Markdown bit by bit, so that no more of a long file is parsed than is asked for. */
export type Markdown = AsyncGenerator<string>;

export async function load(source: Source, part: Part = {}, ocr?: Ocr): Promise<Reading> {
  const name = nameOfSource(source);
  const size = 'path' in source ? (await readStart(source.path, 0)).size : source.bytes.length;
  checkSize(name, size, LIMITS.fileBytes);
  const bytes =
    'path' in source
      ? (await readStart(source.path, LIMITS.fileBytes)).bytes
      : Buffer.from(source.bytes);
  return { name, bytes, part, ocr, takes: [], notes: new Set(), unreadScans: [] };
}

export function checkSize(name: string, size: number, limit: number): void {
  if (size > limit)
    throw new Problem(`${name} is ${formatSize(size)}, over the limit of ${formatSize(limit)}.`);
}

export function damaged(name: string, cause: string): Problem {
  return new Problem(`${name} is damaged: ${cause}. Get another copy, or save it again.`);
}

export function locked(name: string): Problem {
  return new Problem(`${name} is locked with a password. Save a copy without one.`);
}
