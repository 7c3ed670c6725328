import { closeSync, existsSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { codeOf } from '../../lib/errors.ts';

// The layout of both files is described at https://www.sqlite.org/fileformat2.html.
const MAGIC = 'SQLite format 3\0';
const LOG_MAGIC = 0x377f0682;
const LOG_HEADER_BYTES = 32;
const FRAME_HEADER_BYTES = 24;
/** Jarvis never sets another size, so this doesn't depend on a header that may be damaged. */
export const PAGE_BYTES = 4096;

/** Reads the pages of a database without SQLite, which gives up at the first damaged one. */
export class PageFile implements Disposable {
  readonly count: number;
  readonly #file: number;
  readonly #logged: Map<number, Buffer>;

  constructor(path: string) {
    const log = existsSync(`${path}-wal`) ? readFileSync(`${path}-wal`) : Buffer.of();
    const { pages, count } = committedIn(log);
    this.#logged = pages;
    this.#file = openSync(path, 'r');
    this.count = count ?? Math.ceil(fstatSync(this.#file).size / PAGE_BYTES);
  }

  /** Gives the `user_version`, if the header is there. */
  get version(): number | undefined {
    const first = this.page(1);
    return first.toString('latin1', 0, MAGIC.length) === MAGIC ? first.readInt32BE(60) : undefined;
  }

  /** Pages count from 1. Whatever is missing, or the disk can't read, comes as zeros. */
  page(number: number): Buffer {
    const logged = this.#logged.get(number);
    if (logged) return logged;
    const page = Buffer.alloc(PAGE_BYTES);
    try {
      if (number >= 1) readSync(this.#file, page, 0, PAGE_BYTES, (number - 1) * PAGE_BYTES);
    } catch (error) {
      if (codeOf(error) !== 'EIO') throw error;
    }
    return page;
  }

  /** Lists the pages that are no longer in use. Rows on them were deleted, and must not come back. */
  freePages(): Set<number> {
    const free = new Set<number>();
    let trunk = this.version === undefined ? 0 : this.page(1).readUInt32BE(32);
    while (trunk > 1 && !free.has(trunk)) {
      const page = this.page(trunk);
      const leaves = page.readUInt32BE(4);
      if (page.readUInt32BE(0) > this.count || 8 + 4 * leaves > PAGE_BYTES) break;
      free.add(trunk);
      for (let at = 0; at < leaves; at++) free.add(page.readUInt32BE(8 + 4 * at));
      trunk = page.readUInt32BE(0);
    }
    return free;
  }

  [Symbol.dispose](): void {
    closeSync(this.#file);
  }
}

/** Gives the pages that a write-ahead log holds as of its last whole commit, and the size of the database then. */
function committedIn(log: Buffer): { pages: Map<number, Buffer>; count?: number } {
  const pages = new Map<number, Buffer>();
  if (log.length < LOG_HEADER_BYTES || (log.readUInt32BE(0) & ~1) !== LOG_MAGIC) return { pages };
  const isBigEndian = (log.readUInt32BE(0) & 1) === 1;
  const word = (at: number): number => (isBigEndian ? log.readUInt32BE(at) : log.readUInt32LE(at));
  let [first, second] = [0, 0];
  const addToChecksum = (from: number, length: number): void => {
    for (let at = from; at < from + length; at += 8) {
      first = (first + word(at) + second) >>> 0;
      second = (second + word(at + 4) + first) >>> 0;
    }
  };
  addToChecksum(0, LOG_HEADER_BYTES - 8);

  const frameBytes = FRAME_HEADER_BYTES + PAGE_BYTES;
  const pending: [number, Buffer][] = [];
  let count: number | undefined;
  for (let at = LOG_HEADER_BYTES; at + frameBytes <= log.length; at += frameBytes) {
    addToChecksum(at, 8);
    addToChecksum(at + FRAME_HEADER_BYTES, PAGE_BYTES);
    if (first !== log.readUInt32BE(at + 16) || second !== log.readUInt32BE(at + 20)) break;
    pending.push([log.readUInt32BE(at), log.subarray(at + FRAME_HEADER_BYTES, at + frameBytes)]);
    if (log.readUInt32BE(at + 4) === 0) continue;
    count = log.readUInt32BE(at + 4);
    for (const [number, page] of pending.splice(0)) pages.set(number, page);
  }
  return { pages, count };
}
