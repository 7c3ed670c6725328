import { z } from 'zod';
import { Card } from '../protocol/cards.ts';
import { Outcome, type AssistantEvent } from '../protocol/events.ts';
import type { Db } from './db.ts';

/** Holds what the user saw of a turn, and the model didn't. */
export const TurnRecord = z.object({
  files: z.array(z.string()).optional(),
  /** The calls are in the order in which they ended. A card that this version can't draw is left out. */
  calls: z.array(
    z.object({
      id: z.string(),
      card: Card.optional().catch(undefined),
      asks: z.boolean().optional(),
    }),
  ),
  outcome: Outcome.optional(),
  problem: z.string().optional(),
});
export type TurnRecord = z.infer<typeof TurnRecord>;

const MAX_CARD_CHARACTERS = 50_000;

/** Stores each turn's record on its first message, so that it is deleted with that message. */
export class TurnRecords {
  readonly #db: Db;
  readonly #unstored = new Map<string, TurnRecord>();

  constructor(db: Db) {
    this.#db = db;
  }

  readonly follow = (event: AssistantEvent): void => {
    if (event.type === 'turn_started') this.#unstored.set(event.turn, { calls: [] });
    const record = 'turn' in event ? this.#unstored.get(event.turn) : undefined;
    if (!record) return;
    if (event.type === 'heard') record.files = event.files;
    else if (event.type === 'problem') record.problem = event.message;
    else if (event.type === 'tool_finished')
      record.calls.push({ id: event.call, card: keepable(event.card), asks: event.asks });
    else if (event.type === 'turn_finished') {
      record.outcome = event.outcome;
      this.#storeEnded();
    }
  };

  get(message: number): TurnRecord | undefined {
    const sql = 'SELECT record FROM turn_records WHERE message = ?';
    const json = this.#db.prepare<[number], string>(sql).pluck().get(message);
    return json === undefined ? undefined : TurnRecord.safeParse(JSON.parse(json)).data;
  }

  /** Deletes the records in which any text tells of a fact that is being forgotten. */
  forget(tells: (text: string) => boolean): void {
    this.#db.function('tells', (text) => Number(tells(String(text))));
    this.#db.exec(`DELETE FROM turn_records
      WHERE EXISTS (SELECT 1 FROM json_tree(record) WHERE type = 'text' AND tells(atom))`);
  }

  /** An instant command's messages wait for the turn that it ran beside, so its record waits too. */
  #storeEnded(): void {
    const sql = `INSERT OR REPLACE INTO turn_records (message, record)
      SELECT seq, ? FROM messages WHERE turn = ? ORDER BY seq LIMIT 1`;
    const ended = [...this.#unstored].filter(([, { outcome }]) => outcome !== undefined);
    const mayWait = ended.length < this.#unstored.size;
    for (const [turn, record] of ended) {
      this.#unstored.delete(turn);
      if (addsNothing(record)) continue;
      const { changes } = this.#db.prepare(sql).run(JSON.stringify(record), turn);
      if (changes === 0 && mayWait) this.#unstored.set(turn, record);
    }
  }
}

/** A rewrite holds the user's selection from another application, which is never stored. */
function keepable(card: Card | undefined): Card | undefined {
  if (!card || card.kind === 'rewrite') return undefined;
  return JSON.stringify(card).length <= MAX_CARD_CHARACTERS ? card : undefined;
}

function addsNothing({ files, calls, outcome }: TurnRecord): boolean {
  return outcome === 'done' && !files && calls.every(({ card, asks }) => !card && !asks);
}
