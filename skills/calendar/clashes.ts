import { allOf, explain, time, type calendar, type SkillContext } from '../../src/skills/api.ts';
import { onDay, overlaps } from './period.ts';
import { sayHours } from './replies.ts';

/** A series is checked this far ahead. */
const SERIES_MS = 90 * 86_400_000;

/** Gives a warning to add to the answer, or "". It looks once the event is stored, so that a series is checked as it really falls. */
export async function sayClashes(
  calendars: SkillContext['calendars'],
  { uid, start, end, allDay, isSeries }: calendar.Times & { uid: string; isSeries: boolean },
  now: time.Now,
  signal: AbortSignal,
): Promise<string> {
  if (allDay) return '';
  const span = { from: start, to: isSeries ? start + SERIES_MS : Math.max(end, start + 1) };
  const agenda = await calendars
    .find(signal)
    .then((found) => calendars.read(found, span, now.zone, signal))
    // The change was made, and a failure here would take it back.
    .catch((error: unknown) => ({ events: [], problems: [explain(error)] }));
  const isOwn = (event: calendar.CalendarEvent): boolean =>
    event.uid === uid && (isSeries || event.start === start);
  const own = agenda.events
    .filter(isOwn)
    .map((one) => ({ from: one.start, to: Math.max(one.end, one.start + 1) }));
  const clashes = agenda.events.filter(
    (event) =>
      !isOwn(event) && !event.allDay && !event.isFree && own.some((one) => overlaps(event, one)),
  );
  const each = clashes.map((one, at) =>
    at > 5 ? '' : `${sayHours(one, now)}${isSeries ? ` ${onDay(one.start, now)}` : ''}`,
  );
  const unchecked =
    agenda.problems.length > 0
      ? ` I couldn't check every calendar for a clash. ${agenda.problems.join(' ')}`
      : '';
  return (clashes.length > 0 ? ` It clashes with ${allOf(each)}.` : '') + unchecked;
}
