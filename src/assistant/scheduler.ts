import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import type { Status } from './status.ts';
import { checkRoom } from './waiting.ts';

/** `last` waits for the others, `instead` cancels the running turn and goes next, and `beside` waits for nothing. */
type Place = 'last' | 'instead' | 'beside';

/** Must not reject. A turn that was cancelled while it waited still gets its place, to report that. */
type Work = (
  turn: string,
  signal: AbortSignal,
  place: (where: Place) => Promise<void>,
) => Promise<void>;

interface Entry {
  abort: AbortController;
  start: PromiseWithResolvers<undefined>;
}

/** Runs one turn at a time, in order, but for those that take their place beside it. */
export class TurnQueue {
  readonly #status: Status;
  readonly #all = new Map<string, Entry & { done: Promise<void> }>();
  /** The first is running. */
  readonly #line: Entry[] = [];
  /** Turns take their places in the order that they came. */
  #placing: Promise<unknown> = Promise.resolve();

  constructor(status: Status) {
    this.#status = status;
  }

  get isEmpty(): boolean {
    return this.#all.size === 0;
  }

  /** An urgent turn is never refused. */
  add(work: Work, urgent = false): string {
    if (!urgent) checkRoom(this.#all.size);
    const id = randomUUID();
    const entry: Entry = { abort: new AbortController(), start: Promise.withResolvers() };
    const placed = Promise.withResolvers<undefined>();
    const place = async (where: Place): Promise<void> => {
      placed.resolve(undefined);
      if (where === 'beside') return;
      if (where === 'instead') this.#line[0]?.abort.abort();
      this.#line.splice(where === 'instead' ? 1 : this.#line.length, 0, entry);
      if (this.#line[0] !== entry) await entry.start.promise;
    };
    const leave = this.#status.enter('thinking');
    // Whoever asked learns the turn's id before its first event.
    const done = this.#placing
      .then(() => nextTick())
      .then(() => work(id, entry.abort.signal, place))
      .finally(() => {
        placed.resolve(undefined);
        this.#all.delete(id);
        if (this.#line[0] === entry) this.#line.shift();
        this.#line[0]?.start.resolve(undefined);
        leave();
      });
    this.#placing = placed.promise;
    this.#all.set(id, { ...entry, done });
    return id;
  }

  cancel(id: string): void {
    this.#all.get(id)?.abort.abort();
  }

  cancelAll(except?: string): void {
    for (const [id, { abort }] of this.#all) if (id !== except) abort.abort();
  }

  /** Resolves when no turn is left. */
  async drained(): Promise<void> {
    while (!this.isEmpty) await Promise.all(this.#all.values().map(({ done }) => done));
  }
}
