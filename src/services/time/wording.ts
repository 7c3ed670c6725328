import type { Now } from './clock.ts';
import { localOf, msLeft } from './due.ts';
import { sayDuration } from './durations.ts';
import type { Due, Entry } from '../../store/timer-entries.ts';
import { sayRepeat } from './repeats.ts';

/** Gives words such as "tomorrow at 7:30 AM". */
export function sayMoment(ms: number, now: Now): string {
  return `${sayDay(ms, now)} at ${sayTime(ms, now.zone)}`;
}

export function sayTime(ms: number, timeZone: string): string {
  return new Date(ms)
    .toLocaleTimeString('en-US', { timeZone, timeStyle: 'short' })
    .replace(/\s/, ' ');
}

export function sayDay(ms: number, now: Now): string {
  const [then, today] = [
    localOf(ms, now.zone).toPlainDate(),
    localOf(now.ms, now.zone).toPlainDate(),
  ];
  const near = ['yesterday', 'today', 'tomorrow'][today.until(then).days + 1];
  const year = then.year === today.year ? undefined : 'numeric';
  return (
    near ??
    new Date(ms).toLocaleDateString('en-GB', {
      timeZone: now.zone,
      weekday: 'long',
      day: 'numeric',
      month: 'long',
      year,
    })
  );
}

export function sayDue(due: Due, now: Now): string {
  const next = sayMoment(now.ms + msLeft(due, now), now);
  if (due.type === 'wall' && due.repeat) return `${sayRepeat(due.repeat)}, next ${next}`;
  return due.type === 'span' && due.repeats
    ? `every ${sayDuration(due.seconds).replace(/^1 (?=\w+$)/, '')}, next ${next}`
    : next;
}

/** Gives words such as "pasta timer", "5 minute timer" or "alarm". */
export function nameOf({ kind, label, due }: Entry): string {
  if (kind === 'reminder') return `reminder "${label}"`;
  const length =
    kind === 'timer' && due.type !== 'wall' ? sayDuration(due.seconds).replace(/s\b/g, '') : '';
  return `${label || length} ${kind}`.trim();
}
