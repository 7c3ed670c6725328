import {
  Message,
  Section,
  ToolSpec,
  type ConversationHead,
  type ConversationStore,
} from 'agent-harness';
import type { Db } from './db.ts';

export interface StoredMessage {
  seq: number;
  at: number;
  message: Message;
}

export interface StoredTurn {
  conversation: string;
  turn: string;
  at: number;
  messages: Message[];
  /** It holds the very last message, and has no answer yet. */
  isUnderWay: boolean;
}

/** The system prompt of a job or a routine is one section with this key. */
export const BACKGROUND_RULES = 'rules';

const parse = (body: string): Message => Message.parse(JSON.parse(body));
const limitOf = (count: number): number => (count === Infinity ? -1 : count);

/** Compaction only moves a conversation's start. Its earlier messages stay, to be searched. */
export class Conversations implements ConversationStore {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  create({ id, system, tools }: ConversationHead): void {
    const sql = `INSERT INTO conversations (id, started_at, system, tools, first_message, was_edited)
      SELECT ?, ?, ?, ?, coalesce(max(seq), 0) + 1, 0 FROM messages`;
    this.#db.prepare(sql).run(id, Date.now(), JSON.stringify(system), JSON.stringify(tools));
  }

  append(id: string, turn: string, message: Message): void {
    this.#db
      .prepare('INSERT INTO messages (conversation, turn, at, body) VALUES (?, ?, ?, ?)')
      .run(id, turn, Date.now(), JSON.stringify(message));
  }

  restart({ id, system, tools }: ConversationHead, turn: string, first: Message): void {
    this.#db.transaction(() => {
      this.dropImages(id);
      this.append(id, turn, first);
      const sql =
        'UPDATE conversations SET system = ?, tools = ?, first_message = last_insert_rowid(), was_edited = 0 WHERE id = ?';
      this.#db.prepare(sql).run(JSON.stringify(system), JSON.stringify(tools), id);
    })();
  }

  /** A screenshot or another picture is kept only for as long as the model must be sent it again. */
  dropImages(id: string): void {
    const sql = `UPDATE messages INDEXED BY messages_with_images SET body = json_remove(body, '$.images')
      WHERE body ->> '$.images[0].width' IS NOT NULL AND conversation = ?`;
    this.#db.prepare(sql).run(id);
  }

  /** Tells whether what the model would be sent has been changed since it answered. */
  wasEdited(id: string): boolean {
    return this.#number('SELECT was_edited FROM conversations WHERE id = ?', id) === 1;
  }

  /** A job's or a routine's conversation has a prompt of its own, or starts in the middle of a turn. */
  isOfBackgroundWork(id: string): boolean {
    const sql = `SELECT system ->> '$[0].key' = '${BACKGROUND_RULES}'
        OR (SELECT body ->> 'role' FROM messages WHERE conversation = id AND seq >= first_message ORDER BY seq LIMIT 1) <> 'user'
      FROM conversations WHERE id = ?`;
    return this.#number(sql, id) === 1;
  }

  /** Also those from before a compaction. */
  latest(id: string, count: number): Message[] {
    const sql = 'SELECT body FROM messages WHERE conversation = ? ORDER BY seq DESC LIMIT ?';
    return this.#db
      .prepare<[string, number], string>(sql)
      .pluck()
      .all(id, limitOf(count))
      .reverse()
      .map(parse);
  }

  delete(id: string): void {
    this.#db.prepare('DELETE FROM conversations WHERE id = ?').run(id);
  }

  load(id: string): { head: ConversationHead; messages: Message[] } | undefined {
    const row = this.#db
      .prepare<[string], { system: string; tools: string }>(
        'SELECT system, tools FROM conversations WHERE id = ?',
      )
      .get(id);
    if (!row) return undefined;
    const sql = 'SELECT body FROM messages WHERE conversation = ? AND seq >= ? ORDER BY seq';
    return {
      head: {
        id,
        system: Section.array().parse(JSON.parse(row.system)),
        tools: ToolSpec.array().parse(JSON.parse(row.tools)),
      },
      messages: this.#db
        .prepare<[string, number], string>(sql)
        .pluck()
        .all(id, this.startOf(id))
        .map(parse),
    };
  }

  /** The first message that the model is still sent. */
  startOf(id: string): number {
    return this.#number('SELECT first_message FROM conversations WHERE id = ?', id) ?? Infinity;
  }

  startOfTurn(turn: string): number {
    return this.#number('SELECT min(seq) FROM messages WHERE turn = ?', turn) ?? Infinity;
  }

  /** The id of the conversation that a turn began in. */
  ofTurn(turn: string): string | undefined {
    return this.#db
      .prepare<[string], string>(
        'SELECT conversation FROM messages WHERE turn = ? ORDER BY seq LIMIT 1',
      )
      .pluck()
      .get(turn);
  }

  /** Whether a turn is known to have held no untrusted text up to that time. One that has been deleted is not. */
  wasTrusted(turn: string, until = Date.now()): boolean {
    const sql = `SELECT max(body ->> 'untrusted') FROM messages WHERE turn = ? AND at <= ?`;
    return this.#db.prepare(sql).pluck().get(turn, until) === 0;
  }

  lastAt(id: string): number | undefined {
    return this.#number(
      'SELECT at FROM messages WHERE conversation = ? ORDER BY seq DESC LIMIT 1',
      id,
    );
  }

  /** The highest number that a message has ever had. */
  lastSeq(): number {
    return this.#number('SELECT seq FROM sqlite_sequence WHERE name = ?', 'messages') ?? 0;
  }

  has(seq: number): boolean {
    return this.#number('SELECT 1 FROM messages WHERE seq = ?', seq) !== undefined;
  }

  after(seq: number, count: number): StoredMessage[] {
    return this.#db
      .prepare<[number, number], { seq: number; at: number; body: string }>(
        'SELECT seq, at, body FROM messages WHERE seq > ? ORDER BY seq LIMIT ?',
      )
      .all(seq, count)
      .map(({ body, ...row }) => ({ ...row, message: parse(body) }));
  }

  /** Every turn of every conversation, the oldest first. */
  *turns(): Generator<StoredTurn> {
    const sql = `SELECT conversation, turn, min(at) AS at, json_group_array(json(body) ORDER BY seq) AS bodies,
        max(seq) = (SELECT max(seq) FROM messages) AS isLast
      FROM messages GROUP BY conversation, turn ORDER BY min(seq)`;
    type Row = Pick<StoredTurn, 'conversation' | 'turn' | 'at'> & {
      bodies: string;
      isLast: number;
    };
    for (const { bodies, isLast, ...row } of this.#db.prepare<[], Row>(sql).iterate()) {
      const messages = JSON.parse(bodies) as Message[];
      const answered = messages.some((message) => message.role === 'assistant' && message.final);
      yield { ...row, messages, isUnderWay: isLast === 1 && !answered };
    }
  }

  turnsOf(id: string): string[] {
    const sql = 'SELECT DISTINCT turn FROM messages WHERE conversation = ?';
    return this.#db.prepare<[string], string>(sql).pluck().all(id);
  }

  deleteTurns(turns: string[]): void {
    this.#db
      .prepare('DELETE FROM messages WHERE turn IN (SELECT value FROM json_each(?))')
      .run(JSON.stringify(turns));
  }

  /** Edits every stored message and system prompt. A conversation that goes on must then be restarted. */
  rewrite(edit: (value: unknown) => unknown): void {
    this.#db.function('edited', (json) => JSON.stringify(edit(JSON.parse(String(json)))));
    this.#db.exec(`UPDATE messages SET body = edited(body) WHERE body <> edited(body);
      UPDATE conversations SET system = edited(system), was_edited = 1 WHERE system <> edited(system)`);
  }

  /** Empties the write-ahead log, which still holds whatever was deleted. */
  flush(): void {
    this.#db.pragma('wal_checkpoint(TRUNCATE)');
  }

  #number(sql: string, key: string | number): number | undefined {
    return this.#db.prepare<[string | number], number | null>(sql).pluck().get(key) ?? undefined;
  }
}
