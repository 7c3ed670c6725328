import { existsSync } from 'node:fs';
import Database from 'better-sqlite3';
import { Problem } from '../system/errors.ts';
import { breakSeal, isDamage, peek, rescueTimers, seal, setAside } from './damage.ts';
import initial from './migrations/001-initial.ts';
import screenshots from './migrations/002-screenshots.ts';
import routines from './migrations/003-routines.ts';

export type Db = Database.Database;

/** A database's `user_version` is the number of these that it has had. Only ever add to the end. */
const MIGRATIONS = [initial, screenshots, routines];

/** The database. One that is damaged is set aside, and one from a newer Jarvis is refused. */
export class DatabaseFile implements Disposable {
  readonly db: Db;
  /** Where the damaged one went, if there was one. */
  readonly setAside: string | undefined;
  /** Unless this is true when it is closed, the next start checks the whole file. */
  sound = false;
  readonly #path: string;

  constructor(path: string) {
    this.#path = path;
    if (existsSync(path) && isDamaged(path)) this.setAside = setAside(path);
    this.db = open(path);
    if (this.setAside) rescueTimers(this.setAside, this.db);
  }

  [Symbol.dispose](): void {
    this.db.close();
    if (this.sound) seal(this.#path);
  }
}

const versionOf = (db: Db): number => Number(db.pragma('user_version', { simple: true }));

function isDamaged(path: string): boolean {
  try {
    return peek(path, (db) => {
      refuseNewer(db);
      return !breakSeal(path) && db.pragma('quick_check(1)', { simple: true }) !== 'ok';
    });
  } catch (error) {
    if (error instanceof Problem) throw error;
    // Any other fault, such as a full disk, is met again when it is opened.
    return isDamage(error);
  }
}

function refuseNewer(db: Db): void {
  if (versionOf(db) > MIGRATIONS.length)
    throw new Problem(`${db.name} was written by a newer Jarvis. Upgrade Jarvis to open it.`);
}

function open(path: string): Db {
  const db = new Database(path);
  try {
    refuseNewer(db);
    db.pragma('journal_mode = WAL');
    // A call must be on disk before it runs, or a power cut could hide that it did.
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    // What the user has Jarvis forget must not stay in the file's free pages.
    db.pragma('secure_delete = ON');
    migrate(db, versionOf(db));
    return db;
  } catch (error) {
    db.close();
    throw error;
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
