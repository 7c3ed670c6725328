import type { Log } from '../lib/log.ts';

/** Runs one piece of work at a time while nobody waits, and drops it the moment that somebody does. */
export class Background {
  readonly #log: Log;
  #abort = new AbortController();
  #running = Promise.resolve();

  constructor(log: Log) {
    this.#log = log;
  }

  /** Replaces whatever was running. */
  start(work: (signal: AbortSignal) => Promise<void>): void {
    const stopped = this.stop();
    const { signal } = (this.#abort = new AbortController());
    this.#running = stopped
      .then(() => (signal.aborted ? undefined : work(signal)))
      .catch((error: unknown) => {
        if (!signal.aborted) this.#log.warn({ err: error }, 'background work failed');
      });
  }

  /** Resolves once the work has let go. */
  stop(): Promise<void> {
    this.#abort.abort();
    return this.#running;
  }
}
