import type { AssistantEvent, TurnEvent } from '../protocol/events.ts';
import { ActivityRow } from '../protocol/queries.ts';
import type { Db } from './db.ts';

const MAX_SUMMARY = 1000;

type Origin = Pick<ActivityRow, 'source' | 'caller'>;

/** Records every call from the event stream, with who asked for it and how the gate decided. */
export class ActivityLog {
  readonly #db: Db;
  readonly #turns = new Map<string, Origin>();

  constructor(db: Db) {
    this.#db = db;
  }

  readonly follow = (event: AssistantEvent): void => {
    if (event.type === 'turn_started')
      this.#turns.set(event.turn, {
        source: event.source,
        caller: event.route === 'model' ? 'model' : 'user',
      });
    else if (event.type === 'turn_finished') this.#turns.delete(event.turn);
    else if ('turn' in event) this.record(event, this.#turns.get(event.turn));
  };

  record(event: TurnEvent, origin: Origin | undefined): void {
    if (event.type === 'tool_finished') {
      this.#db
        .prepare('UPDATE activity SET status = ? WHERE turn = ? AND call = ?')
        .run(event.status, event.turn, event.call);
    } else if (event.type === 'tool_started') {
      const { turn, call, name, summary, decision, reason = null } = event;
      const sql = `INSERT INTO activity (at, turn, call, source, caller, tool, summary, decision, reason, status)
        VALUES (:at, :turn, :call, :source, :caller, :name, :summary, :decision, :reason, 'unfinished')`;
      this.#db.prepare(sql).run({
        ...origin,
        at: new Date().toISOString(),
        turn,
        call,
        name,
        summary: summary.slice(0, MAX_SUMMARY),
        decision,
        reason,
      });
    }
  }

  /** Gives the last calls, the oldest of them first. */
  latest(count: number): ActivityRow[] {
    const rows = this.#db.prepare('SELECT * FROM activity ORDER BY seq DESC LIMIT ?').all(count);
    return ActivityRow.array().parse(rows).reverse();
  }

  /** The calls stay, without their words. */
  forget(turns: string[], holds: (text: string) => boolean): void {
    this.#db.function('holds', (text) => Number(holds(String(text))));
    const sql = `UPDATE activity SET summary = '(forgotten)', reason = NULL
      WHERE turn IN (SELECT value FROM json_each(?)) OR holds(summary) OR holds(coalesce(reason, ''))`;
    this.#db.prepare(sql).run(JSON.stringify(turns));
  }
}
