// Puts the times of events into words.
import type { Now } from '../time/clock.ts';
import { sayDay, sayMoment, sayTime } from '../time/wording.ts';
import { DAY, type Times } from './ical/wall-time.ts';
import type { CalendarEvent } from './types.ts';

/** Gives words such as "tomorrow from 1:00 PM to 2:00 PM" or "Friday 1 January, all day". */
export function sayTimes({ start, end, allDay }: Times, now: Now): string {
  if (!allDay) {
    if (end <= start) return sayMoment(start, now);
    return end - start < DAY
      ? `${sayDay(start, now)} from ${sayTime(start, now.zone)} to ${sayTime(end, now.zone)}`
      : `${sayMoment(start, now)} until ${sayMoment(end, now)}`;
  }
  const [first, last] = [sayDay(start, now), sayDay(end - 1, now)];
  return first === last ? `${first}, all day` : `${first} to ${last}`;
}

export interface AgendaRow {
  day: string;
  time: string;
  title: string;
  place: string;
}

/** Makes the rows of an agenda. An event that began before `from` is listed under that day. */
export function byDay(
  events: Pick<CalendarEvent, keyof Times | 'title' | 'place'>[],
  from: number,
  now: Now,
): AgendaRow[] {
  return events.map(({ title, place, start, end, allDay }) => {
    const [day, lastDay] = [
      sayDay(Math.max(start, from), now),
      sayDay(Math.max(start, end - 1), now),
    ];
    const isEarlier = sayDay(start, now) !== day;
    const isLonger = lastDay !== day && (allDay || isEarlier || end - start >= DAY);
    const [begins, ends] = [sayTime(start, now.zone), sayTime(end, now.zone)];
    const hours = isEarlier ? `Until ${ends}` : end > start ? `${begins} – ${ends}` : begins;
    const time =
      allDay || (isEarlier && isLonger) ? 'All day' : isLonger ? `From ${begins}` : hours;
    const until = isLonger ? `until ${allDay ? lastDay : sayMoment(end, now)}` : '';
    return {
      day: day.charAt(0).toUpperCase() + day.slice(1),
      time,
      title,
      place: [place, until].filter(Boolean).join(', '),
    };
  });
}
