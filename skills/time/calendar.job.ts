import ical, { type ParameterValue, type VEvent } from 'node-ical';
import { serveJob } from '../../src/skills/job-api.ts';

export interface CalendarEvent {
  title: string;
  place: string;
  start: number;
  end: number;
  allDay: boolean;
}

export function eventsIn({
  text,
  from,
  to,
}: {
  text: string;
  from: number;
  to: number;
}): CalendarEvent[] {
  if (!/^BEGIN:VCALENDAR/im.test(text)) throw new Error('It is not an ICS calendar.');
  const range = { from: new Date(from), to: new Date(to), expandOngoing: true };
  return Object.values(ical.parseICS(text))
    .filter((item): item is VEvent => item?.type === 'VEVENT' && 'start' in item)
    .flatMap((event) => ical.expandRecurringEvent(event, range))
    .filter(
      ({ event, start, end }) =>
        event.status !== 'CANCELLED' &&
        start.getTime() < to &&
        (end.getTime() > from || start.getTime() >= from),
    )
    .map(({ summary, event, start, end, isFullDay }) => ({
      title: textOf(summary) || 'Untitled',
      place: textOf(event.location),
      start: start.getTime(),
      end: end.getTime(),
      allDay: isFullDay,
    }));
}

function textOf(value: ParameterValue | undefined): string {
  return ((typeof value === 'object' ? value.val : value) ?? '')
    .replace(/\s+/g, ' ')
    .slice(0, 200)
    .toWellFormed();
}

await serveJob(eventsIn);
