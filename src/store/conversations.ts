import { Message, ToolSpec, type ConversationHead, type ConversationStore } from 'agent-harness';
import { z } from 'zod';
import type { Db } from './database.ts';

const Sections = z.array(z.object({ key: z.string(), text: z.string() }));

export class Conversations implements ConversationStore {
  readonly #db: Db;

  constructor(db: Db) {
    this.#db = db;
  }

  create({ id, system, tools }: ConversationHead): void {
    this.#db
      .prepare('INSERT INTO conversations (id, started_at, system, tools) VALUES (?, ?, ?, ?)')
      .run(id, Date.now(), JSON.stringify(system), JSON.stringify(tools));
  }

  append(id: string, turn: string, message: Message): void {
    this.#db
      .prepare('INSERT INTO messages (conversation, turn, at, body) VALUES (?, ?, ?, ?)')
      .run(id, turn, Date.now(), JSON.stringify(message));
  }

  load(id: string): { head: ConversationHead; messages: Message[] } | undefined {
    const row = this.#db
      .prepare<[string], { system: string; tools: string }>(
        'SELECT system, tools FROM conversations WHERE id = ?',
      )
      .get(id);
    if (!row) return undefined;
    const bodies = this.#db
      .prepare<[string], string>('SELECT body FROM messages WHERE conversation = ? ORDER BY seq')
      .pluck()
      .all(id);
    return {
      head: {
        id,
        system: Sections.parse(JSON.parse(row.system)),
        tools: z.array(ToolSpec).parse(JSON.parse(row.tools)),
      },
      messages: bodies.map((body) => Message.parse(JSON.parse(body))),
    };
  }
}
