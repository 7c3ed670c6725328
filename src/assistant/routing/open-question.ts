import { z } from 'zod';
import { attempt } from '../../lib/errors.ts';
import { DirectCall } from '../../protocol/requests.ts';
import type { Facts } from '../../store/facts.ts';
import type { Recognised } from './grammar.ts';

/** After this long, the user's words are a new request and no answer. */
export const ANSWER_WITHIN_MS = 120_000;

const SlotQuestion = z.object({
  intent: z.string(),
  slots: z.record(z.string(), z.union([z.string(), z.number(), z.array(z.string())])),
});

/** A tool has asked which of several things was meant. Each choice has the input to call it with again. */
const ChoiceQuestion = z.object({
  request: z.string(),
  text: z.string(),
  tool: z.string(),
  choices: z.array(
    z.object({ label: z.string(), input: DirectCall.shape.input, isAll: z.boolean().optional() }),
  ),
});
export type ChoiceQuestion = z.infer<typeof ChoiceQuestion>;

export type Asked = Recognised | ChoiceQuestion;

const Stored = z.union([SlotQuestion, ChoiceQuestion]).and(z.object({ at: z.number() }));

/** Holds the instant command that waits for the answer to a question. It is stored, since each `jarvis ask` may be a process of its own. */
export class OpenQuestion {
  readonly #facts: Facts;

  constructor(facts: Facts) {
    this.#facts = facts;
  }

  get(): Asked | undefined {
    const json = this.#facts.get('question');
    const stored = json && attempt(() => Stored.parse(JSON.parse(json)));
    return stored && Math.abs(Date.now() - stored.at) < ANSWER_WITHIN_MS ? stored : undefined;
  }

  /** On a full disk the question is lost, and its answer goes to the model. */
  set(asked: Asked | undefined): void {
    attempt(() => {
      if (asked) this.#facts.set('question', JSON.stringify({ ...asked, at: Date.now() }));
      else if (this.#facts.get('question') !== undefined) this.#facts.clear('question');
    });
  }
}
