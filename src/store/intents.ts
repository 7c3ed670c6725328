import { z } from 'zod';
import { attempt } from '../lib/errors.ts';
import { FileWork } from '../lib/files/file-steps.ts';
import type { Db } from './db.ts';
import { Facts } from './facts.ts';
import { Change } from './journal.ts';

export const Intent = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('files'),
    turn: z.string(),
    work: FileWork,
    /** The journal records these once the work is committed. */
    changes: z.array(Change),
    /** The work undoes the changes that have these numbers. */
    undoes: z.array(z.int()),
    /** The journal has it, and only clearing up is left. */
    recorded: z.boolean().optional(),
  }),
  z.object({
    kind: z.literal('state'),
    turn: z.string(),
    of: z.string(),
    key: z.string(),
    summary: z.string(),
    before: z.json(),
  }),
  z.object({ kind: z.literal('undo'), turn: z.string() }),
]);
export type Intent = z.infer<typeof Intent>;

/**
 * Tracks changes that have been begun. Each is written down first, so that one which is cut off can
 * be finished or rolled back.
 */
export class Intents {
  readonly #db: Db;
  readonly #facts: Facts;
  #all: Record<string, Intent>;
  readonly #underWay = new Set<string>();

  constructor(db: Db) {
    this.#db = db;
    this.#facts = new Facts(db);
    const stored = attempt(() =>
      z.record(z.string(), Intent).parse(JSON.parse(this.#facts.get('intents') ?? '{}')),
    );
    this.#all = stored ?? {};
  }

  /** Lists the intents that nobody is working on, the oldest first. */
  abandoned(): [id: string, intent: Intent][] {
    return Object.entries(this.#all).filter(([id]) => !this.#underWay.has(id));
  }

  /** Until it is disposed of, the intent doesn't count as abandoned. */
  hold(id: string): Disposable {
    this.#underWay.add(id);
    return { [Symbol.dispose]: () => this.#underWay.delete(id) };
  }

  /** Stores an intent, or with none ends it, in one transaction with `alongside`. */
  set(id: string, intent: Intent | undefined, alongside?: () => void): void {
    const all = intent
      ? { ...this.#all, [id]: intent }
      : Object.fromEntries(Object.entries(this.#all).filter(([other]) => other !== id));
    this.#db.transaction(() => {
      alongside?.();
      this.#facts.set('intents', JSON.stringify(all));
    })();
    this.#all = all;
  }
}
