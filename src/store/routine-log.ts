import { z } from 'zod';
import { RoutineRun } from '../protocol/routines.ts';
import { attempt } from '../lib/errors.ts';
import type { Db } from './db.ts';

interface Named {
  folder: string;
  name: string;
}

const Moment = z.object({
  ms: z.number(),
  zone: z.string().optional(),
  /** It is true if the routine ran then, and false if it was only first seen. */
  ran: z.boolean(),
});

/** Up to this moment, all of this `cron`'s runs are dealt with. */
const Mark = Moment.extend({
  cron: z.string(),
  uptimeMs: z.number().default(0),
  boot: z.string().default(''),
  /** This was the mark when the clock was set back. */
  before: Moment.optional(),
  /** Says when a run that met a temporary fault is tried again, and what its tries have spent. */
  retry: z.object({ at: z.number(), tries: z.number(), tokens: z.number() }).optional(),
});
export type Mark = z.infer<typeof Mark>;

export class RoutineLog {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
    db.exec(
      `UPDATE routine_runs SET outcome = 'failed', reply = 'Jarvis stopped before it finished.' WHERE outcome = 'running'`,
    );
  }

  markOf({ folder, name }: Named): Mark | undefined {
    const row = this.#db
      .prepare<[string, string], { timing: string; at: number }>(
        'SELECT timing, at FROM routine_marks WHERE folder = ? AND name = ?',
      )
      .get(folder, name);
    if (!row) return undefined;
    const mark = attempt(() => Mark.parse(JSON.parse(row.timing)));
    if (mark) return mark;
    // An earlier version stored the cron pattern, a space, and the schedule's zone if it had one.
    const [, cron = row.timing, zone] = /^(.*) (\S+)?$/.exec(row.timing) ?? [];
    return Mark.parse({ cron, zone, ms: row.at, ran: true });
  }

  mark({ folder, name }: Named, mark: Mark): void {
    this.#db
      .prepare('INSERT OR REPLACE INTO routine_marks VALUES (?, ?, ?, ?)')
      .run(folder, name, JSON.stringify(mark), Math.round(mark.ms));
  }

  save(run: RoutineRun): void {
    const sql = `INSERT INTO routine_runs VALUES (:id, :name, :folder, :profile, :startedAt, :outcome, :reply, :tokens)
      ON CONFLICT DO UPDATE SET outcome = :outcome, reply = :reply, tokens = :tokens`;
    this.#db.prepare(sql).run(run);
  }

  /** The newest run comes first. */
  latest(count: number): RoutineRun[] {
    return RoutineRun.array().parse(
      this.#db
        .prepare('SELECT *, started_at AS startedAt FROM routine_runs ORDER BY rowid DESC LIMIT ?')
        .all(count),
    );
  }

  /** Routines run one at a time, so only the latest run can still be going. */
  hasRunning(): boolean {
    return this.latest(1)[0]?.outcome === 'running';
  }

  forget(runs: string[], holds: (text: string) => boolean): void {
    this.#db.function('holds', (text) => Number(holds(String(text))));
    const sql = `UPDATE routine_runs SET reply = '(forgotten)'
      WHERE id IN (SELECT value FROM json_each(?)) OR holds(reply)`;
    this.#db.prepare(sql).run(JSON.stringify(runs));
  }
}
