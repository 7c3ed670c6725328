import Database from 'better-sqlite3';
import { codeOf } from '../errors.ts';

/**
 * Takes an exclusive lock, or gives `undefined` when another process has it. Node has no `flock`,
 * so this uses SQLite's lock, which the kernel releases however its holder ends.
 */
export function tryLock(path: string): Disposable | undefined {
  const db = new Database(path, { timeout: 0 });
  try {
    db.pragma('journal_mode = MEMORY');
    db.exec('BEGIN EXCLUSIVE');
    return { [Symbol.dispose]: () => db.close() };
  } catch (error) {
    db.close();
    if (codeOf(error) === 'SQLITE_BUSY') return undefined;
    throw error;
  }
}
