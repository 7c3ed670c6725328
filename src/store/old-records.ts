import type { Conversations } from './conversations.ts';
import type { Db } from './db.ts';
import { FORGOTTEN_CHANGE } from './journal.ts';

const ROWS_AT_ONCE = 500;
/** The Usage page and the daily limit need the counts of the last month, which hold no words. */
const USAGE_KEPT_MS = 32 * 86_400_000;

/** A conversation is as old as its last message. The one in use never counts as old. */
const IS_OLD_CONVERSATION = `id IS NOT (SELECT value FROM facts WHERE name = 'conversation')
  AND coalesce((SELECT at FROM messages WHERE conversation = conversations.id ORDER BY seq DESC LIMIT 1), started_at) < :before`;
const IN_SLICE = 'rowid BETWEEN :first AND :last';
/** A conversation that is kept shows its calls, however old they are. */
const hasNoConversation = (turn: string): string =>
  `NOT EXISTS (SELECT 1 FROM messages WHERE messages.turn = ${turn})`;

/**
 * Finds and removes what was recorded before a given time. Long work is a generator whose every step is short and
 * whole, so that the caller can let other work run between steps, or stop.
 */
export class OldRecords {
  readonly #db: Db;
  readonly #conversations: Pick<Conversations, 'delete'>;

  constructor(db: Db, conversations: Pick<Conversations, 'delete'>) {
    this.#db = db;
    this.#conversations = conversations;
  }

  count(before: number): { conversations: number; calls: number } {
    const count = (sql: string): number =>
      this.#db.prepare<object, number>(sql).pluck().get(timesOf(before)) ?? 0;
    const old = `SELECT id FROM conversations WHERE ${IS_OLD_CONVERSATION}`;
    return {
      conversations: count(
        `SELECT count(*) FROM conversations WHERE ${IS_OLD_CONVERSATION}
          AND EXISTS (SELECT 1 FROM messages WHERE conversation = conversations.id)`,
      ),
      calls: count(
        `SELECT count(*) FROM activity WHERE at < :beforeText AND NOT EXISTS
          (SELECT 1 FROM messages WHERE messages.turn = activity.turn AND conversation NOT IN (${old}))`,
      ),
    };
  }

  /** Each goes whole, since a conversation with a gap could have lost the marks of its untrusted text. */
  *deleteConversations(before: number): Generator<void> {
    // The user may go on with a conversation between two steps, so each step looks afresh.
    const next = this.#db.prepare<object, { seq: number; id: string }>(
      `SELECT seq, id FROM conversations WHERE seq > :after AND ${IS_OLD_CONVERSATION} ORDER BY seq LIMIT 1`,
    );
    for (let after = 0, old; (old = next.get({ after, before })); after = old.seq) {
      this.#conversations.delete(old.id);
      yield;
    }
  }

  /**
   * Removes the calls, results and counts that belong to no kept conversation. No row of the journal is removed: the
   * gate must know for ever which files Jarvis wrote, and "undo that" must never reach past a change.
   */
  *deleteLogs(before: number): Generator<void> {
    const ended = `outcome <> 'running' AND started_at < :before AND ${hasNoConversation('routine_runs.id')}`;
    const steps: [table: string, sql: string][] = [
      [
        'activity',
        `DELETE FROM activity WHERE at < :beforeText AND ${hasNoConversation('activity.turn')}`,
      ],
      [
        'changes',
        `UPDATE changes SET change = :blank WHERE at < :before AND change <> :blank
          AND change ->> 'kind' IN ('state', 'irreversible') AND ${hasNoConversation('changes.turn')}`,
      ],
      [
        'jobs',
        `DELETE FROM jobs WHERE state <> 'running' AND started_at < :before AND ${hasNoConversation('jobs.turn')}`,
      ],
      // Undo tells a routine's changes from the user's own by the row of its run.
      [
        'routine_runs',
        `DELETE FROM routine_runs WHERE ${ended} AND NOT EXISTS (SELECT 1 FROM changes WHERE turn = routine_runs.id)`,
      ],
      ['routine_runs', `UPDATE routine_runs SET reply = '' WHERE ${ended} AND reply <> ''`],
      ['usage', `DELETE FROM usage WHERE at < min(:before, :usageBefore)`],
    ];
    const values = {
      ...timesOf(before),
      usageBefore: Date.now() - USAGE_KEPT_MS,
      blank: JSON.stringify(FORGOTTEN_CHANGE),
    };
    for (const [table, sql] of steps) {
      const statement = this.#db.prepare(`${sql} AND ${IN_SLICE}`);
      for (const slice of this.#slicesOf(table)) {
        statement.run({ ...values, ...slice });
        yield;
      }
    }
  }

  /** Gives the names of the undo copies that were made before that time, a few at a time. */
  *undoCopies(before: number): Generator<string[]> {
    const names = this.#db
      .prepare<object, string>(
        `SELECT change ->> 'earlier' FROM changes WHERE ${IN_SLICE} AND at < :before
          AND change ->> 'kind' = 'write' AND change ->> 'earlier' IS NOT NULL`,
      )
      .pluck();
    for (const slice of this.#slicesOf('changes')) yield names.all({ before, ...slice });
  }

  *#slicesOf(table: string): Generator<{ first: number; last: number }> {
    const nextRow = this.#db
      .prepare<[number], number | null>(`SELECT min(rowid) FROM ${table} WHERE rowid > ?`)
      .pluck();
    for (let last = 0, first; (first = nextRow.get(last));) {
      last = first + ROWS_AT_ONCE - 1;
      yield { first, last };
    }
  }
}

/** The activity log writes its times as text. */
function timesOf(before: number): { before: number; beforeText: string } {
  return { before, beforeText: new Date(before).toISOString() };
}
