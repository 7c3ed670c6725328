import { MONTH, PART_OF_DAY, regexAll, WEEKDAY } from './vocabulary.ts';

export const HOUR = 3600;
export const DAY = 24 * HOUR;
/** A day with no time means this one. */
export const DEFAULT_TIME = 9 * HOUR;
const HALF_DAY = 12 * HOUR;
const USUAL_HOURS: Record<string, number> = { morning: 9, afternoon: 15, evening: 19, night: 21 };
/** Until this hour it is still the night of the day before. */
export const END_OF_NIGHT = 5;

export type Kind = 'alarm' | 'reminder';

/** This is one time of day in a phrase. */
export interface ClockTime {
  words: string;
  /** The phrase has it at this index. */
  index: number;
  hour: number;
  /** Each reading is in seconds since midnight. There are two, morning first, when the half of the day wasn't said. */
  readings: number[];
  /** It belongs to the night that follows the named day, as in "Friday night at one". */
  afterMidnight: boolean;
}

export interface TimesOfDay {
  clocks: ClockTime[];
  /** With no clock time, these are the usual times of the named parts of the day, in seconds since midnight. */
  usual: number[];
  /** These words are left for the date. */
  rest: string;
}

const PARTS = regexAll`\b(?:in the |at )?(${PART_OF_DAY})s?\b`;
const AFTER_BARE_HOUR = String.raw`(?=,? *$|,? (?:and|starting|from|until|except|in|on|at night|for|this|next|every|the|today|tomorrow|week(?:day|end)s?|${WEEKDAY}(?:s(?! from| later| time))?|${PART_OF_DAY})\b)`;
/** A number alone is an hour after "at", at the start, or after a word that can't be part of a date. */
const BEFORE_BARE_HOUR = String.raw`(?<=^|\b(?:at|for|by|today|tomorrow|every day|weekdays?|${PART_OF_DAY}),? |(?:[ap]m|at \d\d?|:\d\d|o'clock)(?:,|,? and) )`;
const CLOCK_FORMS = [
  String.raw`\b(?:a )?(?<amount>half|quarter|\d\d?)(?: min(?:ute)?s?)? (?<side>past|after|to|before) (?<base>\d\d?|midnight)\b(?!:| ${MONTH}\b)(?: o'clock)?`,
  String.raw`(?<![\d:.-])(?<hour>\d\d?)(?::(?<minute>\d\d)(?::(?<second>[0-5]\d))?(?: o'clock)?| o'clock|(?= [ap]m\b))`,
  String.raw`${BEFORE_BARE_HOUR}(?<bare>\d\d?)${AFTER_BARE_HOUR}`,
  'midnight',
];
const CLOCK = regexAll`(?:${CLOCK_FORMS.join('|')})(?: (?<half>[ap]m)\b)?`;

/** Takes the times of day out of a phrase in standard spelling. It throws for one that can't be, such as "25:00". */
export function takeTimes(text: string): TimesOfDay {
  const found = [...text.matchAll(CLOCK)];
  const parts = [...text.matchAll(PARTS)].map(([, part = '']) => part);
  const rest = text.replace(CLOCK, ' ').replace(PARTS, ' ');
  if (found.length === 0)
    return { clocks: [], usual: parts.map((part) => (USUAL_HOURS[part] ?? 0) * HOUR), rest };

  const isList = text.split(/,|\band\b/).every((words) => [...words.matchAll(CLOCK)].length <= 1);
  const hasPartEach = parts.length === found.length;
  if (!isList || (!hasPartEach && new Set(parts).size > 1))
    throw new Error("I don't understand which of those times you mean.");
  const clocks = found.map((match, index) => {
    // In "8 am and 8 in the evening", the evening isn't said of the first time.
    const shared = found.length > 1 && match.groups?.half ? undefined : parts[0];
    return clockTime(match, hasPartEach ? parts[index] : shared);
  });
  return { clocks: clocks.map(withSharedHalf), usual: [], rest };
}

/** One "am" serves both times of "6 and 6:30 am", and of "6 am and 6:30". In "11 and 1 pm", the 11 is the one before. */
function withSharedHalf(clock: ClockTime, at: number, clocks: ClockTime[]): ClockTime {
  const isKnown = ({ readings }: ClockTime): boolean => readings.length === 1;
  if (isKnown(clock)) return clock;
  const [later = -Infinity] = clocks.slice(at).find(isKnown)?.readings ?? [];
  const [earlier = Infinity] = clocks.slice(0, at).findLast(isKnown)?.readings ?? [];
  const reading =
    clock.readings.findLast((each) => each < later) ??
    clock.readings.find((each) => each > earlier && each - earlier <= 2 * HOUR);
  return reading === undefined ? clock : { ...clock, readings: [reading] };
}

function clockTime(match: RegExpExecArray, part: string | undefined): ClockTime {
  const {
    amount,
    side,
    base,
    minute = '0',
    second = '0',
    half: said,
    ...groups
  } = match.groups ?? {};
  const words = match[0];
  const isMidnight = words.includes('midnight');
  const written = isMidnight ? '12' : (base ?? groups.hour ?? groups.bare ?? '');
  const hour = Number(written);
  const shift = amount === 'half' ? 30 : amount === 'quarter' ? 15 : Number(amount ?? 0);
  if (hour > 23 || Number(minute) > 59 || shift > 59)
    throw new Error(`${words} is not a time of day.`);

  const smallHours = isMidnight || (part === 'night' && hour % 12 < END_OF_NIGHT && hour <= 12);
  const ofPart = smallHours || part === 'morning' ? 'am' : part && 'pm';
  const stated = hour > 12 ? 'pm' : said;
  if ((hour > 12 && said === 'am') || (stated && ofPart && part !== 'night' && stated !== ofPart))
    throw new Error(`I don't understand whether ${words} is AM or PM.`);
  // A leading zero and a timestamp both show a 24-hour clock.
  const is24Hour = written.startsWith('0') || /\d{4}-\d\d-\d\d \d\d:/.test(match.input);
  const half = stated ?? ofPart ?? (is24Hour ? (hour === 12 ? 'pm' : 'am') : undefined);
  const minutes = Number(minute) + (side === 'to' || side === 'before' ? -shift : shift);
  const seconds = (hour % 12) * HOUR + minutes * 60 + Number(second);
  const readings = (half ? [half] : ['am', 'pm']).map(
    (each) => (seconds + (each === 'pm' ? HALF_DAY : 0) + DAY) % DAY,
  );
  const afterMidnight =
    (isMidnight || part === 'night') && readings.every((reading) => reading < HALF_DAY);
  return { words, index: match.index, hour, readings, afterMidnight };
}

/**
 * Gives the reading that is plainly meant, or nothing when the user must be asked. `rest` holds the
 * phrase's words for the date, and `secondsNow` is the present time of day.
 */
export function plainReading(
  { hour, readings }: ClockTime,
  kind: Kind,
  rest: string,
  secondsNow: number,
): number | undefined {
  const [am = 0, pm] = readings;
  if (pm === undefined) return am;
  const isToday = /\btoday\b/.test(rest) && !/\b(from|after|every|starting)\b/.test(rest);
  if (isToday && am <= secondsNow && hour !== 12) return pm;
  const hasDay = !isToday && /[a-z\d]/.test(rest.replace(/\b(at|for|by|and)\b/g, ''));
  if (hasDay) return onAnotherDay(hour, kind, am, pm);

  const wait = (reading: number): number => (reading - secondsNow + DAY - 1) % DAY;
  const isSoon = (reading: number): boolean => wait(reading) < 3 * HOUR;
  if (wait(pm) < wait(am)) {
    // An alarm "for seven", set in the afternoon, may be for dinner or for the next morning.
    const mayBeForWaking = kind === 'alarm' && hour >= 4 && hour < 12;
    return !mayBeForWaking || (hour < 6 && isSoon(pm)) || wait(pm) < HOUR / 2 ? pm : undefined;
  }
  if (kind === 'alarm') return hour >= 4 && hour < 12 ? am : isSoon(am) ? am : undefined;
  if (hour === 12 || hour === 6) return undefined;
  if (hour < 6) return isSoon(am) ? undefined : pm;
  return hour >= 10 || isSoon(am) || secondsNow > pm ? am : undefined;
}

/** Alarms are mostly for the morning, and reminders for the waking day, which has two sevens, eights and nines. */
function onAnotherDay(hour: number, kind: Kind, am: number, pm: number): number | undefined {
  if (hour === 12) return pm;
  if (kind === 'alarm') return hour >= 4 ? am : undefined;
  return hour <= 6 ? pm : hour >= 10 ? am : undefined;
}
