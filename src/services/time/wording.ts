import { Temporal } from 'temporal-polyfill';
import type { Now } from './clock.ts';
import { instantOf, localOf, msLeft, step } from './due.ts';
import { sayDuration } from './durations.ts';
import type { Due, Entry, Repeat, Wall } from '../../store/timer-entries.ts';
import { sayRepeat } from './repeats.ts';
import { sayDate } from './say-date.ts';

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
  const { days } = today.until(then);
  const near = ['yesterday', 'today', 'tomorrow'][days + 1];
  const year = then.year === today.year || (days > 0 && days <= 7) ? undefined : 'numeric';
  return near ?? sayDate(ms, now.zone, year);
}

export function sayDue(due: Due, now: Now): string {
  const next = sayMoment(now.ms + msLeft(due, now), now);
  if (due.type === 'wall' && due.repeat) return saySeries(due, due.repeat, next, now);
  return due.type === 'span' && due.repeats
    ? `every ${sayDuration(due.seconds).replace(/^1 (?=\w+$)/, '')}, starting ${next}`
    : next;
}

function saySeries(wall: Wall, repeat: Repeat, next: string, now: Now): string {
  const msOf = (local: Temporal.PlainDateTime): number => instantOf(local, wall.zone ?? now.zone);
  const list = (items: string[]): string => new Intl.ListFormat('en-GB').format(items);
  const first = Temporal.PlainDateTime.from(wall.local);
  const last = repeat.last ? Temporal.PlainDateTime.from(repeat.last) : undefined;
  if (last?.equals(first)) return next;
  // Two times are clearer named one by one than as a rule.
  if (last?.equals(step(first, repeat))) {
    const isSameDay = sayDay(msOf(first), now) === sayDay(msOf(last), now);
    return list([next, isSameDay ? sayTime(msOf(last), now.zone) : sayMoment(msOf(last), now)]);
  }
  const times = repeat.times?.map((time) => sayTime(msOf(first.withPlainTime(time)), now.zone));
  const at = list(times ?? [sayTime(msOf(first), now.zone)]);
  const until = last ? ` until ${sayDay(msOf(last), now)}` : '';
  const start = times ? next : sayDay(msOf(first), now);
  return `${sayRepeat(repeat)} at ${at}${until}, starting ${start}`;
}

/** Gives words such as "pasta timer", "5 minute timer" or "alarm". */
export function nameOf({ kind, label, due }: Entry): string {
  if (kind === 'reminder') return `reminder "${label}"`;
  const length =
    kind === 'timer' && due.type !== 'wall' ? sayDuration(due.seconds).replace(/s\b/g, '') : '';
  return `${label || length} ${kind}`.trim();
}
