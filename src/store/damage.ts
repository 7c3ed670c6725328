import { existsSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import Database from 'better-sqlite3';
import { attempt, codeOf } from '../lib/errors.ts';
import { stampAt } from '../lib/files/file-stamp.ts';

/** Lists the files of one database. */
export const filesOf = (path: string): string[] => [path, `${path}-wal`, `${path}-shm`];

/** These columns hold JSON. SQLite's own check doesn't look inside a value, so it misses damage in a long one. */
export const JSON_COLUMNS: Record<string, string[]> = {
  conversations: ['system', 'tools'],
  messages: ['body'],
  turn_records: ['record'],
  changes: ['change'],
  timers: ['entry'],
};

export const isDamage = (error: unknown): boolean => /NOTADB|CORRUPT/.test(codeOf(error) ?? '');

export const sealOf = (path: string): string => `${path}.sound`;

/** Checking takes as long as the history is, so a file that is still as Jarvis closed it is spared that. */
export function seal(path: string): void {
  attempt(() => {
    writeFileSync(sealOf(path), stampAt(path) ?? '', { mode: 0o600 });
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

/** This is slow, because it reads the whole file. */
export function isWhole(db: Database.Database): boolean {
  const holdsJson = (table: string, column: string): boolean =>
    !db.prepare('SELECT 1 FROM pragma_table_info(?) WHERE name = ?').get(table, column) ||
    !db.prepare(`SELECT 1 FROM ${table} WHERE NOT json_valid(${column})`).get();
  return (
    Object.entries(JSON_COLUMNS).every(([table, columns]) =>
      columns.every((column) => holdsJson(table, column)),
    ) && db.pragma('integrity_check(1)', { simple: true }) === 'ok'
  );
}

/** Reports damage that any statement meets, since its caller may well carry on without a word. */
export function watchForDamage(db: Database.Database, report: () => void): void {
  const watched =
    <Args extends unknown[], Result>(work: (...args: Args) => Result) =>
    (...args: Args): Result => {
      try {
        return work(...args);
      } catch (error) {
        if (isDamage(error) || (error instanceof Error && error.message === 'malformed JSON'))
          report();
        throw error;
      }
    };
  const prepareUnwatched = db.prepare.bind(db);
  const prepare = watched((sql: string) => prepareUnwatched(sql));
  Object.assign(db, {
    exec: watched(db.exec.bind(db)),
    prepare(sql: string) {
      const statement = prepare(sql);
      return Object.assign(statement, {
        run: watched(statement.run.bind(statement)),
        get: watched(statement.get.bind(statement)),
        all: watched(statement.all.bind(statement)),
      });
    },
  });
}
