import { abortable, withTimeout } from 'agent-harness';
import pLimit from 'p-limit';
import { redactDeep, type Redact } from '../lib/secrets/keys.ts';
import type { Confirm } from '../policy/gate.ts';
import type { AssistantEvent } from '../protocol/events.ts';
import type { Answer, Confirmation } from '../protocol/requests.ts';
import type { Status } from './status.ts';
import type { OpenSpokenDialog, SpokenDialog, TurnSpeech } from './voice-port.ts';

/** The time counts from when the question is shown, so waiting behind another question uses none of it. */
const PATIENCE_MS = 120_000;

/** Puts a question on the screen or the terminal, and withdraws it when the signal fires. */
export type ShowDialog = (
  confirmation: Confirmation,
  signal: AbortSignal,
  onShown: () => void,
) => Promise<Answer>;

export interface ConfirmationsParts {
  /** This is undefined when there is nobody to ask. */
  show: ShowDialog | undefined;
  openSpoken: OpenSpokenDialog;
  status: Status;
  redact: Redact;
  emit: (event: AssistantEvent) => void;
}

export interface Asker {
  turn: string;
  speech?: TurnSpeech;
  job?: Confirmation['job'];
  beganAloud?: boolean;
}

/** Queues the questions of all turns and jobs, so that the user sees one at a time, in order. */
export class Confirmations {
  readonly #parts: ConfirmationsParts;
  readonly #oneAtATime = pLimit(1);
  #spoken: SpokenDialog | undefined;

  constructor(parts: ConfirmationsParts) {
    this.#parts = parts;
  }

  get isOpen(): boolean {
    return this.#oneAtATime.activeCount > 0;
  }

  /** `asker` is called when the question is put, since a turn may have become a job by then. */
  confirmFor(asker: () => Asker): Confirm | undefined {
    const { show, status } = this.#parts;
    if (!show) return undefined;
    return (confirmation, signal) => {
      // Someone who is listening must hear what they are waiting behind.
      if (asker().speech) this.#spoken?.askAloud();
      return status.during('confirming', () =>
        abortable(
          this.#oneAtATime(() =>
            withTimeout(PATIENCE_MS, signal, (open) =>
              this.#put(show, confirmation, asker(), open),
            ),
          ),
          signal,
        ),
      );
    };
  }

  async #put(
    show: ShowDialog,
    asked: Confirmation,
    { turn, speech, job, beganAloud }: Asker,
    signal: AbortSignal,
  ): Promise<Answer> {
    const { openSpoken, redact, emit } = this.#parts;
    const confirmation = redactDeep(job ? { ...asked, job } : asked, redact);
    const summary = confirmation.items.map((item) => item.summary).join('\n');
    emit({ type: 'confirmation_requested', turn, summary });
    const answered = new AbortController();
    const open = AbortSignal.any([signal, answered.signal]);
    const spoken = (this.#spoken = openSpoken(confirmation, { speech, beganAloud }, open));
    try {
      const clicked = show(confirmation, open, () => spoken?.shown());
      return await (spoken ? Promise.race([clicked, spoken.answer]) : clicked);
    } finally {
      this.#spoken = undefined;
      answered.abort();
    }
  }
}
