// A wall time is what a clock on the wall shows, held as the milliseconds at which a clock in UTC shows the same.

export const HOUR = 3_600_000;
export const DAY = 24 * HOUR;

/** Converts between wall times and instants. */
export interface Zone {
  toInstant(wall: number): number;
  toWall(instant: number): number;
}

export interface Written {
  wall: number;
  form: 'date' | 'local' | 'utc';
}

/** These are instants. A whole day runs from midnight to midnight in the user's zone. */
export interface Times {
  start: number;
  end: number;
  allDay: boolean;
}

/** Days and weeks go by the wall clock, and hours by real time. */
export interface Length {
  days: number;
  ms: number;
}

/** What a calendar holds can't be understood. The message says which part. */
export class Unreadable extends Error {}

const TIME =
  /^(\d{4})-?(\d\d)-?(\d\d)(?:T(\d\d):?(\d\d)(?::?(\d\d))?(?:\.\d+)?)?(Z|[+-]\d\d:?\d\d)?$/i;
const LENGTH =
  /^([+-]?)P(?=.*\d)(?:(\d{1,4})W)?(?:(\d{1,5})D)?T?(?:(\d{1,6})H)?(?:(\d{1,8})M)?(?:(\d{1,10})S)?$/i;

export const midnightOf = (wall: number): number => Math.floor(wall / DAY) * DAY;
export const quoted = (text: string): string => `"${text.replace(/\p{Cc}/gu, '').slice(0, 40)}"`;

export function parseTime(text: string): Written {
  const [, year, month, day, hour, minute = '0', second = '0', offset] =
    TIME.exec(text.trim()) ?? [];
  const date = Date.parse(`${year}-${month}-${day}T00:00Z`);
  const [hours, minutes, seconds] = [Number(hour ?? 0), Number(minute), Number(second)];
  if (new Date(date).getUTCDate() !== Number(day) || hours > 24 || minutes > 59 || seconds > 60)
    throw new Unreadable(`${quoted(text)} is not a date`);
  if (hour === undefined) return { wall: date, form: 'date' };
  const wall = date + hours * HOUR + minutes * 60_000 + seconds * 1000;
  return offset
    ? { wall: wall - (parseOffset(offset) ?? 0), form: 'utc' }
    : { wall, form: 'local' };
}

export function formatTime({ wall, form }: Written): string {
  const digits = new Date(wall).toISOString().replace(/[-:]/g, '');
  return form === 'date'
    ? digits.slice(0, 8)
    : `${digits.slice(0, 15)}${form === 'utc' ? 'Z' : ''}`;
}

export function parseOffset(text: string): number | undefined {
  const [, sign, hours, minutes = '0', seconds = '0'] =
    /^([+-]?)(\d\d?)(?::?(\d\d)(?::?(\d\d))?)?$/.exec(text.trim()) ?? [];
  if (hours === undefined) return undefined;
  const ms = Number(hours) * HOUR + Number(minutes) * 60_000 + Number(seconds) * 1000;
  return sign === '-' ? -ms : ms;
}

export function parseLength(text: string): Length {
  const [, sign, ...parts] = LENGTH.exec(text.trim()) ?? [];
  if (sign === undefined) throw new Unreadable(`${quoted(text)} is not a length of time`);
  const [weeks = 0, days = 0, hours = 0, minutes = 0, seconds = 0] = parts.map(
    (part: string | undefined) => Number(part ?? 0) * (sign === '-' ? -1 : 1),
  );
  return { days: weeks * 7 + days, ms: hours * HOUR + minutes * 60_000 + seconds * 1000 };
}

/** As RFC 5545 has it, a time that comes twice is the first, and one that is skipped takes the offset before the gap. */
export function zoneWith(offsetAt: (instant: number) => number): Zone {
  return {
    toWall: (instant) => instant + offsetAt(instant),
    toInstant(wall) {
      const [before, after] = [offsetAt(wall - DAY), offsetAt(wall + DAY)];
      if (before === after || offsetAt(wall - before) === before) return wall - before;
      return offsetAt(wall - after) === after ? wall - after : wall - before;
    },
  };
}

export const UTC = zoneWith(() => 0);

const named = new Map<string, Zone | undefined>();

/** Gives the zone of the time zone database that has this name, if there is one. */
export function namedZone(timeZone: string): Zone | undefined {
  if (!named.has(timeZone)) named.set(timeZone, lookUp(timeZone));
  return named.get(timeZone);
}

function lookUp(timeZone: string): Zone | undefined {
  let format: Intl.DateTimeFormat;
  try {
    format = new Intl.DateTimeFormat('en', { timeZone, timeZoneName: 'longOffset' });
  } catch {
    return undefined;
  }
  return zoneWith((instant) => parseOffset(format.format(instant).replace(/.*GMT/, '')) ?? 0);
}
