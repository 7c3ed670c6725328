import { Approval } from '../protocol/queries.ts';
import type { Db } from './db.ts';

/** Stores what the user has approved beyond one call. */
export class Approvals {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  inForce(now = Date.now()): Approval[] {
    // Setting the clock back must not lengthen an hour.
    const sql =
      'SELECT * FROM approvals WHERE until IS NULL OR (at <= :now AND :now < until) ORDER BY id';
    return Approval.array().parse(this.#db.prepare(sql).all({ now }));
  }

  /** `subject` is a folder's path, or a fingerprint. */
  grant(
    { kind, subject, summary }: Pick<Approval, 'kind' | 'subject' | 'summary'>,
    lastsMs?: number,
  ): void {
    const now = Date.now();
    this.#db.prepare('DELETE FROM approvals WHERE until < ?').run(now);
    const sql =
      'INSERT OR REPLACE INTO approvals (kind, subject, summary, at, until) VALUES (?, ?, ?, ?, ?)';
    this.#db
      .prepare(sql)
      .run(kind, subject, summary, now, lastsMs === undefined ? null : now + lastsMs);
  }

  revoke(id: number): boolean {
    return this.#db.prepare('DELETE FROM approvals WHERE id = ?').run(id).changes > 0;
  }
}
