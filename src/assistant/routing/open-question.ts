import { z } from 'zod';
import { attempt } from '../../lib/errors.ts';
import type { Facts } from '../../store/facts.ts';
import type { Recognised } from './grammar.ts';

/** After this long, the user's words are a new request and no answer. */
export const ANSWER_WITHIN_MS = 120_000;

const Stored = z.object({
  at: z.number(),
  intent: z.string(),
  slots: z.record(z.string(), z.union([z.string(), z.number(), z.array(z.string())])),
});

/** The instant command that waits for the answer to a question. It is stored, since each `jarvis ask` may be a process of its own. */
export class OpenQuestion {
  readonly #facts: Facts;

  constructor(facts: Facts) {
    this.#facts = facts;
  }

  get(): Recognised | undefined {
    const json = this.#facts.get('question');
    const stored = json && attempt(() => Stored.parse(JSON.parse(json)));
    return stored && Math.abs(Date.now() - stored.at) < ANSWER_WITHIN_MS ? stored : undefined;
  }

  /** On a full disk the question is lost, and its answer goes to the model. */
  set(command: Recognised | undefined): void {
    attempt(() => {
      if (command) this.#facts.set('question', JSON.stringify({ ...command, at: Date.now() }));
      else if (this.#facts.get('question') !== undefined) this.#facts.clear('question');
    });
  }
}
