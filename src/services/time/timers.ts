import type { TimerRows } from '../../store/timer-rows.ts';
import { attempt } from '../../lib/errors.ts';
import type { Clock, Now } from './clock.ts';
import { following, msLeft } from './due.ts';
import type { Entry } from '../../store/timer-entries.ts';
import { corrected, isDoubtful, readingOf, setBackSince, SLACK_MS } from './wrong-clock.ts';

/** Node's timers stand still in suspend and know nothing of the wall clock, so a long wait is made of short ones. */
const LONGEST_WAIT_MS = 2000;
/** If a clock that was ahead is corrected within this time, what it rang too early comes back. */
const DOUBT_MS = 3 * 86_400_000;
const MAX_ENTRIES = 200;

export interface Ring {
  entry: Entry;
  /** This is when it should have rung, if that was a while ago. */
  lateSince: number | undefined;
}

interface Listener {
  ring(ring: Ring): void;
  fault(error: unknown): void;
}

/** Keeps timers, alarms and reminders. Each is moved on in the database before it rings, so none rings twice. */
export class Timers {
  readonly now: Clock;
  readonly #rows: TimerRows;
  #listener: Listener | undefined;
  #waiting: NodeJS.Timeout | undefined;
  #rung: Entry[] = [];
  /** Ends the ringing, and takes down the notification of this entry. */
  dismiss: (id: string) => void = () => undefined;

  constructor(rows: TimerRows, clock: Clock) {
    this.#rows = rows;
    this.now = clock;
  }

  /** It is false in a command that ends before anything is due. */
  get rings(): boolean {
    return this.#listener !== undefined;
  }

  /** Finds something that has rung, for a snooze. With no id, it gives the last. */
  rung(id?: string): Entry | undefined {
    return this.#rung.findLast((entry) => entry.id === (id ?? entry.id));
  }

  /** The soonest comes first. */
  list(): Entry[] {
    const now = this.now();
    return this.#rows
      .all()
      .filter(({ rangAt }) => !rangAt)
      .map((entry) => ({ entry, left: msLeft(entry.due, now) }))
      .sort((a, b) => a.left - b.left)
      .map(({ entry }) => entry);
  }

  /** Lists what has rung, and is kept only in case the clock was wrong. */
  kept(): Entry[] {
    return this.#rows.all().filter(({ rangAt }) => rangAt);
  }

  /** Null removes the entry. */
  set(id: string, entry: Entry | null): void {
    if (
      entry &&
      this.#rows.all().filter((other) => other.id !== id && !other.rangAt).length >= MAX_ENTRIES
    ) {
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
      for (const entry of this.#rows.all()) {
        if (entry.rangAt) next = LONGEST_WAIT_MS;
        this.#followClock(entry, now);
      }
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

  /** If the disk is full, this is tried again at the next check. */
  #followClock(entry: Entry, now: Now): void {
    const changed = afterClockChange(entry, now);
    if (changed !== entry)
      attempt(() => {
        this.#rows.set(entry.id, changed);
      });
  }

  #ring(entry: Entry, now: Now, left: number): void {
    const { rung } = this.#rows;
    const rangAt = rung.get(entry);
    // On a disk that stays full, a series still rings each time.
    const unsaved =
      rangAt === undefined
        ? entry.due
        : following(entry.due, { ...now, ms: rangAt, uptimeMs: now.uptimeMs - (now.ms - rangAt) });
    const overdue = unsaved && (rangAt === undefined ? -left : -msLeft(unsaved, now));
    const isNew = overdue !== undefined && overdue >= 0;
    try {
      this.#rows.set(entry.id, isNew || unsaved ? afterRinging(entry, now) : null);
      rung.clear(entry);
    } catch (error) {
      if (isNew) rung.set(entry, now.ms);
      if (isNew) this.#listener?.fault(error);
    }
    if (!isNew) return;
    this.#rung = [...this.#rung, entry].slice(-MAX_ENTRIES);
    this.#listener?.ring({ entry, lateSince: overdue > SLACK_MS ? now.ms - overdue : undefined });
  }

  #wait(ms: number): void {
    clearTimeout(this.#waiting);
    if (this.#listener) this.#waiting = setTimeout(this.check.bind(this), ms);
  }
}

function afterRinging(entry: Entry, now: Now): Entry | null {
  const [due, doubtful] = [following(entry.due, now), isDoubtful(entry.due, now)];
  if (!due) return doubtful ? { ...entry, rangAt: readingOf(now) } : null;
  if (due.type !== 'wall' || entry.due.type !== 'wall') return { ...entry, due };
  // An earlier version didn't store the start of a series, which is this time at the latest.
  const from = due.asOf ? due.from : entry.due.local;
  return { ...entry, due: { ...due, from, asOf: readingOf(now), rang: !doubtful } };
}

/** Gives the same entry when nothing has changed, and null when it is no longer needed. */
function afterClockChange(entry: Entry, now: Now): Entry | null {
  const { rangAt, ...live } = entry;
  if (!rangAt) {
    const due = corrected(entry.due, now);
    return due ? { ...entry, due } : entry;
  }
  if (setBackSince(rangAt, now) > SLACK_MS && msLeft(entry.due, now) > 0) return live;
  return Math.abs(now.ms - rangAt.ms) > DOUBT_MS ? null : entry;
}
