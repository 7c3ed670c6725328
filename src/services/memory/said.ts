// Finds past messages for the search box of the conversations, where a word is often typed only in part.
import type Database from 'better-sqlite3';
import { indexForm } from './unspaced.ts';

export interface Said {
  message: number;
  /** This is the piece of the message that matched. */
  text: string;
}

const MAX_WORDS = 12;

export function wordsOfQuery(query: string): string[] {
  return query.normalize().toLowerCase().split(/\s+/).filter(Boolean).slice(0, MAX_WORDS);
}

/**
 * Gives the pieces that have every word, the newest first. First come those with the words' beginnings, in any letter
 * case and with or without accents. Only a reader that wants more waits for the scan that looks inside words.
 */
export function* saidWith(db: Database.Database, words: string[]): Generator<Said> {
  // The index drops signs, so "c++" would match every word that starts with a "c".
  if (words.every((word) => /^[\p{L}\p{N}\p{M}]+$/u.test(word)))
    yield* db
      .prepare<[string], Said>(
        `SELECT message, entries.text FROM words JOIN entries ON id = words.rowid
          WHERE words MATCH ? AND message IS NOT NULL ORDER BY words.rowid DESC`,
      )
      .iterate(words.map((word) => `"${indexForm(word)}" *`).join(' '));
  const holdsAll = words.map(() => "text LIKE ? ESCAPE '\\'").join(' AND ');
  yield* db
    .prepare<string[], Said>(
      `SELECT message, text FROM entries WHERE ${holdsAll} AND message IS NOT NULL ORDER BY id DESC`,
    )
    .iterate(...words.map((word) => `%${word.replace(/[\\%_]/g, '\\$&')}%`));
}
