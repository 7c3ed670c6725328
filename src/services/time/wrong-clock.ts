import { Temporal } from 'temporal-polyfill';
import type { Now } from './clock.ts';
import { localOf, msLeft, nextAfter, spanOf } from './due.ts';
import type { Due, Reading, Wall } from '../../store/timer-entries.ts';

/** Less than this is the ordinary drift of a clock, or the delay of a check. */
export const SLACK_MS = 60_000;
/** A clock that is set back by less than this comes to the same 7:00 again, and not to another day's. */
export const SAME_DAY_MS = 12 * 3_600_000;

export const readingOf = ({ ms, uptimeMs, boot }: Reading): Reading => ({ ms, uptimeMs, boot });

/** Gives how far the clock has been set back since then. Across a reboot, this is only the least that it was. */
export function setBackSince(then: Reading, now: Reading): number {
  const passed = then.boot === now.boot ? Math.max(0, now.uptimeMs - then.uptimeMs) : 0;
  return then.ms + passed - now.ms;
}

/** Tells whether the clock may have been set forward since then. Across a reboot, nobody can tell. */
export const mayHaveJumped = (then: Reading | undefined, now: Reading): boolean =>
  then?.boot !== now.boot || setBackSince(then, now) < -SLACK_MS;

/** Tells whether something may be overdue only because the clock is wrong. */
export function isDoubtful(due: Due, now: Now): boolean {
  if (due.type === 'paused' || msLeft(due, now) > -SLACK_MS) return false;
  return due.type === 'span' ? due.boot !== now.boot : mayHaveJumped(due.asOf, now);
}

/** Works out when something is due now that the clock has been set. It gives nothing when that is as before. */
export function corrected(due: Due, now: Now): Due | undefined {
  if (due.type === 'wall') return resumed(due, now) ?? rewound(due, now);
  if (due.type === 'paused' || due.boot !== now.boot) return undefined;
  // After a reboot, its end on the wall clock is all that there is to go by.
  const left = msLeft(due, now);
  return left > 0 && Math.abs(now.ms + left - due.ms) > SLACK_MS
    ? { ...due, ...spanOf(due.seconds, now, left) }
    : undefined;
}

/** A series that was moved on by a clock that was ahead goes back to its next time. */
function rewound(wall: Wall, now: Now): Wall | undefined {
  const { asOf, repeat, from, rang } = wall;
  if (!asOf || !repeat || setBackSince(asOf, now) <= (rang ? SAME_DAY_MS : SLACK_MS))
    return undefined;
  const today = localOf(now.ms, wall.zone ?? now.zone);
  const isBefore = (one: string, other: string): boolean =>
    Temporal.PlainDateTime.compare(one, other) < 0;
  const start = periodsBefore(wall, today);
  const { local: next } = nextAfter({ ...wall, local: start.toString() }, repeat, now);
  const local = from !== undefined && isBefore(next, from) ? from : next;
  if (!isBefore(local, wall.local)) return undefined;
  const before = { ms: asOf.ms, local: wall.local };
  return { ...wall, local, asOf: readingOf(now), rang: undefined, before };
}

/** It may be the earlier time that was wrong. A clock that jumps back to where it was has missed nothing. */
function resumed(wall: Wall, now: Now): Wall | undefined {
  const { before } = wall;
  if (!before || now.ms < before.ms - SLACK_MS || !isDoubtful(wall, now)) return undefined;
  return { ...wall, local: before.local, asOf: readingOf(now), rang: true, before: undefined };
}

/** Finds a time of the series that is a whole number of periods earlier, and before `limit`. */
function periodsBefore(
  { local, repeat }: Wall,
  limit: Temporal.PlainDateTime,
): Temporal.PlainDateTime {
  const time = Temporal.PlainDateTime.from(local);
  if (!repeat) return time;
  const unit = `${repeat.unit}s` as const;
  const apart = limit.toPlainDate().until(time, { largestUnit: unit })[unit];
  const periods = Math.max(0, Math.ceil(apart / repeat.every) + 1);
  const earlier = time.subtract({ [unit]: periods * repeat.every });
  return repeat.day ? earlier.with({ day: repeat.day }) : earlier;
}
