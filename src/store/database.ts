import Database from 'better-sqlite3';
import { codeOf, Problem } from '../system/errors.ts';
import initial from './migrations/001-initial.ts';
import screenshots from './migrations/002-screenshots.ts';
import routines from './migrations/003-routines.ts';

export type Db = Database.Database;

/** A database's `user_version` is the number of these that it has had. Only ever add to the end. */
const MIGRATIONS = [initial, screenshots, routines];

export function openDatabase(path: string): Db {
  const db = new Database(path);
  try {
    const version = Number(db.pragma('user_version', { simple: true }));
    if (version > MIGRATIONS.length) {
      throw new Problem(`${path} was written by a newer Jarvis. Upgrade Jarvis to open it.`);
    }
    db.pragma('journal_mode = WAL');
    // A call must be on disk before it runs, or a power cut could hide that it did.
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    // What the user has Jarvis forget must not stay in the file's free pages.
    db.pragma('secure_delete = ON');
    migrate(db, version);
    return db;
  } catch (error) {
    db.close();
    if (!/NOTADB|CORRUPT/.test(codeOf(error) ?? '')) throw error;
    const mend = 'Restore it from a backup, or move it aside to start with no conversations.';
    throw new Problem(`${path} is damaged. ${mend}`, undefined, { cause: error });
  }
}

function migrate(db: Db, from: number): void {
  MIGRATIONS.slice(from).forEach((sql, index) => {
    db.transaction(() => {
      db.exec(sql);
      db.pragma(`user_version = ${from + index + 1}`);
    })();
  });
}
