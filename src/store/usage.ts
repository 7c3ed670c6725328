import type { Usage } from 'agent-harness';
import type { Db } from './database.ts';

/** Tokens used, for each model request. */
export class UsageLog {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  record(turn: string, model: string, { input, cached, output }: Usage): void {
    this.#db
      .prepare(
        'INSERT INTO usage (turn, at, model, input, cached, output) VALUES (?, ?, ?, ?, ?, ?)',
      )
      .run(turn, Date.now(), model, input, cached, output);
  }

  /** Uncached input and all output since local midnight. */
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
