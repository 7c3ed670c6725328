import type { AssistantEvent } from '../protocol/events.ts';
import { redactDeep, type Redact } from '../lib/secrets/keys.ts';
import type { Log } from '../lib/log.ts';

export type Listener = (event: AssistantEvent) => void;

/** Sends every event to the HUD, D-Bus and the command line, with secrets redacted. */
export class EventStream {
  readonly #listeners = new Set<Listener>();
  readonly #kept: AssistantEvent[] = [];
  readonly #redact: Redact;
  readonly #log: Log;

  constructor(redact: Redact, log: Log) {
    this.#redact = redact;
    this.#log = log;
  }

  /** Gives the function that unsubscribes. */
  subscribe(listener: Listener): () => void {
    this.#listeners.add(listener);
    for (const event of this.#kept.splice(0)) listener(event);
    return () => this.#listeners.delete(listener);
  }

  /** Keeps an event from startup, when nothing is listening yet. The next subscriber gets it. */
  keep(event: AssistantEvent): void {
    this.#kept.push(event);
  }

  /** A view that fails harms neither the turn nor the other views. */
  readonly emit: Listener = (event) => {
    const clean = redactDeep(event, this.#redact);
    for (const listener of this.#listeners) {
      try {
        listener(clean);
      } catch (error) {
        this.#log.warn({ err: error }, 'a listener failed');
      }
    }
  };
}
