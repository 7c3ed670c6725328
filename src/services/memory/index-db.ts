import { hash } from 'node:crypto';
import type Database from 'better-sqlite3';
import { shrink } from '../../store/free-space.ts';
import { openEmptyIndex, openIndex, spacedOf } from './index-file.ts';
import { saidWith, type Said } from './said.ts';
import { CHANGED, topicsOf } from './topics.ts';
import { indexForm } from './unspaced.ts';
import { cosine, signsOf, SignTable } from './vectors.ts';

/** Instant commands have this source. They aren't memories, and are indexed only so that a conversation can be found by its words. */
export const COMMAND = '/command';

export interface Entry {
  /** This is a file in the workspace, or "user", "assistant" or `COMMAND` for something said. */
  source: string;
  text: string;
  untrusted: boolean;
  /** Only something that was said has a message and a day. */
  message?: number | null;
  day?: string | null;
  /** This is when it was said or written down. Zero means that this isn't known. */
  at?: number;
}

export interface Found extends Entry {
  id: number;
  at: number;
  /** A note has this place in its file. */
  place: number;
  /** This is the similarity to the query, where both have a vector. */
  similarity?: number;
  /** It has this share of the query's words in scripts without spaces. */
  unspacedShare?: number;
}

const CANDIDATES = 400;
const COMMON = 2000;
const SIGNS_AT_ONCE = 5000;
const PRUNED_AT_ONCE = 25;

type Row = Omit<Found, 'untrusted'> & { untrusted: number; vector: Buffer | null };

/** Stands for a text where its words mustn't be kept, and outlasts a rebuilding of the index. */
export const digestOf = (text: string): number => hash('sha256', text, 'buffer').readUIntBE(0, 6);

/** Holds the search index over notes and past conversations: words in FTS5, and meanings as vectors. */
export class IndexDb implements Disposable {
  readonly #path: string;
  #db: Database.Database;
  readonly #statements = new Map<string, Database.Statement>();
  #signs = new SignTable();
  /** The signs of the entries up to this one are in memory. */
  #loaded = 0;

  constructor(path: string) {
    this.#path = path;
    this.#db = openIndex(path);
  }

  reset(): void {
    this.#db.close();
    this.#statements.clear();
    this.#db = openEmptyIndex(this.#path);
    this.#unloadSigns();
  }

  /** Gives what each file, the conversations and the embedder were like when they were last indexed. */
  stamps(): Map<string, string> {
    return new Map(
      this.#db.prepare<[], [string, string]>('SELECT name, stamp FROM stamps').raw().all(),
    );
  }

  stampOf(name: string): string | undefined {
    return this.#db
      .prepare<[string], string>('SELECT stamp FROM stamps WHERE name = ?')
      .pluck()
      .get(name);
  }

  /** Replaces a file's entries. Those that stay the same keep their vectors. With no stamp, the file is gone. */
  setFile(source: string, stamp: string | undefined, entries: Entry[]): void {
    const keyOf = ({ text, untrusted }: { text: string; untrusted: boolean | number }): string =>
      `${Number(untrusted)}${text}`;
    const wanted = new Map(entries.map((entry, place) => [keyOf(entry), { ...entry, place }]));
    const remove = this.#db.prepare('DELETE FROM entries WHERE id = ?');
    const move = this.#db.prepare('UPDATE entries SET place = ? WHERE id = ?');
    this.#stamped(source, stamp, () => {
      for (const row of this.#db
        .prepare<[string], Row>('SELECT id, text, untrusted, place FROM entries WHERE source = ?')
        .all(source)) {
        const place = wanted.get(keyOf(row))?.place;
        wanted.delete(keyOf(row));
        if (place === undefined) remove.run(row.id);
        else if (place !== row.place) move.run(place, row.id);
      }
      this.#insert([...wanted.values()]);
    });
  }

  add(name: string, stamp: string, entries: Entry[]): void {
    this.#stamped(name, stamp, () => {
      this.#insert(entries);
    });
  }

  /** Drops what was said in messages that `keep` doesn't pick, and leaves no trace of it in the file. */
  prune(keep: (message: number) => boolean): void {
    const rows = this.#db
      .prepare<[], number>('SELECT DISTINCT message FROM entries WHERE message IS NOT NULL')
      .pluck()
      .all();
    const gone = JSON.stringify(rows.filter((message) => !keep(message)));
    this.#db
      .prepare('DELETE FROM entries WHERE message IN (SELECT value FROM json_each(?))')
      .run(gone);
    this.#db.pragma('wal_checkpoint(TRUNCATE)');
  }

  /** Does the same as `prune` for what was said before a time, in short steps. */
  *pruneBefore(time: number, keep: (message: number) => boolean): Generator<void> {
    const next = 'SELECT id FROM entries WHERE id > ? ORDER BY id LIMIT ?';
    const old = 'SELECT id, message FROM entries WHERE id > ? AND id <= ? AND at < ? AND message';
    const remove = 'DELETE FROM entries WHERE id IN (SELECT value FROM json_each(?))';
    for (let done = 0, last; (last = this.#ids(next, done, PRUNED_AT_ONCE).at(-1)); done = last) {
      const gone = this.#prepared<{ id: number; message: number }>(old)
        .all(done, last, time)
        .flatMap(({ id, message }) => (keep(message) ? [] : id));
      if (gone.length > 0) this.#prepared(remove).run(JSON.stringify(gone));
      yield;
    }
  }

  shrink(maxKeptBytes: number): boolean {
    return shrink(this.#db, maxKeptBytes);
  }

  dropVectors(name: string, stamp: string): void {
    this.#stamped(name, stamp, () =>
      this.#db.exec('DELETE FROM vectors; UPDATE entries SET signs = NULL'),
    );
    this.#unloadSigns();
  }

  /** The newest come first. */
  unembedded(count: number): { id: number; text: string }[] {
    return this.#db
      .prepare<[number], Row>(
        `SELECT id, text FROM entries WHERE signs IS NULL AND source <> '${COMMAND}' ORDER BY id DESC LIMIT ?`,
      )
      .all(count);
  }

  /** The text is compared, since an index that was built again meanwhile gives its ids to others. */
  setVectors(vectors: { id: number; text: string; vector: Int8Array }[]): void {
    const mark = this.#db.prepare(
      'UPDATE entries SET signs = ? WHERE id = ? AND text = ? AND signs IS NULL',
    );
    const store = this.#db.prepare('INSERT INTO vectors (id, vector) VALUES (?, ?)');
    this.#db.transaction(() => {
      for (const { id, text, vector } of vectors) {
        const signs = signsOf(vector);
        if (mark.run(signs, id, text).changes === 0) continue;
        store.run(id, new Uint8Array(vector.buffer));
        if (id <= this.#loaded) this.#signs.add([id], signs);
      }
    })();
  }

  /** Tells whether there is a note, or anything that was said before this message. */
  holdsMoreThan(message: number): boolean {
    return (
      this.#db
        .prepare('SELECT 1 FROM entries WHERE message IS NULL OR (message < ? AND source <> ?)')
        .get(message, COMMAND) !== undefined
    );
  }

  /**
   * Gives the ids of entries with any of the words, best first. Ranking takes time for each entry that matches, so a
   * word that is in thousands counts only when no other is found, and then only among the newest.
   */
  byWords(words: string[], count: number): number[] {
    const oldestRanked = this.#db
      .prepare<[string], number>(
        `SELECT rowid FROM words WHERE words MATCH ? ORDER BY rowid DESC LIMIT 1 OFFSET ${COMMON}`,
      )
      .pluck();
    const memoriesOnly = `AND (SELECT source FROM entries WHERE id = words.rowid) <> '${COMMAND}'`;
    const best = this.#db
      .prepare<[string, bigint, number], number>(
        `SELECT rowid FROM words WHERE words MATCH ? AND rowid > ? ${memoriesOnly} ORDER BY rank LIMIT ?`,
      )
      .pluck();
    const all = words
      .map((word) => `"${indexForm(word)}"`)
      .map((term) => ({ term, after: oldestRanked.get(term) ?? 0 }));
    const rank = (some: typeof all): number[] =>
      some.length === 0
        ? []
        : best.all(
            some.map(({ term }) => term).join(' OR '),
            BigInt(Math.max(...some.map(({ after }) => after))),
            count,
          );
    const found = rank(all.filter(({ after }) => after === 0));
    return found.length > 0 ? found : rank(all.filter(({ after }) => after > 0));
  }

  saidWith(words: string[]): Iterable<Said> {
    return saidWith(this.#db, words);
  }

  /** Gives the user's latest notes on a topic, and as many of their statements. */
  onTopic(topic: string, count: number): number[] {
    const sql = 'SELECT id FROM topics WHERE topic = ? AND said = ? ORDER BY id DESC LIMIT ?';
    return [0, 1].flatMap((said) => this.#ids(sql, topic, said, count));
  }

  byDigest(digest: number): number[] {
    return this.#ids('SELECT id FROM entries WHERE digest = ?', digest);
  }

  inFile(source: string, count: number): number[] {
    return this.#ids('SELECT id FROM entries WHERE source = ? LIMIT ?', source, count);
  }

  /** Gives a file's last note on each topic for which a recent entry somewhere else reports a change. */
  changedElsewhere(source: string, count: number): number[] {
    const sql = `SELECT DISTINCT (SELECT id FROM topics AS own CROSS JOIN entries USING (id)
        WHERE own.topic = changed.topic AND own.said = 0 AND source = ? ORDER BY id DESC LIMIT 1) AS note
      FROM topics AS changed WHERE changed.topic NOT LIKE '!%' AND note IS NOT NULL AND changed.id IN
        (SELECT id FROM topics CROSS JOIN entries USING (id) WHERE topic = ? AND source <> ?
          ORDER BY said DESC, id DESC LIMIT ?)`;
    return this.#ids(sql, source, CHANGED, source, count);
  }

  vectorOf(id: number): Int8Array | undefined {
    const sql = 'SELECT vector FROM vectors WHERE id = ?';
    const bytes = this.#prepared<Buffer>(sql).pluck().get(id);
    return bytes && new Int8Array(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Reads the next part of the signs into memory, and gives whether any may be left. */
  loadSigns(): boolean {
    if (this.#loaded === Infinity) return false;
    // The rows are read as two values, since a row at a time takes many times as long.
    const sql = `SELECT json_group_array(id), unhex(group_concat(hex(signs), ''))
      FROM (SELECT id, signs FROM entries WHERE id > ? AND signs IS NOT NULL ORDER BY id LIMIT ${SIGNS_AT_ONCE})`;
    const [json = '[]', signs] =
      this.#db.prepare<[number], [string, Buffer | null]>(sql).raw().get(this.#loaded) ?? [];
    const ids = JSON.parse(json) as number[];
    if (signs) this.#signs.add(ids, signs);
    this.#loaded = ids[SIGNS_AT_ONCE - 1] ?? Infinity;
    return this.#loaded < Infinity;
  }

  /** Gives the ids of the entries that are likely to be nearest in meaning, in no order. */
  byMeaning(query: Int8Array, count = CANDIDATES): number[] {
    while (this.loadSigns());
    return this.#signs.nearest(query, count);
  }

  /** Ids of entries that have since been removed give nothing. */
  read(ids: number[], query: Int8Array | undefined): Found[] {
    const sql = `SELECT id, source, text, untrusted, message, day, at, place, vector FROM entries LEFT JOIN vectors USING (id)
      WHERE id IN (SELECT value FROM json_each(?))`;
    if (ids.length === 0) return [];
    return this.#prepared<Row>(sql)
      .all(JSON.stringify(ids))
      .map(({ vector, untrusted, ...row }) => ({
        ...row,
        untrusted: untrusted === 1,
        similarity:
          query && vector
            ? cosine(query, new Int8Array(vector.buffer, vector.byteOffset, vector.length))
            : undefined,
      }));
  }

  [Symbol.dispose](): void {
    this.#db.close();
  }

  #unloadSigns(): void {
    [this.#signs, this.#loaded] = [new SignTable(), 0];
  }

  #ids(sql: string, ...values: (string | number)[]): number[] {
    return this.#prepared<number>(sql)
      .pluck()
      .all(...values);
  }

  /** Statements are kept, because one recall makes hundreds of small queries. */
  #prepared<Result>(sql: string): Database.Statement<unknown[], Result> {
    const statement = this.#statements.get(sql) ?? this.#db.prepare(sql);
    this.#statements.set(sql, statement);
    return statement as Database.Statement<unknown[], Result>;
  }

  #insert(entries: (Entry & { place?: number })[]): void {
    const insert = this.#db.prepare(
      `INSERT INTO entries (source, text, untrusted, message, day, at, place, digest, spaced)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)`,
    );
    const file = this.#db.prepare('INSERT INTO topics (topic, said, id) VALUES (?, ?, ?)');
    for (const { source, text, untrusted, message, day, at = 0, place = 0 } of entries) {
      const row = [source, text, Number(untrusted), message, day, at, place, digestOf(text)];
      const id = insert.run(...row, spacedOf(text)).lastInsertRowid;
      // Only the user's own word can replace a fact.
      if (untrusted || source === 'assistant' || source === COMMAND) continue;
      for (const topic of topicsOf(text)) file.run(topic, Number(source === 'user'), id);
    }
  }

  #stamped(name: string, stamp: string | undefined, change: () => unknown): void {
    this.#db.transaction(() => {
      change();
      if (stamp === undefined) this.#db.prepare('DELETE FROM stamps WHERE name = ?').run(name);
      else
        this.#db
          .prepare('INSERT OR REPLACE INTO stamps (name, stamp) VALUES (?, ?)')
          .run(name, stamp);
    })();
  }
}
