import { z } from 'zod';
import type { Db } from './db.ts';

export const Change = z.discriminatedUnion('kind', [
  /** `earlier` names the undo copy. `sha256` is of what was written. */
  z.object({
    kind: z.literal('write'),
    path: z.string(),
    earlier: z.string().nullable(),
    sha256: z.string(),
    /** Where the pieces of the undo copy belong, if it isn't the whole file. */
    gaps: z.array(z.tuple([z.int(), z.int()])).optional(),
    earlierSha256: z.string().optional(),
  }),
  z.object({ kind: z.literal('move'), from: z.string(), to: z.string() }),
  /** The `signature` tells whether the copy has been changed since. */
  z.object({ kind: z.literal('copy'), from: z.string(), to: z.string(), signature: z.string() }),
  z.object({ kind: z.literal('trash'), path: z.string(), to: z.string() }),
  /** One that wasn't `asked` for was made on the way to a file. */
  z.object({ kind: z.literal('folder'), path: z.string(), asked: z.boolean().optional() }),
  /** Anything else that can be read and set again, such as the volume. */
  z.object({
    kind: z.literal('state'),
    of: z.string(),
    key: z.string(),
    summary: z.string(),
    before: z.json(),
    after: z.json(),
  }),
  z.object({ kind: z.literal('irreversible'), summary: z.string() }),
  /** A call that found things as they were wanted. It keeps "undo that" from reaching an earlier turn. */
  z.object({ kind: z.literal('nothing') }),
]);
export type Change = z.infer<typeof Change>;

export interface Recorded {
  seq: number;
  turn: string;
  change: Change;
}

export interface FileEvent {
  seq: number;
  turn: string;
  at: number;
  change: Extract<Change, { kind: 'write' | 'move' | 'copy' | 'trash' }>;
}

/** The turn of what Jarvis changes unasked, which "undo that" never means. */
export const HOUSEKEEPING = 'compaction';

/** This takes the place of a change whose words must go, so that "undo that" still stops at it. */
export const FORGOTTEN_CHANGE: Change = {
  kind: 'irreversible',
  summary: 'Something that has since been forgotten',
};

/** Every change that a turn made, with what it takes to reverse it. */
export class Journal {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  record(turn: string, change: Change): number {
    const sql = 'INSERT INTO changes (turn, at, change, settled) VALUES (?, ?, ?, ?)';
    return Number(
      this.#db
        .prepare(sql)
        .run(turn, Date.now(), JSON.stringify(change), Number(turn === HOUSEKEEPING))
        .lastInsertRowid,
    );
  }

  /** The changes of a turn that undo has yet to reverse, the last first. */
  open(turn: string): Recorded[] {
    const sql = 'SELECT seq, change FROM changes WHERE settled < 1 AND turn = ? ORDER BY seq DESC';
    return this.#db
      .prepare<[string], { seq: number; change: string }>(sql)
      .all(turn)
      .map(({ seq, change }) => ({ seq, turn, change: Change.parse(JSON.parse(change)) }));
  }

  /** Of the user's own turns, or else of the runs of the routine that is named. */
  latestOpen(
    routine: string | undefined,
    except: readonly string[],
  ): { turn: string; seq: number } | undefined {
    const sql = `SELECT turn, seq FROM changes WHERE settled < 1
      AND turn NOT IN (SELECT value FROM json_each(?))
      AND (SELECT name FROM routine_runs WHERE id = turn) IS ? ORDER BY seq DESC LIMIT 1`;
    return this.#db
      .prepare<[string, string | null], { turn: string; seq: number }>(sql)
      .get(JSON.stringify(except), routine ?? null);
  }

  /** Tells whether another turn has since set the same state, such as the volume, and that still stands. */
  wasSetAgain({ seq, turn }: Recorded, of: string, key: string): boolean {
    const sql = `SELECT 1 FROM changes WHERE seq > ? AND settled < 1 AND turn <> ?
      AND change ->> 'of' = ? AND change ->> 'key' = ?`;
    return this.#db.prepare(sql).get(seq, turn, of, key) !== undefined;
  }

  lastSeq(): number {
    return this.#db.prepare<[], number | null>('SELECT max(seq) FROM changes').pluck().get() ?? 0;
  }

  /** The last first. */
  ofKinds(...kinds: Change['kind'][]): Change[] {
    const sql = `SELECT change FROM changes WHERE change ->> 'kind' IN (SELECT value FROM json_each(?)) ORDER BY seq DESC`;
    return this.#db
      .prepare<[string], string>(sql)
      .pluck()
      .all(JSON.stringify(kinds))
      .map((json) => Change.parse(JSON.parse(json)));
  }

  /** The oldest first. */
  fileEventsAfter(seq: number): FileEvent[] {
    const sql = `SELECT seq, turn, at, change FROM changes
      WHERE seq > ? AND change ->> 'kind' IN ('write', 'move', 'copy', 'trash') ORDER BY seq`;
    return this.#db
      .prepare<[number], Omit<FileEvent, 'change'> & { change: string }>(sql)
      .all(seq)
      .map((row) => ({
        ...row,
        change: Change.parse(JSON.parse(row.change)) as FileEvent['change'],
      }));
  }

  /** Something was in the way. The user may clear it, so it takes a second refusal to settle the change. */
  refuse(seq: number): 'open' | 'settled' {
    const sql =
      'UPDATE changes SET settled = iif(settled = 0, -1, 1) WHERE seq = ? RETURNING settled';
    return this.#db.prepare(sql).pluck().get(seq) === 1 ? 'settled' : 'open';
  }

  /** Undo is done with it, one way or the other. */
  settle(seq: number): void {
    this.#db.prepare('UPDATE changes SET settled = 1 WHERE seq = ?').run(seq);
  }

  /** Blanks the changes whose own words hold something that is to be forgotten. */
  forget(holds: (text: string) => boolean): void {
    this.#db.function('holds', (text) => Number(holds(String(text))));
    const sql = `UPDATE changes SET change = ? WHERE change ->> 'kind' IN ('state', 'irreversible') AND holds(change)`;
    this.#db.prepare(sql).run(JSON.stringify(FORGOTTEN_CHANGE));
  }

  /** Blanks the words of these turns' changes. Those to files keep their paths, which undo and the gate need. */
  forgetTurns(turns: string[]): void {
    const sql = `UPDATE changes SET change = ? WHERE change ->> 'kind' IN ('state', 'irreversible')
      AND turn IN (SELECT value FROM json_each(?))`;
    this.#db.prepare(sql).run(JSON.stringify(FORGOTTEN_CHANGE), JSON.stringify(turns));
  }
}
