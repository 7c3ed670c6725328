// Writes the spoken replies, and makes the card.
import {
  allOf,
  calendar,
  countOf,
  listCard,
  time,
  type Card,
  type Output,
} from '../../src/skills/api.ts';
import { isOneDay, onDay, type Asked } from './period.ts';

const CARD_ROWS = 10;
const NO_CALENDAR =
  'No calendar is set up. Add an event to start one, or connect yours in Settings, under Calendars.';

type Shown = calendar.Times & { title: string; place: string; isDeclined?: boolean };

export const nameOf = ({ title, isDeclined }: Shown): string =>
  isDeclined ? `${title} (declined)` : title;

export function agendaCard(title: string, events: Shown[], from: number, now: time.Now): Card {
  const entries = calendar.byDay(events.slice(0, CARD_ROWS), from, now);
  return { kind: 'agenda', title, entries, more: events.length - entries.length };
}

/** The day is said only once when the whole period is one day. */
export function sayEvents(events: Shown[], asked: Asked, period: string, now: time.Now): string {
  if (events.length === 0) return `Your calendar has nothing ${period}.`;
  const { span } = asked;
  // Only the first few are said, and putting a time into words is slow.
  const each = events.map((event, at) => {
    const [{ start, end, allDay }, title] = [event, nameOf(event)];
    if (at >= CARD_ROWS) return title;
    if (!allDay && start < span.from) return `${title} until ${time.sayMoment(end, now)}`;
    return `${title} ${sayStart(Math.max(start, span.from), allDay, asked, now)}`;
  });
  return `You have ${countOf(events.length, 'event')} ${period}: ${allOf(each)}.`;
}

function sayStart(ms: number, allDay: boolean, { span }: Asked, now: time.Now): string {
  const clock = allDay ? 'all day' : `at ${time.sayTime(ms, now.zone)}`;
  return isOneDay(span, now) ? clock : `${onDay(ms, now)} ${clock}`;
}

export function sayHours({ title, start, end }: Shown, now: time.Now): string {
  const isShort = isOneDay({ from: start, to: end }, now);
  const [from, to] = [start, end].map((ms) =>
    isShort ? time.sayTime(ms, now.zone) : time.sayMoment(ms, now),
  );
  return end > start ? `${title} from ${from} to ${to}` : `${title} at ${from}`;
}

/** Describes one event, with its place. */
export function sayEvent(event: Shown, wantsPlace: boolean, now: time.Now): string {
  const place = event.place ? `, at ${event.place}` : wantsPlace ? ', with no place given' : '';
  return `${nameOf(event)}, ${calendar.sayTimes(event, now)}${place}`;
}

/** Only the first warning is spoken, to keep the reply short. */
export function sayWarnings(warnings: string[]): string[] {
  const more = warnings.length > 1 ? ['"jarvis calendar" lists the other warnings.'] : [];
  return [...warnings.slice(0, 1), ...more];
}

/** With no calendar, the alarms and reminders are all that Jarvis knows of the user's plans. */
export function remindersIn(asked: Asked, entries: time.Entry[], now: time.Now): Output {
  const { period, said } = asked;
  const found = entries
    .flatMap((entry) => {
      const ms = entry.kind === 'timer' ? undefined : time.ringsIn(entry, period, now);
      return ms === undefined ? [] : { entry, ms };
    })
    .sort((a, b) => a.ms - b.ms);
  const each = found.map(
    ({ entry, ms }) => `the ${time.nameOf(entry)} ${sayStart(ms, false, asked, now)}`,
  );
  const plans =
    found.length > 0
      ? `${said.replace(/^./, (first) => first.toUpperCase())} you have ${allOf(each)}.`
      : `You have no alarms or reminders ${said}.`;
  const rows = found.map(({ entry, ms }) => ({
    name: entry.label || 'Alarm',
    detail: time.sayMoment(ms, now),
  }));
  return {
    text: `${NO_CALENDAR} ${plans}`,
    card: rows.length > 0 ? listCard('Alarms and reminders', rows) : undefined,
    trusted: !found.some(({ entry }) => entry.untrusted),
  };
}
