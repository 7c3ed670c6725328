import { closeSync, openSync, writeSync } from 'node:fs';
import Database from 'better-sqlite3';

/** The pages of a table or an index that are of one type: leaf, internal or overflow. */
export function pagesOf(path, name, type) {
  const db = new Database(path);
  const sql = 'SELECT pageno, ncell FROM dbstat WHERE name = ? AND pagetype = ?';
  const pages = db.prepare(sql).all(name, type);
  db.close();
  return pages;
}

export function overwrite(path, position, bytes) {
  const file = openSync(path, 'r+');
  writeSync(file, bytes, 0, bytes.length, position);
  closeSync(file);
}

export const zeroPage = (path, page) => overwrite(path, (page - 1) * 4096, Buffer.alloc(4096));
