import type Database from 'better-sqlite3';
import { attempt, codeOf } from '../../lib/errors.ts';
import { Entry } from '../timer-entries.ts';
import { JSON_COLUMNS } from '../damage.ts';
import type { PageFile } from './page-file.ts';
import { RowReader, type Row, type Value } from './row-reader.ts';

interface Column {
  name: string;
  type: string;
  pk: number;
}

interface Table {
  name: string;
  /** The table starts at this page in a new database, and most often did in the damaged one too. */
  usualRoot: number;
  /** Gives whether the row is one of this table's, and was stored. */
  take: (row: Row) => boolean;
}

const KINDS: Record<string, string> = { INTEGER: 'bigint', TEXT: 'string', BLOB: 'object' };

/** Copies every readable row into an empty database. Gives the tables that may have lost some. */
export function copyRows(file: PageFile, into: Database.Database): Set<string> {
  const reader = new RowReader(file);
  const roots = new Map<Value | undefined, number>();
  for (const row of reader.under(1))
    if (row?.values[0] === 'table') roots.set(row.values[1], Number(row.values[3]));

  const tables = tablesOf(into);
  const incomplete = new Set<string>();
  const place = (row: Row | undefined): void => {
    const table = row && tables.find(({ take }) => take(row));
    if (table && roots.has(table.name)) incomplete.add(table.name);
  };
  for (const { name, usualRoot, take } of tables) {
    for (const row of reader.under(roots.get(name) ?? usualRoot)) {
      if (row && take(row)) continue;
      incomplete.add(name);
      if (!roots.has(name)) place(row);
    }
  }
  // A counter only ever rises, so that the number of a deleted message is never used again.
  const raise = into.prepare('UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?');
  const begin = into.prepare('INSERT INTO sqlite_sequence (seq, name) VALUES (?, ?)');
  for (const row of reader.strays()) {
    const [name, seq, ...more] = row?.values ?? [];
    const isCounter =
      typeof seq === 'bigint' && more.length === 0 && tables.some((table) => table.name === name);
    if (!isCounter) place(row);
    else if (raise.run(seq, name).changes === 0) begin.run(seq, name);
  }
  return incomplete;
}

function tablesOf(db: Database.Database): Table[] {
  const sql = `SELECT name, rootpage AS usualRoot FROM sqlite_schema
    WHERE type = 'table' AND name NOT LIKE 'sqlite_%' ORDER BY rootpage`;
  return db
    .prepare<[], Omit<Table, 'take'>>(sql)
    .all()
    .map((table) => ({ ...table, take: takerFor(db, table.name) }));
}

function takerFor(db: Database.Database, table: string): Table['take'] {
  const columns = db.pragma(`table_info(${table})`) as Column[];
  const keys = columns.filter(({ pk }) => pk > 0);
  // SQLite stores such a key as the row's id, and a null in its place.
  const idColumn = keys.length === 1 ? keys.find(({ type }) => type === 'INTEGER') : undefined;
  const fits = (value: Value, column: Column | undefined): boolean => {
    if (!column || column === idColumn) return column !== undefined && value === null;
    if (value === null) return true;
    if (typeof value !== (KINDS[column.type] ?? typeof value)) return false;
    return typeof value !== 'string' || isReadable(table, column.name, value);
  };
  return ({ rowid, values }) => {
    if (values.length === 0 || !values.every((value, at) => fits(value, columns[at]))) return false;
    // A row that is older than a column has no value for it, and gets the default.
    const names = columns
      .slice(0, values.length)
      .flatMap((column) => (column === idColumn ? [] : `"${column.name}"`));
    const given = values.filter((_, at) => columns[at] !== idColumn);
    const sql = `INSERT INTO "${table}" (${['rowid', ...names].join()}) VALUES (?${', ?'.repeat(names.length)})`;
    try {
      db.prepare(sql).run(BigInt(rowid), ...given);
      return true;
    } catch (error) {
      if (/^SQLITE_(CONSTRAINT|MISMATCH|ERROR)/.test(codeOf(error) ?? '')) return false;
      throw error;
    }
  };
}

/** It also tells a timer's row from a fact's, which have the same shape. */
function isReadable(table: string, column: string, text: string): boolean {
  if (table === 'facts')
    return column === 'name' ? /^[a-z][\w :-]*$/i.test(text) : !text.includes('\0');
  if (!JSON_COLUMNS[table]?.includes(column)) return true;
  const json = attempt((): unknown => JSON.parse(text));
  return table === 'timers' ? Entry.safeParse(json).success : json !== undefined;
}
