import type { Usage } from 'agent-harness';
import type { UsageRow } from '../protocol/window/activity.ts';
import type { Db } from './db.ts';

/** Records the tokens that each model request used. */
export class UsageLog {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  record(
    turn: string,
    model: string,
    { input, cached, output }: Usage,
    routine: string | null = null,
  ): void {
    this.#db
      .prepare(
        'INSERT INTO usage (turn, at, model, input, cached, output, routine) VALUES (?, ?, ?, ?, ?, ?, ?)',
      )
      .run(turn, Date.now(), model, input, cached, output, routine);
  }

  ofTurn(turn: string): number {
    return (
      this.#db
        .prepare<[string], number>('SELECT total(input + output) FROM usage WHERE turn = ?')
        .pluck()
        .get(turn) ?? 0
    );
  }

  /** Counts tokens in the same way as `today`. */
  byDay(since: number): UsageRow[] {
    const sql = `SELECT date(at / 1000, 'unixepoch', 'localtime') AS day, routine, total(input + output) AS tokens
      FROM usage WHERE at >= ? GROUP BY day, routine ORDER BY day, routine`;
    return this.#db.prepare<[number], UsageRow>(sql).all(since);
  }

  /** What is left of a daily limit, if there is one. */
  leftToday(limit: number | undefined): number {
    return limit === undefined ? Infinity : limit - this.today();
  }

  /** Counts uncached input and all output since local midnight. */
  today(): number {
    const midnight = new Date().setHours(0, 0, 0, 0);
    return (
      this.#db
        .prepare<[number], number>('SELECT total(input + output) FROM usage WHERE at >= ?')
        .pluck()
        .get(midnight) ?? 0
    );
  }
}
