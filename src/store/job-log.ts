import { z } from 'zod';
import { Job } from '../protocol/jobs.ts';
import type { Db } from './db.ts';

const KEPT = 200;
export const INTERRUPTED = "Jarvis stopped while it ran, and won't run it again.";
const Flag = z.coerce.boolean();

const StoredJob = Job.extend({
  id: z.coerce.string(),
  /** Its calls and changes are recorded under this id. */
  turn: z.string(),
  /** It began in a spoken turn, so its end is announced aloud. */
  spoken: Flag,
  untrusted: Flag,
  /** Its result may hold the user's own content. */
  private: Flag,
});
export type StoredJob = z.infer<typeof StoredJob>;

/** Whether the user, or the conversation, has been told of a job's end. */
type Mark = 'announced' | 'in_conversation';

/** Background jobs and their results. */
export class JobLog {
  /** These jobs were running when Jarvis last crashed. */
  readonly cutShort: StoredJob[];
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
    // Part of the work may have been done, so it is reported and never run again.
    const sql = `UPDATE jobs SET state = 'interrupted', text = ? WHERE state = 'running' RETURNING *, started_at AS startedAt`;
    this.cutShort = StoredJob.array().parse(db.prepare(sql).all(INTERRUPTED));
  }

  add(
    job: Pick<StoredJob, 'turn' | 'kind' | 'task' | 'spoken' | 'untrusted' | 'startedAt'>,
  ): StoredJob {
    const sql = `INSERT INTO jobs (turn, kind, task, started_at, spoken, untrusted) VALUES (?, ?, ?, ?, ?, ?)
      RETURNING *, started_at AS startedAt`;
    const { turn, kind, task, startedAt, spoken, untrusted } = job;
    return this.#db.transaction(() => {
      this.#db.exec(
        `DELETE FROM jobs WHERE state <> 'running' AND id <= (SELECT max(id) FROM jobs) - ${KEPT - 1}`,
      );
      const values = [turn, kind, task, startedAt, Number(spoken), Number(untrusted)];
      return StoredJob.parse(this.#db.prepare(sql).get(values));
    })();
  }

  finish(job: StoredJob): void {
    this.#db
      .prepare('UPDATE jobs SET state = ?, text = ?, untrusted = ?, private = ? WHERE id = ?')
      .run(job.state, job.text, Number(job.untrusted), Number(job.private), job.id);
  }

  find(id: string): StoredJob | undefined {
    return this.#where('id = ?', id)[0];
  }

  /** All that run, and this many that have ended. The newest is first. */
  latest(ended: number): StoredJob[] {
    const latest = `SELECT id FROM jobs WHERE state <> 'running' ORDER BY id DESC LIMIT ?`;
    return this.#where(`state = 'running' OR id IN (${latest})`, ended).reverse();
  }

  /** Those that have ended and lack this mark. The oldest is first. */
  unmarked(mark: Mark): StoredJob[] {
    return this.#where(`state <> 'running' AND NOT ${mark}`);
  }

  mark(mark: Mark, id: string): void {
    this.#db.prepare(`UPDATE jobs SET ${mark} = 1 WHERE id = ?`).run(id);
  }

  /** The jobs stay, without their words. */
  forget(turns: string[], holds: (text: string) => boolean): void {
    this.#db.function('holds', (text) => Number(holds(String(text))));
    const sql = `UPDATE jobs SET task = '(forgotten)', text = '', in_conversation = 1
      WHERE turn IN (SELECT value FROM json_each(?)) OR holds(task) OR holds(text)`;
    this.#db.prepare(sql).run(JSON.stringify(turns));
  }

  #where(condition: string, ...values: (string | number)[]): StoredJob[] {
    const sql = `SELECT *, started_at AS startedAt FROM jobs WHERE ${condition} ORDER BY id`;
    return StoredJob.array().parse(this.#db.prepare(sql).all(values));
  }
}
