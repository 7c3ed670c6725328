import { existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { attempt, codeOf } from '../system/errors.ts';
import { stampAt } from '../system/file-stamp.ts';
import { Entry } from '../time/entries.ts';

/** The files of one database. */
export const filesOf = (path: string): string[] => [path, `${path}-wal`, `${path}-shm`];

export const isDamage = (error: unknown): boolean => /NOTADB|CORRUPT/.test(codeOf(error) ?? '');

const sealOf = (path: string): string => `${path}.sound`;

/** Checking takes as long as the history is, so a file that is still as Jarvis closed it is spared that. */
export function seal(path: string): void {
  attempt(() => {
    writeFileSync(sealOf(path), stampAt(path) ?? '');
  });
}

/** Gives whether the seal was whole. */
export function breakSeal(path: string): boolean {
  const sealed = attempt(() => readFileSync(sealOf(path), 'utf8'));
  rmSync(sealOf(path), { force: true });
  return sealed !== undefined && sealed === stampAt(path);
}

/** Reads without changing a byte, where closing an ordinary connection would merge a log that a crash left. */
export function peek<T>(path: string, read: (db: Database.Database) => T): T {
  const db = new Database(path, { readonly: existsSync(`${path}-wal`), fileMustExist: true });
  try {
    return read(db);
  } finally {
    db.close();
  }
}

/** Gives the new name. The log goes first, so that a crash here can't leave it beside a new database. */
export function setAside(path: string): string {
  const stem = `${path}.damaged-${new Date().toISOString().replace(/[-:.Z]/g, '')}`;
  for (const file of filesOf(path).reverse().filter(existsSync))
    renameSync(file, stem + file.slice(path.length));
  return stem;
}

/** Those that can still be read, since a lost reminder would be missed without a word. */
export function rescueTimers(path: string, into: Database.Database): void {
  const rows = attempt(() =>
    peek(path, (db) => db.prepare<[], string>('SELECT entry FROM timers').pluck().all()),
  );
  const insert = into.prepare('INSERT INTO timers (id, entry) VALUES (?, ?)');
  for (const json of rows ?? []) attempt(() => insert.run(Entry.parse(JSON.parse(json)).id, json));
}
