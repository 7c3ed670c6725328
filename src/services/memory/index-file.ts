// Opens the file of the search index, and creates or upgrades its tables.
import { rmSync } from 'node:fs';
import Database from 'better-sqlite3';
import { codeOf } from '../../lib/errors.ts';
import { filesOf, isDamage } from '../../store/damage.ts';
import { hasUnspaced, indexForm } from './unspaced.ts';

/** The whole index is derived, so an unknown version or a damaged file is simply built again. */
const VERSION = 3;
/** An entry has `spaced` where its words are indexed in another form than its text. Removing them takes that very form. */
const WORDS = `
  CREATE VIRTUAL TABLE words USING fts5 (text, content = '', tokenize = 'porter unicode61 remove_diacritics 2');
  INSERT INTO words (words, rank) VALUES ('secure-delete', 1);
  CREATE TRIGGER added AFTER INSERT ON entries BEGIN
    INSERT INTO words (rowid, text) VALUES (new.id, coalesce(new.spaced, new.text));
  END;
  CREATE TRIGGER removed AFTER DELETE ON entries BEGIN
    INSERT INTO words (words, rowid, text) VALUES ('delete', old.id, coalesce(old.spaced, old.text));
  END;`;
const SCHEMA = `
  CREATE TABLE entries (
    id INTEGER PRIMARY KEY AUTOINCREMENT, source TEXT NOT NULL, text TEXT NOT NULL,
    untrusted INTEGER NOT NULL, message INTEGER, day TEXT, signs BLOB,
    at INTEGER NOT NULL, place INTEGER NOT NULL, digest INTEGER NOT NULL, spaced TEXT
  );
  CREATE INDEX by_digest ON entries (digest);
  CREATE TABLE topics (
    topic TEXT NOT NULL, said INTEGER NOT NULL, id INTEGER NOT NULL REFERENCES entries ON DELETE CASCADE,
    PRIMARY KEY (topic, said, id)
  ) WITHOUT ROWID;
  CREATE INDEX topics_by_entry ON topics (id);
  CREATE INDEX by_source ON entries (source);
  CREATE INDEX unembedded ON entries (id) WHERE signs IS NULL;
  CREATE TABLE vectors (id INTEGER PRIMARY KEY REFERENCES entries ON DELETE CASCADE, vector BLOB NOT NULL);
  CREATE TABLE stamps (name TEXT PRIMARY KEY, stamp TEXT NOT NULL);
  ${WORDS}
  PRAGMA user_version = ${VERSION};`;
/** Version 2 lacks only `spaced`. Its vectors are kept, since making them again could take hours. */
const FROM_VERSION_2 = `
  DROP TRIGGER added;
  DROP TRIGGER removed;
  DROP TABLE words;
  ALTER TABLE entries ADD COLUMN spaced TEXT;
  UPDATE entries SET spaced = spaced_of(text) WHERE spaced_of(text) IS NOT NULL;
  ${WORDS}
  INSERT INTO words (rowid, text) SELECT id, coalesce(spaced, text) FROM entries;
  PRAGMA user_version = ${VERSION};`;

export const spacedOf = (text: string): string | null =>
  hasUnspaced(text) ? indexForm(text) : null;

export function openIndex(path: string): Database.Database {
  try {
    return open(path);
  } catch (error) {
    if (!isDamage(error) && codeOf(error) !== 'STALE') throw error;
    return openEmptyIndex(path);
  }
}

export function openEmptyIndex(path: string): Database.Database {
  for (const file of filesOf(path)) rmSync(file, { force: true });
  return open(path);
}

function open(path: string): Database.Database {
  const db = new Database(path);
  try {
    const version = db.pragma('user_version', { simple: true });
    if (version !== 0 && version !== 2 && version !== VERSION)
      throw Object.assign(new Error('Another version'), { code: 'STALE' });
    for (const pragma of [
      'journal_mode = WAL',
      'synchronous = NORMAL',
      'foreign_keys = ON',
      'secure_delete = ON',
    ])
      db.pragma(pragma);
    if (version === 0) db.transaction(() => db.exec(SCHEMA))();
    if (version === 2) {
      db.function('spaced_of', spacedOf);
      db.transaction(() => db.exec(FROM_VERSION_2))();
    }
    return db;
  } catch (error) {
    db.close();
    throw error;
  }
}
