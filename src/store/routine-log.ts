import { RoutineRun } from '../protocol/routines.ts';
import type { Db } from './database.ts';

interface Named {
  folder: string;
  name: string;
}

/** Up to `at`, all of this `timing`'s runs are dealt with. */
interface Mark {
  timing: string;
  at: number;
}

export class RoutineLog {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
    db.exec(
      `UPDATE routine_runs SET outcome = 'failed', reply = 'Jarvis stopped before it finished.' WHERE outcome = 'running'`,
    );
  }

  markOf({ folder, name }: Named): Mark | undefined {
    return this.#db
      .prepare<[string, string], Mark>(
        'SELECT timing, at FROM routine_marks WHERE folder = ? AND name = ?',
      )
      .get(folder, name);
  }

  mark({ folder, name }: Named, { timing, at }: Mark): void {
    this.#db
      .prepare('INSERT OR REPLACE INTO routine_marks VALUES (?, ?, ?, ?)')
      .run(folder, name, timing, at);
  }

  save(run: RoutineRun): void {
    const sql = `INSERT INTO routine_runs VALUES (:id, :name, :folder, :profile, :startedAt, :outcome, :reply, :tokens)
      ON CONFLICT DO UPDATE SET outcome = :outcome, reply = :reply, tokens = :tokens`;
    this.#db.prepare(sql).run(run);
  }

  /** The newest first. */
  latest(count: number): RoutineRun[] {
    return RoutineRun.array().parse(
      this.#db
        .prepare('SELECT *, started_at AS startedAt FROM routine_runs ORDER BY rowid DESC LIMIT ?')
        .all(count),
    );
  }

  forget(holds: (text: string) => boolean): void {
    this.#db.function('holds', (text) => Number(holds(String(text))));
    this.#db.exec(`UPDATE routine_runs SET reply = '(forgotten)' WHERE holds(reply)`);
  }
}
