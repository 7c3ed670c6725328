// Takes the end or the length of an event out of a phrase, and leaves the start for the time parser.
import { time } from '../../src/skills/api.ts';

const DAY_SECONDS = 86_400;
const MAX_SECONDS = 366 * DAY_SECONDS;
/** In "2027-04-01 09:00-10:00", the dash starts an end and not an offset. */
const STAMP = String.raw`\d{4}-\d\d-\d\d(?:(?:t\d\d:\d\d| \d\d:\d\d:)[\d:.]*(?:z|[+-]\d\d:?\d\d)?| \d\d:\d\dz?)?`;
const STAMPS = new RegExp(
  `^(?:from )?(${STAMP})(?: ?(?:to|until|[/–-]) ?(${STAMP}))?(?: for (.+))?$`,
  'i',
);
const CLOCK = String.raw`(?:\d\d?(?::\d\d)?(?: o'clock)?(?: [ap]m)?|midnight)`;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
/** A number after this is a day of the month. */
const BEFORE_DAY = String.raw`(?<!\d(?:st|nd|rd|th)? (?:of )?)\b${MONTH} `;
const HOURS = new RegExp(
  String.raw`(?:\b(from|between|at) |(?<![\d:/-]|${BEFORE_DAY}))\b(${CLOCK}) (to|until|and) (${CLOCK})(?![\w:/-]| (?:of )?${MONTH}\b)`,
);
const LENGTH =
  /\b(?:for|lasting) ((?:\d|an?\b|half).*?\b(?:hours?|hrs?|h|min(?:ute)?s?|days?|weeks?)(?: and a half| (?:and )?\d+ min\w*)?)\b/;
const ALL_DAY = /,? ?\b(?:for )?(?:all|the whole|whole)[ -]day\b,?/;
export const REPEATS = /\b(?:every|(?:mon|tues|wednes|thurs|fri|satur|sun|week)days|weekends)\b/;

export interface EventPhrase {
  start: string;
  seconds?: number;
  /** It ends at the first of these times of day that comes after the start. */
  endReadings?: number[];
  /** These words name its last day, or its end on another day. */
  end?: string;
  isAllDay?: boolean;
}

export function secondsIn(length: string): number {
  const seconds = time.parseDuration(length);
  if (seconds && seconds <= MAX_SECONDS) return seconds;
  throw new Error(
    `"${length}" is not a length of up to a year. Give one such as "90 minutes" or "3 days".`,
  );
}

export const isStamp = (text: string): boolean =>
  /^\d{4}-\d\d-\d\d[t ]\d\d:/i.test(text) && STAMPS.test(text);

export function namesTimeOfDay(text: string): boolean {
  if (isStamp(text) || /^in .*\b(min|hour)/.test(text)) return true;
  const { clocks, usual } = time.takeTimes(text);
  return clocks.length + usual.length > 0;
}

export function splitPhrase(when: string): EventPhrase {
  const [, start, end, stated] = STAMPS.exec(when.trim()) ?? [];
  if (start) return { start, end, seconds: stated ? secondsIn(stated) : undefined };
  // A dash between two times or days means "to".
  const dashed = when
    .replace(new RegExp(`(?<=${BEFORE_DAY}\\d\\d?) ?[–-] ?(?=\\d)`, 'i'), ' to ')
    .replace(
      /(?<![\d-])(\d\d?(?::\d\d)?(?: ?[ap]m)?) ?[–-] ?(?=\d\d?(?![\d-]))/gi,
      (_, first: string, at: number) =>
        /\bfrom $/i.test(when.slice(0, at)) ? `${first} until ` : `from ${first} until `,
    )
    .replace(/ [–-] /, ' to ');
  const whole = time.standardSpelling(dashed);
  const isAllDay = ALL_DAY.test(whole);
  const text = whole.replace(ALL_DAY, ' ').trim();
  const [words, length = ''] = LENGTH.exec(text) ?? [];
  // "Every day for a week" and "at 8 for a week" say how long a series goes on.
  const isOfSeries =
    /day|week/.test(length) &&
    (REPEATS.test(text) || namesTimeOfDay(text.replace(words ?? '', '')));
  if (words && !isOfSeries)
    return { start: text.replace(words, ' ').trim(), seconds: secondsIn(length), isAllDay };
  return { ...(withHours(text) ?? withDays(text) ?? { start: text }), isAllDay };
}

function withHours(text: string): EventPhrase | undefined {
  const [words, lead, first = '', joint, last = ''] = HOURS.exec(text) ?? [];
  // "Ten to three" is one time.
  const isOneTime = joint === 'to' && lead !== 'from' && /^(5|10|20|25)$/.test(first);
  if (!words || isOneTime || (joint === 'and') !== (lead === 'between')) return undefined;
  const half = /\b(?:morning|afternoon|evening|night)\b/.exec(text)?.[0] ?? '';
  const readingsOf = (clock: string): number[] =>
    time.takeTimes(`at ${clock}`).clocks[0]?.readings ?? [];
  const [starts, endReadings] = [readingsOf(first), readingsOf(last)];
  const [[morning = 0], [end = 0]] = [starts, endReadings];
  const gap = (start: number): number => (end - start + DAY_SECONDS - 1) % DAY_SECONDS;
  // "From 2 to 4 pm" starts at the nearer 2, and "9 to 5" in the morning.
  const reading =
    endReadings.length === 1
      ? starts.toSorted((a, b) => gap(a) - gap(b))[0]
      : morning > end && !half
        ? morning
        : undefined;
  const clock =
    reading === undefined || starts.length === 1
      ? first
      : time.sayTime(reading * 1000, 'UTC').toLowerCase();
  return { start: text.replace(words, `at ${clock}`), endReadings };
}

function withDays(text: string): EventPhrase | undefined {
  const [, start, end] = /^(?:from )?(.+?) (?:to|until|through) (.+)$/.exec(text) ?? [];
  if (
    !start ||
    !end ||
    REPEATS.test(text) ||
    /\b(quarter|half|minutes?|at (5|10|2[05]))$/.test(start)
  )
    return undefined;
  const month = new RegExp(`\\b${MONTH}\\b(?: \\d{4})?`);
  const isNumber = (day: string): boolean => /^(the )?\d\d?(st|nd|rd|th)?$/.test(day);
  // In "3 to 5 May" and "May 3 to 5", the month is said once.
  if (isNumber(start))
    return month.test(end) ? { start: `${start} ${month.exec(end)?.[0]}`, end } : undefined;
  if (isNumber(end) && month.test(start)) return { start, end: `${end} ${month.exec(start)?.[0]}` };
  // "Monday to Friday at 9" is a series.
  return namesTimeOfDay(start) === namesTimeOfDay(end) ? { start, end } : undefined;
}
