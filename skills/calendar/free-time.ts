// Tells whether the user is free, and when.
import { allOf, time, type calendar } from '../../src/skills/api.ts';
import { onDay, overlaps, type Asked } from './period.ts';
import { sayEvents, sayHours } from './replies.ts';

const MAX_STRETCHES = 7;

/** An all-day event, or one that is marked as free time or was declined, doesn't make the user busy. */
const isBusy = ({ allDay, isFree }: calendar.CalendarEvent): boolean => !allDay && !isFree;

function daysIn({ from, to }: calendar.Span, now: time.Now): calendar.Span[] {
  const days: calendar.Span[] = [];
  for (let start = from; start < to;) {
    const end = time.startOf(time.todayOf({ ...now, ms: start }).add({ days: 1 }), now.zone);
    days.push({ from: start, to: end });
    start = end;
  }
  return days;
}

/** Gives words such as "until 9:00 AM" for each gap that isn't over. The events come in the order of their starts. */
function gapsIn(span: calendar.Span, busy: calendar.Times[], now: time.Now): string[] {
  const at = (ms: number): string => time.sayTime(ms, now.zone);
  const first = now.ms < span.to ? Math.max(span.from, now.ms) : span.from;
  const gaps: string[] = [];
  let from = first;
  for (const { start, end } of busy) {
    if (start > from)
      gaps.push(from === first ? `until ${at(start)}` : `from ${at(from)} to ${at(start)}`);
    from = Math.max(from, end);
  }
  return from < span.to ? [...gaps, `after ${at(from)}`] : gaps;
}

/** With a calendar missing, Jarvis can't be sure, and so never calls the user free. */
export function sayIfFree(
  events: calendar.CalendarEvent[],
  asked: Asked,
  isSure: boolean,
  now: time.Now,
): string {
  const { said, hours, period } = asked;
  const stretches = hours ?? daysIn(asked.span, now);
  if (!events.some(isBusy)) {
    if (!isSure) return `So I can't tell whether you're free ${said}.`;
    const others = events.filter(({ isDeclined }) => !isDeclined).map(({ title }) => title);
    return `You're free ${said}${others.length > 0 ? `, apart from ${allOf(others)}` : ''}.`;
  }
  if (stretches.length > MAX_STRETCHES || (!isSure && !hours))
    return sayEvents(events, asked, said, now);
  const sayStretch = (span: calendar.Span): string => {
    const busy = events.filter((event) => isBusy(event) && overlaps(event, span));
    const clock = period.clock ? ` at ${time.sayTime(span.from, now.zone)}` : '';
    const then = stretches.length === 1 ? said : `${onDay(span.from, now)}${clock}`;
    if (busy.length === 0) return isSure ? `You're free ${then}.` : '';
    const gaps = isSure && span.to - span.from > 60_000 ? gapsIn(span, busy, now) : [];
    const free = `You're free ${hours ? '' : `${then} `}${new Intl.ListFormat('en-GB').format(gaps)}.`;
    if (!hours && gaps.length > 0) return free;
    const taken = `You're busy ${then}: ${allOf(busy.slice(0, 50).map((one) => sayHours(one, now)))}.`;
    return gaps.length > 0 ? `${taken} ${free}` : taken;
  };
  return stretches.map(sayStretch).filter(Boolean).join(' ');
}
