import { randomBytes } from 'node:crypto';
import { rmSync, statfsSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, codeOf } from '../lib/errors.ts';

const RESERVE_BYTES = 4 << 20;
/** With less than this free, a start or a turn may not fit. */
const WORKING_BYTES = 1 << 20;

/** SQLite has several names for a disk that is full or over its quota. */
export const isLackOfSpace = (error: unknown): boolean =>
  /^(ENOSPC|EDQUOT|SQLITE_FULL|SQLITE_IOERR_(SHMSIZE|WRITE))$/.test(codeOf(error) ?? '') ||
  (error instanceof Error && isLackOfSpace(error.cause));

/** Holds back space in the data folder, so that Jarvis can still delete a file on a full disk. */
export class Reserve {
  readonly #folder: string;
  readonly #path: string;

  constructor(dataFolder: string) {
    this.#folder = dataFolder;
    this.#path = join(dataFolder, 'assistant.reserve');
  }

  get diskIsFull(): boolean {
    return this.#freeBytes() < WORKING_BYTES;
  }

  /** Tells whether the disk has no more room than the reserve gave it. */
  get isSpent(): boolean {
    return this.#heldBytes() + this.#freeBytes() < RESERVE_BYTES + WORKING_BYTES;
  }

  /** Gives whether that freed any space. It never throws. */
  release(): boolean {
    const held = this.#heldBytes() > 0;
    attempt(() => {
      rmSync(this.#path, { force: true });
    });
    return held && this.#heldBytes() === 0;
  }

  /** Takes the space back, if that leaves room to work in. It never throws. */
  refill(): void {
    if (this.#heldBytes() >= RESERVE_BYTES) return;
    if (this.#freeBytes() < RESERVE_BYTES + 2 * WORKING_BYTES) return;
    try {
      // Zeros would take no space on a file system that compresses.
      writeFileSync(this.#path, randomBytes(RESERVE_BYTES), { mode: 0o600 });
    } catch {
      this.release();
    }
  }

  /** Does the work, and if that fails for lack of space, does it once more with the reserve released. */
  spendOn<T>(work: () => T): T {
    try {
      return work();
    } catch (error) {
      if (isLackOfSpace(error) && this.release()) return work();
      throw error;
    }
  }

  async spendOnAsync<T>(work: () => Promise<T>): Promise<T> {
    try {
      return await work();
    } catch (error) {
      if (isLackOfSpace(error) && this.release()) return work();
      throw error;
    }
  }

  #heldBytes(): number {
    return attempt(() => statSync(this.#path).size) ?? 0;
  }

  #freeBytes(): number {
    const disk = attempt(() => statfsSync(this.#folder));
    // Some network file systems give no size at all.
    return disk && disk.blocks > 0 ? disk.bavail * disk.bsize : Infinity;
  }
}
