import { Temporal } from 'temporal-polyfill';
import type { Now } from './clock.ts';
import type { Due, Repeat, Span, Wall } from '../../store/timer-entries.ts';

export function spanOf(seconds: number, now: Now, leftMs = seconds * 1000): Span {
  return {
    type: 'span',
    seconds,
    ms: now.ms + leftMs,
    uptimeMs: now.uptimeMs + leftMs,
    boot: now.boot,
    mostMs: leftMs,
  };
}

/** The result is negative once it is overdue. */
export function msLeft(due: Due, now: Now): number {
  if (due.type === 'paused') return due.leftMs;
  if (due.type === 'wall')
    return instantOf(Temporal.PlainDateTime.from(due.local), due.zone ?? now.zone) - now.ms;
  if (due.boot === now.boot) return due.uptimeMs - now.uptimeMs;
  const { mostMs = Infinity } = due;
  // With more left than there was before the reboot, the clock is behind and only the uptime is sure.
  return due.ms - now.ms > mostMs ? mostMs - now.uptimeMs : due.ms - now.ms;
}

/** Gives the next time of something that has fallen due. The times that were missed are passed over. */
export function following(due: Due, now: Now): Due | undefined {
  if (due.type === 'wall') {
    const next = due.repeat && nextAfter(due, due.repeat, now);
    const last = due.repeat?.last;
    return next && last && Temporal.PlainDateTime.compare(next.local, last) > 0 ? undefined : next;
  }
  if (due.type === 'paused' || !due.repeats) return undefined;
  const period = due.seconds * 1000;
  return { ...spanOf(due.seconds, now, period + (msLeft(due, now) % period)), repeats: true };
}

/** Finds the first time of a series, from `local` on, that is still to come. */
export function nextAfter(wall: Wall, repeat: Repeat, now: Now): Wall {
  let local = Temporal.PlainDateTime.from(wall.local);
  // Looking up the zone is slow, and a clock that jumps decades leaves thousands of times to pass.
  const longPast = localOf(now.ms, now.zone).subtract({ days: 3 });
  while (
    Temporal.PlainDateTime.compare(local, longPast) < 0 ||
    repeat.weekdays?.includes(local.dayOfWeek) === false ||
    instantOf(local, wall.zone ?? now.zone) <= now.ms
  ) {
    local = step(local, repeat);
  }
  return { ...wall, repeat, local: local.toString() };
}

/** Gives the time of a series that comes after `local`, whatever its end. */
export function step(
  local: Temporal.PlainDateTime,
  { unit, every, weekdays, day, times = [] }: Repeat,
): Temporal.PlainDateTime {
  const later = times.find((time) => Temporal.PlainTime.compare(time, local) > 0);
  if (later && weekdays?.includes(local.dayOfWeek) !== false) return local.withPlainTime(later);
  const from = times[0] ? local.withPlainTime(times[0]) : local;
  if (weekdays) {
    const laterDay = weekdays.find((weekday) => weekday > local.dayOfWeek);
    const weekday = laterDay ?? (weekdays[0] ?? 1) + 7 * every;
    return from.add({ days: weekday - local.dayOfWeek });
  }
  const next = from.add({ [`${unit}s`]: every });
  return day ? next.with({ day }) : next;
}

/** A time that comes twice means its first occurrence. One that the clocks skip means the moment that they jump. */
export function instantOf(local: Temporal.PlainDateTime, zone: string): number {
  const earlier = local.toZonedDateTime(zone, { disambiguation: 'earlier' });
  const skipped = !earlier.toPlainDateTime().equals(local);
  return ((skipped && earlier.getTimeZoneTransition('next')) || earlier).epochMilliseconds;
}

export function localOf(ms: number, zone: string): Temporal.PlainDateTime {
  return Temporal.Instant.fromEpochMilliseconds(Math.round(ms))
    .toZonedDateTimeISO(zone)
    .toPlainDateTime();
}
