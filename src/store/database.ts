import { existsSync, statSync } from 'node:fs';
import Database from 'better-sqlite3';
import { codeOf, Problem } from '../lib/errors.ts';
import { breakSeal, isDamage, isWhole, peek, seal, sealOf, watchForDamage } from './damage.ts';
import type { Db } from './db.ts';
import { Facts, factsCopyOf } from './facts.ts';
import initial from './migrations/001-initial.ts';
import screenshots from './migrations/002-screenshots.ts';
import routines from './migrations/003-routines.ts';
import jobs from './migrations/004-jobs.ts';
import pictures from './migrations/005-pictures.ts';
import threads from './migrations/006-threads.ts';
import { finishSalvage, salvage } from './salvage/salvage.ts';
import { keepUntrustedMarks } from './untrusted-marks.ts';

/** A database's `user_version` is the number of these that it has had. Only ever add to the end. */
const MIGRATIONS = [initial, screenshots, routines, jobs, pictures, threads];

/** A version beyond this is noise in the header, and not the work of a newer Jarvis. */
const HIGHEST_VERSION = 0xffff;

/** Opens the database. One that is damaged is salvaged, and one from a newer Jarvis is refused. */
export class DatabaseFile implements Disposable {
  readonly db: Db;
  /** Unless this is true when it is closed, the next start checks the whole file. */
  sound = false;
  /** It is called when a statement first meets damage. */
  onDamage: () => void = () => undefined;
  readonly #path: string;
  #metDamage = false;

  constructor(path: string) {
    this.#path = path;
    if (path !== ':memory:') salvageIfDamaged(path);
    this.db = open(path);
    watchForDamage(this.db, () => {
      if (this.#metDamage) return;
      this.#metDamage = true;
      this.onDamage();
    });
  }

  [Symbol.dispose](): void {
    this.db.close();
    if (this.sound && !this.#metDamage) seal(this.#path);
  }
}

const versionOf = (db: Db): number => Number(db.pragma('user_version', { simple: true }));
const isVersion = (version: number): boolean => version > 0 && version <= HIGHEST_VERSION;

function salvageIfDamaged(path: string): void {
  finishSalvage(path);
  if (!existsSync(path) || !isDamaged(path)) return;
  salvage(path, (db, found = 0) => {
    // The rows go into the tables that they came from, and are migrated afterwards like any others.
    const version = isVersion(found) ? found : MIGRATIONS.length;
    refuseNewer(path, version);
    migrate(db, 0, version);
  });
}

function isDamaged(path: string): boolean {
  // SQLite takes an empty file for a new database, and deletes its log.
  if (statSync(path).size === 0)
    return [sealOf(path), factsCopyOf(path), `${path}-wal`].some((file) => existsSync(file));
  try {
    return peek(path, (db) => {
      const version = versionOf(db);
      if (!isVersion(version)) return db.prepare('SELECT 1 FROM sqlite_schema').get() !== undefined;
      refuseNewer(path, version);
      return !breakSeal(path) && !isWhole(db);
    });
  } catch (error) {
    // A header or a schema that makes no sense can give a plain error, and a bad sector a failed read.
    if (isDamage(error) || /^SQLITE_(ERROR|IOERR_READ)$/.test(codeOf(error) ?? '')) return true;
    throw error;
  }
}

function refuseNewer(path: string, version: number): void {
  if (version > MIGRATIONS.length)
    throw new Problem(`${path} was written by a newer Jarvis. Upgrade Jarvis to open it.`);
}

function open(path: string): Db {
  const db = new Database(path);
  try {
    db.pragma('journal_mode = WAL');
    // A call must be on disk before it runs, or a power cut could hide that it did.
    db.pragma('synchronous = FULL');
    db.pragma('foreign_keys = ON');
    // What the user has Jarvis forget must not stay in the file's free pages.
    db.pragma('secure_delete = ON');
    migrate(db, versionOf(db), MIGRATIONS.length);
    keepUntrustedMarks(db);
    if (!db.memory) new Facts(db).restorePrivacy();
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}

function migrate(db: Db, from: number, to: number): void {
  MIGRATIONS.slice(from, to).forEach((sql, index) => {
    db.transaction(() => {
      db.exec(sql);
      db.pragma(`user_version = ${from + index + 1}`);
    })();
  });
}
