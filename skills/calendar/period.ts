// Works out which stretches of time a question is about.
import { countOf, time, type calendar } from '../../src/skills/api.ts';

const MINUTE_MS = 60_000;
/** With no "am" or "pm", an hour before this one is in the afternoon. */
const WAKING_SECONDS = 7 * 3600;

export interface Asked {
  span: calendar.Span;
  /** These are the hours that it names on each day. With none, it is about whole days. */
  hours?: calendar.Span[];
  /** This reads well after "nothing". */
  said: string;
  period: time.Period;
}

export function daysFrom(from: string | undefined, days: number, now: time.Now): Asked {
  const first = from === undefined ? time.todayOf(now) : time.dayOf(from, now);
  if (from !== undefined && first.toString() !== from) throw new Error(`${from} is not a date.`);
  const start = from === undefined ? now.ms : time.startOf(first, now.zone);
  const span = { from: start, to: time.startOf(first.add({ days }), now.zone) };
  const said =
    days === 1
      ? onDay(start, now)
      : from === undefined
        ? days >= 365
          ? 'in the coming year'
          : `in the next ${countOf(days, 'day')}`
        : `in the ${countOf(days, 'day')} from ${time.sayDay(start, now)}`;
  return {
    span,
    said,
    period: { days: { ...span, said }, isSeries: false, isWeekday: false, said },
  };
}

export const onDay = (ms: number, now: time.Now): string =>
  time.sayDay(ms, now).replace(/^(?=[A-Z])/, 'on ');

/** Gives nothing for words that name a series, such as "every day". */
export function periodIn(when: string, now: time.Now): Asked | undefined {
  if (/^(right )?now$/i.test(when.trim())) {
    const span = { from: now.ms, to: now.ms + MINUTE_MS };
    return { ...daysFrom(undefined, 1, now), span, hours: [span], said: 'right now' };
  }
  const named = time.periodOf(when, now);
  if (named.days ?? named.isSeries) return askedFor(named, now);
  // "Am I free at three" is about the next time that it is three.
  const today = askedFor(time.periodOf(`today ${when}`, now), now);
  const isOver = today?.hours?.every(({ to }) => to <= now.ms);
  return isOver ? askedFor(time.periodOf(`tomorrow ${when}`, now), now) : today;
}

function askedFor(period: time.Period, now: time.Now): Asked | undefined {
  const { days, clock, part } = period;
  if (!days) return undefined;
  const waking = clock?.filter((seconds) => clock.length === 1 || seconds >= WAKING_SECONDS);
  const parts = waking?.map((from) => ({ from, to: from + 60 })) ?? (part && [part]);
  if (!parts) return { span: days, said: period.said, period };
  const hours: calendar.Span[] = [];
  for (
    let day = time.todayOf({ ...now, ms: days.from });
    time.startOf(day, now.zone) < days.to;
    day = day.add({ days: 1 })
  ) {
    const at = (seconds: number): number =>
      time.instantOf(day.toPlainDateTime().add({ seconds }), now.zone);
    hours.push(...parts.map(({ from, to }) => ({ from: at(from), to: at(to) })));
  }
  const coming = hours.filter(({ to }) => to > now.ms);
  const meant = waking && coming.length > 0 ? coming : hours;
  const clocks = new Set(meant.map(({ from }) => time.sayTime(from, now.zone)));
  const said = waking ? `${days.said} at ${[...clocks].join(' and ')}` : period.said;
  return { span: days, hours: meant, said, period };
}

/** "At ten" and "at eleven" are in the morning, as for a new event. Only seven to nine may be either. */
export function withLikelyHour(asked: Asked, now: time.Now): Asked {
  const { hours = [], period } = asked;
  const [first] = hours;
  const [morning = 0] = period.clock ?? [];
  if (!first || hours.length !== 2 || morning < 10 * 3600 || !isOneDay(asked.span, now))
    return asked;
  const said = `${onDay(first.from, now)} at ${time.sayTime(first.from, now.zone)}`;
  return { ...asked, hours: [first], said };
}

export const isOneDay = ({ from, to }: calendar.Span, now: time.Now): boolean =>
  time.todayOf({ ...now, ms: from }).equals(time.todayOf({ ...now, ms: Math.max(from, to - 1) }));

/** An event that takes no time counts as a minute long. */
export const overlaps = ({ start, end }: calendar.Times, { from, to }: calendar.Span): boolean =>
  start < to && Math.max(end, start + MINUTE_MS) > from;

export const isWithin = (event: calendar.Times, { hours }: Asked): boolean =>
  hours?.some((span) => overlaps(event, span)) ?? true;
