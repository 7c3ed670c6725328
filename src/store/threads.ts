import { Message } from 'agent-harness';
import { MAX_TITLE } from '../protocol/constants.ts';
import type { CallStatus } from '../protocol/events.ts';
import { titleOfRoutine } from '../protocol/routine-names.ts';
import type { ConversationRow } from '../protocol/window/conversations.ts';
import type { Db } from './db.ts';
import { HOUSEKEEPING } from './journal.ts';

export interface TurnRows {
  id: string;
  /** This is the number of its first message. */
  start: number;
  at: number;
  messages: Message[];
  /** These come from the activity log, in the order in which they started. */
  calls: LoggedCall[];
}

export interface LoggedCall {
  id: string;
  summary: string;
  status: CallStatus | 'unfinished';
  reason: string | null;
}

export interface Span {
  /** Only the turns that began before this message are read. */
  before?: number;
  /** At least this many are read, and more if it takes more to reach the turn `back`. */
  count: number;
  back?: string;
}

/** A thread shows only the start of a result, and none of the pictures, which can be megabytes. */
const LIGHT_BODY = `json_remove(iif(body ->> 'role' = 'tool',
  json_set(body, '$.text', substr(body ->> 'text', 1, 1000)), body), '$.images', '$.rest')`;

/** Reads conversations as the user sees them: by title, and turn by turn. */
export class Threads {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  /** Gives the conversations' ids, the most recently used first. */
  *recent(): Generator<string> {
    const sql = `SELECT id, (SELECT max(seq) FROM messages WHERE conversation = id) AS last
      FROM conversations WHERE last IS NOT NULL ORDER BY last DESC`;
    yield* this.#db.prepare<[], string>(sql).pluck().all();
  }

  /** A conversation that the user hasn't named goes by its routine, its job or its first words. One with no words has no row. */
  rowOf(id: string): ConversationRow | undefined {
    const sql = `WITH first AS (SELECT turn FROM messages WHERE conversation = :id ORDER BY seq LIMIT 1)
      SELECT title,
        (SELECT at FROM messages WHERE conversation = :id ORDER BY seq DESC LIMIT 1) AS at,
        (SELECT name FROM routine_runs WHERE id IN first) AS routine,
        (SELECT substr(task, 1, ${MAX_TITLE}) FROM jobs WHERE turn IN first) AS job,
        (SELECT substr(part.value ->> 'text', 1, ${MAX_TITLE}) FROM messages, json_each(body, '$.content') AS part
          WHERE conversation = :id AND part.value ->> 'type' = 'text' ORDER BY seq LIMIT 1) AS words
      FROM conversations WHERE id = :id`;
    type Row = { at: number } & Record<'title' | 'routine' | 'job' | 'words', string | null>;
    const row = this.#db.prepare<object, Row>(sql).get({ id });
    if (!row?.words) return undefined;
    const title = row.title ?? (row.routine && titleOfRoutine(row.routine)) ?? row.job ?? row.words;
    return { id, at: row.at, title: title.replace(/\s+/g, ' ').trim() };
  }

  /** Gives the titles that the user has chosen. */
  named(): { id: string; title: string }[] {
    const sql = 'SELECT id, title FROM conversations WHERE title IS NOT NULL';
    return this.#db.prepare<[], { id: string; title: string }>(sql).all();
  }

  /** With no title, it is named by its first words again. */
  rename(id: string, title: string | undefined): void {
    this.#db.prepare('UPDATE conversations SET title = ? WHERE id = ?').run(title ?? null, id);
  }

  /** Gives a function that finds a message's conversation and turn, for a search that asks about thousands. */
  locator(): (message: number) => { conversation: string; turn: string } | undefined {
    const sql = 'SELECT conversation, turn FROM messages WHERE seq = ?';
    const statement = this.#db.prepare<[number], { conversation: string; turn: string }>(sql);
    return (message) => statement.get(message);
  }

  /** Gives the latest turns of a span, the oldest first. Those from before a compaction are among them. */
  turns(conversation: string, span: Span): { turns: TurnRows[]; hasOlder: boolean } {
    const { before = Number.MAX_SAFE_INTEGER, count, back } = span;
    const starts = this.#db
      .prepare<[string, string, number], Pick<TurnRows, 'id' | 'start' | 'at'>>(
        `SELECT turn AS id, min(seq) AS start, at FROM messages WHERE conversation = ? AND turn <> ?
          GROUP BY turn HAVING start < ? ORDER BY start DESC`,
      )
      .all(conversation, HOUSEKEEPING, before);
    const wanted = Math.max(count, starts.findIndex(({ id }) => id === back) + 1);
    const bodies = this.#db
      .prepare<[string, string], string>(
        `SELECT ${LIGHT_BODY} FROM messages INDEXED BY messages_by_turn WHERE turn = ? AND conversation = ? ORDER BY seq`,
      )
      .pluck();
    const calls = this.#db.prepare<[string], LoggedCall>(
      'SELECT call AS id, summary, status, reason FROM activity WHERE turn = ? ORDER BY seq',
    );
    const turns = starts.slice(0, wanted).map((turn) => ({
      ...turn,
      messages: bodies.all(turn.id, conversation).map((body) => Message.parse(JSON.parse(body))),
      calls: calls.all(turn.id),
    }));
    return { turns: turns.reverse(), hasOlder: starts.length > wanted };
  }
}
