// Writes a new event as a calendar of its own.
import { Temporal } from 'temporal-polyfill';
import { calendarOf, component, escape, property, serialise, type Component } from './document.ts';
import { formatTime, namedZone, UTC, type Times } from './wall-time.ts';

/** A zone's definition lists its changes for this many years, which shows any yearly pattern in full. */
const YEARS_DEFINED = 30;
export const WEEKDAYS = ['MO', 'TU', 'WE', 'TH', 'FR', 'SA', 'SU'];

export interface NewEvent extends Times {
  uid: string;
  title: string;
  place?: string;
  notes?: string;
  /** `rule` is an RRULE with no end, and `last` is when its last occurrence starts. */
  repeat?: { rule: string; last?: number };
}

export const utc = (instant: number): string => formatTime({ wall: instant, form: 'utc' });

export function newEvent(event: NewEvent, zoneName: string, now: number): string {
  const { uid, title, place, notes, start, end, allDay, repeat } = event;
  const zone = namedZone(zoneName) ?? UTC;
  // A series needs its zone, to stay at the same hour when the clocks change. One time is exact in UTC.
  const isZoned = repeat !== undefined && !allDay && zoneName !== 'UTC';
  const form = allDay ? 'date' : isZoned ? 'local' : 'utc';
  const parameters = { date: ';VALUE=DATE', local: `;TZID=${zoneName}`, utc: '' }[form];
  const written = (instant: number): string =>
    form === 'utc' ? utc(instant) : formatTime({ wall: zone.toWall(instant), form });
  const until = repeat?.last === undefined ? '' : `;UNTIL=${(allDay ? written : utc)(repeat.last)}`;
  const lines = [
    property('UID', uid),
    ...['DTSTAMP', 'CREATED', 'LAST-MODIFIED'].map((name) => property(name, utc(now))),
    property('SUMMARY', escape(title)),
    property('DTSTART', written(start), parameters),
    property('DTEND', written(end), parameters),
    ...(repeat ? [property('RRULE', repeat.rule + until)] : []),
    ...(place ? [property('LOCATION', escape(place))] : []),
    ...(notes ? [property('DESCRIPTION', escape(notes))] : []),
  ];
  const definitions = isZoned ? [definitionOf(zoneName, start)] : [];
  return serialise(calendarOf([...definitions, component('VEVENT', lines)]));
}

interface Change {
  /** The wall clock shows this just as it changes. */
  local: Temporal.PlainDateTime;
  from: string;
  to: string;
}

function definitionOf(zone: string, start: number): Component {
  let at = Temporal.Instant.fromEpochMilliseconds(start)
    .toZonedDateTimeISO(zone)
    .subtract({ years: 1 });
  const lastYear = at.year + YEARS_DEFINED;
  const fixed = { local: new Temporal.PlainDateTime(1970, 1, 1), from: at.offset, to: at.offset };
  const changes: Change[] = [];
  for (let next = at.getTimeZoneTransition('next'); next && next.year < lastYear;) {
    changes.push({
      local: next.withTimeZone(at.offset).toPlainDateTime(),
      from: at.offset,
      to: next.offset,
    });
    at = next;
    next = at.getTimeZoneTransition('next');
  }
  const kinds = Map.groupBy(changes.length > 0 ? changes : [fixed], ({ from, to }) => from + to);
  return component('VTIMEZONE', [
    property('TZID', zone),
    ...[...kinds.values()].flatMap(observanceOf),
  ]);
}

function observanceOf([earliest, ...later]: Change[]): Component[] {
  if (!earliest) return [];
  const { local, from, to } = earliest;
  const written = (time: Temporal.PlainDateTime): string => time.toString().replace(/[-:]/g, '');
  const fromStart = (time: Temporal.PlainDateTime): number => Math.ceil(time.day / 7);
  const fromEnd = (time: Temporal.PlainDateTime): number =>
    -Math.ceil((time.daysInMonth - time.day + 1) / 7);
  const weekOf = [fromEnd, fromStart].find(
    (count) =>
      later.length >= YEARS_DEFINED - 2 &&
      later.every(
        ({ local: other }) =>
          count(other) === count(local) &&
          other.month === local.month &&
          other.dayOfWeek === local.dayOfWeek,
      ),
  );
  const day = `${weekOf?.(local)}${WEEKDAYS[local.dayOfWeek - 1]}`;
  const [before, after] = [from.replaceAll(':', ''), to.replaceAll(':', '')];
  return [
    component(Number(after) > Number(before) ? 'DAYLIGHT' : 'STANDARD', [
      property('DTSTART', written(local)),
      property('TZOFFSETFROM', before),
      property('TZOFFSETTO', after),
      ...(weekOf
        ? [property('RRULE', `FREQ=YEARLY;BYMONTH=${local.month};BYDAY=${day}`)]
        : later.map((change) => property('RDATE', written(change.local)))),
    ]),
  ];
}
