import type { TimerRows } from '../store/timer-rows.ts';
import type { Clock, Now } from './clock.ts';
import { following, msLeft } from './due.ts';
import type { Entry } from './entries.ts';

/** Node's timers stand still in suspend and know nothing of the wall clock, so a long wait is made of short ones. */
const LONGEST_WAIT_MS = 2000;
const LATE_MS = 60_000;
const MAX_ENTRIES = 200;

export interface Ring {
  entry: Entry;
  /** When it should have rung, if that was a while ago. */
  lateSince: number | undefined;
}

interface Listener {
  ring(ring: Ring): void;
  fault(error: unknown): void;
}

/** Timers, alarms and reminders. Each is moved on in the database before it rings, so none rings twice. */
export class Timers {
  readonly now: Clock;
  readonly #rows: TimerRows;
  #listener: Listener | undefined;
  #waiting: NodeJS.Timeout | undefined;
  #rung: Entry[] = [];
  /** What rang though it couldn't be moved on, as on a full disk. */
  readonly #unsaved = new Set<string>();
  /** Ends the sound of whatever is ringing. */
  silence: () => void = () => undefined;

  constructor(rows: TimerRows, clock: Clock) {
    this.#rows = rows;
    this.now = clock;
  }

  /** False in a command that ends before anything is due. */
  get rings(): boolean {
    return this.#listener !== undefined;
  }

  /** Something that has rung, for a snooze. With no id, the last. */
  rung(id?: string): Entry | undefined {
    return this.#rung.findLast((entry) => entry.id === (id ?? entry.id));
  }

  /** The soonest first. */
  list(): Entry[] {
    const now = this.now();
    return this.#rows
      .all()
      .map((entry) => ({ entry, left: msLeft(entry.due, now) }))
      .sort((a, b) => a.left - b.left)
      .map(({ entry }) => entry);
  }

  /** Null removes it. */
  set(id: string, entry: Entry | null): void {
    if (entry && this.#rows.all().filter((other) => other.id !== id).length >= MAX_ENTRIES) {
      throw new Error(
        `There are already ${MAX_ENTRIES} timers, alarms and reminders. Cancel some first.`,
      );
    }
    this.#rows.set(id, entry);
    this.#wait(0);
  }

  start(listener: Listener): void {
    this.#listener = listener;
    this.check();
  }

  /** Rings whatever is due. */
  check(): void {
    const now = this.now();
    let next = Infinity;
    try {
      for (const entry of this.list().filter(({ due }) => due.type !== 'paused')) {
        const left = msLeft(entry.due, now);
        next = Math.min(next, left > 0 ? left : LONGEST_WAIT_MS);
        if (left > 0) break;
        this.#ring(entry, now, left);
      }
    } catch (error) {
      this.#listener?.fault(error);
    }
    if (next < Infinity) this.#wait(Math.min(next, LONGEST_WAIT_MS));
  }

  [Symbol.dispose](): void {
    clearTimeout(this.#waiting);
    this.#listener = undefined;
  }

  #ring(entry: Entry, now: Now, left: number): void {
    const due = following(entry.due, now);
    const key = JSON.stringify([entry.id, entry.due]);
    const hasRung = this.#unsaved.delete(key);
    try {
      this.#rows.set(entry.id, due ? { ...entry, due } : null);
    } catch (error) {
      this.#unsaved.add(key);
      if (!hasRung) this.#listener?.fault(error);
    }
    if (hasRung) return;
    this.#rung = [...this.#rung, entry].slice(-MAX_ENTRIES);
    this.#listener?.ring({ entry, lateSince: -left > LATE_MS ? now.ms + left : undefined });
  }

  #wait(ms: number): void {
    clearTimeout(this.#waiting);
    if (this.#listener) this.#waiting = setTimeout(this.check.bind(this), ms);
  }
}
