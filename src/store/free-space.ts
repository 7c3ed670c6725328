import type { Db } from './db.ts';

/** New rows soon fill a smaller share of free pages, so rewriting the file for it would gain nothing. */
const WORTH_SHRINKING = 0.1;

/**
 * Gives the space of deleted rows back to the disk. That rewrites all that is kept, in one step that a crash can't
 * leave half done. So it gives false, and leaves the file as it is, if more than `maxKeptBytes` are kept.
 */
export function shrink(db: Db, maxKeptBytes: number): boolean {
  const read = (pragma: string): number => Number(db.pragma(pragma, { simple: true }));
  const [all, free] = [read('page_count'), read('freelist_count')];
  const isWorthIt = free > all * WORTH_SHRINKING;
  const isQuick = (all - free) * read('page_size') <= maxKeptBytes;
  if (isWorthIt && isQuick) db.exec('VACUUM');
  // The write-ahead log still holds whatever was deleted.
  db.pragma('wal_checkpoint(TRUNCATE)');
  return isQuick || !isWorthIt;
}
