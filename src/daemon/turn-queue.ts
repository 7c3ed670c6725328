import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import { Problem } from '../system/errors.ts';
import type { Status } from './status.ts';

export const MAX_WAITING = 16;

/** Must not reject. A turn that was cancelled while it waited is still run, to report that. */
type Work = (turn: string, signal: AbortSignal) => Promise<void>;

interface Entry {
  id: string;
  work: Work;
  abort: AbortController;
}

/** Runs one turn at a time, in order. */
export class TurnQueue {
  readonly #status: Status;
  /** The first is running. */
  readonly #entries: Entry[] = [];
  #draining = Promise.resolve();

  constructor(status: Status) {
    this.#status = status;
  }

  add(work: Work): string {
    if (this.#entries.length > MAX_WAITING) {
      throw new Problem(
        `${MAX_WAITING} requests are already waiting. Try again when they are done.`,
      );
    }
    return this.#insert(work, this.#entries.length);
  }

  /** Cancels the running turn and goes next. */
  interrupt(work: Work): string {
    this.#entries[0]?.abort.abort();
    return this.#insert(work, 1);
  }

  cancel(id: string): void {
    this.#entries.find((entry) => entry.id === id)?.abort.abort();
  }

  cancelAll(): void {
    for (const { abort } of this.#entries) abort.abort();
  }

  /** Resolves when no turn is left. */
  drained(): Promise<void> {
    return this.#draining;
  }

  #insert(work: Work, position: number): string {
    const id = randomUUID();
    this.#entries.splice(position, 0, { id, work, abort: new AbortController() });
    if (this.#entries.length === 1) this.#draining = this.#drain();
    return id;
  }

  async #drain(): Promise<void> {
    const leave = this.#status.enter('thinking');
    for (let entry; (entry = this.#entries[0]); this.#entries.shift()) {
      // Whoever asked learns the turn's id before its first event.
      await nextTick();
      await entry.work(entry.id, entry.abort.signal);
    }
    leave();
  }
}
