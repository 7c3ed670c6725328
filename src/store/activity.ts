import type { AssistantEvent, TurnEvent } from '../protocol/events.ts';
import { ActivityRow } from '../protocol/queries.ts';
import type { ActivityEntry } from '../protocol/window/activity.ts';
import type { Db } from './db.ts';

const MAX_SUMMARY = 1000;

type Origin = Pick<ActivityRow, 'source' | 'caller'>;

type LoggedTurn = Omit<ActivityEntry, 'undo' | 'hasConversation'> & { isRunning: boolean };
type JoinedRow = ActivityRow & { routine: string | null; runsInBackground: number | null };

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

  /** Gives the number of the call that lies `count` calls before this one, or of the first. With none before, it gives nothing. */
  startOfPage(before: number, count: number): number | undefined {
    const sql =
      'SELECT min(seq) FROM (SELECT seq FROM activity WHERE seq < ? ORDER BY seq DESC LIMIT ?)';
    const start = this.#db.prepare<number[], number | null>(sql).pluck().get(before, count);
    return start ?? undefined;
  }

  /** Gives the turns that made this call or a later one, each with all its calls. The latest turn comes first. */
  turnsFrom(seq: number): LoggedTurn[] {
    const sql = `SELECT activity.*, run.name AS routine,
        run.outcome = 'running' OR turn IN (SELECT turn FROM jobs WHERE state = 'running') AS runsInBackground
      FROM activity LEFT JOIN routine_runs AS run ON run.id = turn
      WHERE turn IN (SELECT turn FROM activity WHERE seq >= ?) ORDER BY seq DESC`;
    const turns = new Map<string, LoggedTurn>();
    for (const row of this.#db.prepare<[number], JoinedRow>(sql).all(seq)) {
      const { turn, source, summary, decision, reason, status } = row;
      const entry = turns.get(turn) ?? {
        turn,
        source,
        at: Date.parse(row.at),
        routine: row.routine ?? undefined,
        isRunning: row.runsInBackground === 1 || this.#turns.has(turn),
        calls: [],
      };
      const unfinished = entry.isRunning ? 'running' : 'stopped';
      entry.calls.unshift({
        summary,
        decision,
        reason,
        status: status === 'unfinished' ? unfinished : status,
      });
      // A turn that went to the background began in the way that its first call tells.
      turns.set(turn, { ...entry, source });
    }
    return [...turns.values()];
  }

  /** The calls stay, without their words. */
  forget(turns: string[], holds: (text: string) => boolean): void {
    this.#db.function('holds', (text) => Number(holds(String(text))));
    const sql = `UPDATE activity SET summary = '(forgotten)', reason = NULL
      WHERE turn IN (SELECT value FROM json_each(?)) OR holds(summary) OR holds(coalesce(reason, ''))`;
    this.#db.prepare(sql).run(JSON.stringify(turns));
  }
}
