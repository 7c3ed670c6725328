// Reads the phrases of time that pick out what is already there, such as "tomorrow morning", "this week" or "7 o'clock".
import type { Entry } from '../../store/timer-entries.ts';
import type { Now } from './clock.ts';
import { parseDate } from './dates.ts';
import { following, instantOf, localOf, msLeft } from './due.ts';
import { standardSpelling } from './spelling.ts';
import { takeTimes } from './time-of-day.ts';
import { sayDay, sayTime } from './wording.ts';

type Local = ReturnType<typeof localOf>;
export type Day = ReturnType<Local['toPlainDate']>;

const HOUR = 3600;
const PARTS_OF_DAY: Record<string, [from: number, to: number]> = {
  morning: [0, 12],
  afternoon: [12, 18],
  evening: [17, 24],
  night: [17, 24],
};
const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );

export interface Period {
  /** These are left out when the phrase names no day. `said` reads well after "nothing". */
  days?: { from: number; to: number; said: string };
  /** These are the times of day that it may mean, in seconds since midnight. */
  clock?: number[];
  /** This is the part of the day, in seconds since midnight. */
  part?: { from: number; to: number };
  /** It names a series, as "weekday" and "every day" do. */
  isSeries: boolean;
  /** It names a day of the week, and so also a series that rings only then. */
  isWeekday: boolean;
  said: string;
}

export const todayOf = (now: Now): Day => localOf(now.ms, now.zone).toPlainDate();
export const startOf = (day: Day, zone: string): number => instantOf(day.toPlainDateTime(), zone);

export function secondsOfDay(ms: number, zone: string): number {
  const { hour, minute } = localOf(ms, zone);
  return hour * HOUR + minute * 60;
}

/** Gives the day that words such as "Friday", "the 14th of May" or "Christmas" name. It throws for other words. */
export function dayOf(words: string, now: Now): Day {
  const text = standardSpelling(words);
  const today = todayOf(now);
  if (text === 'yesterday') return today.subtract({ days: 1 });
  if (/^\d{4}-\d\d-\d\d$/.test(text))
    return todayOf({ ...now, ms: Date.parse(`${text}T12:00Z`), zone: 'UTC' });
  if (/end of (the|this) year$/.test(text)) return today.with({ month: 12, day: 31 });
  if (/end of (the|this) month$/.test(text)) return today.with({ day: today.daysInMonth });
  if (/^(the |this )?weekend$/.test(text))
    return today.add({ days: Math.max(0, 6 - today.dayOfWeek) });
  const day = parseDate(takeTimes(text).rest, today);
  if (!day)
    throw new Error(`I don't understand "${words}". Give a day such as "Friday" or "14 May".`);
  return day;
}

/** Gives the first day and the day after the last, for words that name several days. */
function rangeOf(words: string, today: Day): [Day, Day] | undefined {
  const ahead = words.startsWith('next') ? 1 : words.startsWith('last') ? -1 : 0;
  const monday = today.add({ days: 7 * ahead + 1 - today.dayOfWeek });
  const unit = /^(?:this |next |last )?(week|weekend|month)$/.exec(words)?.[1];
  if (unit === 'week') return [ahead ? monday : today, monday.add({ weeks: 1 })];
  if (unit === 'weekend') return [monday.add({ days: 5 }), monday.add({ weeks: 1 })];
  const month = MONTHS.indexOf(words) + 1;
  if (!unit && !month) return undefined;
  const months = month ? (month - today.month + 12) % 12 : ahead;
  const first = today.with({ day: 1 }).add({ months });
  return [months ? first : today, first.add({ months: 1 })];
}

const CLOCK = String.raw`\d[\d:]*(?: o'clock)?(?: [ap]m)?`;
const BETWEEN = new RegExp(`\\bbetween (${CLOCK}) and (${CLOCK})`);
/** With no "am" or "pm", people mean hours at which they are awake. */
const WAKING_HOURS = { from: 7 * HOUR, to: 24 * HOUR };

/** Narrows a period to the hours between two times, and says which hours it took them for. */
function between(first: string, last: string, period: Period): Period {
  const readingsOf = (clock: string): number[] =>
    takeTimes(`at ${clock}`).clocks[0]?.readings ?? [];
  const likely = period.part ?? WAKING_HOURS;
  const spans = readingsOf(first)
    .flatMap((from) => readingsOf(last).map((to) => ({ from, to })))
    .filter(({ from, to }) => from < to)
    .sort((a, b) => a.to - a.from - (b.to - b.from));
  const shortest = spans.filter(({ from, to }) => to - from <= 12 * HOUR);
  const part = shortest.find(({ from }) => from >= likely.from && from < likely.to) ?? spans[0];
  if (!part) throw new Error(`I don't understand "between ${first} and ${last}".`);
  const [from, to] = [part.from, part.to].map((seconds) => sayTime(seconds * 1000, 'UTC'));
  return { ...period, part, said: `${period.days?.said ?? ''} between ${from} and ${to}`.trim() };
}

export function periodOf(phrase: string, now: Now): Period {
  const text = standardSpelling(phrase);
  const [hours, first, last] = BETWEEN.exec(text) ?? [];
  if (hours && first && last) return between(first, last, periodOf(text.replace(hours, ''), now));
  const { clocks, rest } = takeTimes(text);
  const partName = /\b(morning|afternoon|evening|night)/.exec(text)?.[1];
  const [from, to] = PARTS_OF_DAY[partName ?? ''] ?? [];
  const words = rest
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^((at|on|for|in|from|over|the)( |$))+|( (at|on|for|in))+$/g, '');
  const isSeries = /\b(every|weekdays?|weekends)\b/.test(words);
  const days = words === '' || isSeries ? undefined : daysOf(words, now);
  const clock = clocks[0];
  const inPart =
    partName &&
    (days?.said === 'today' ? `this ${partName}` : `${days?.said ?? 'in the'} ${partName}`);
  return {
    days,
    clock: clock?.readings,
    part:
      from === undefined || to === undefined || clock
        ? undefined
        : { from: from * HOUR, to: to * HOUR },
    isSeries,
    isWeekday: /^(mon|tues|wednes|thurs|fri|satur|sun)days?$/.test(words),
    said: [
      inPart?.replace('this night', 'tonight') ?? days?.said,
      isSeries && words,
      clock && `at ${clock.words}`,
    ]
      .filter(Boolean)
      .join(' '),
  };
}

function daysOf(words: string, now: Now): NonNullable<Period['days']> {
  const range = rangeOf(words, todayOf(now));
  const first =
    range?.[0] ??
    dayOf(
      /^\d\d?(st|nd|rd|th)\b/.test(words)
        ? `the ${words}`
        : words.replace(/days$/, (end) => (/\d/.test(words) ? end : 'day')),
      now,
    );
  const [from, to] = [
    startOf(first, now.zone),
    startOf(range?.[1] ?? first.add({ days: 1 }), now.zone),
  ];
  if (!range) return { from, to, said: sayDay(from, now).replace(/^(?=[A-Z])/, 'on ') };
  const said = MONTHS.includes(words)
    ? `in ${first.toLocaleString('en', { month: 'long' })}`
    : words.replace(/^(?!this|next|last)/, 'this ');
  return { from, to, said };
}

/** Tells whether a moment is at the period's time of day, whatever its date. */
export function isAtTimeOf({ clock, part }: Period, ms: number, zone: string): boolean {
  const seconds = secondsOfDay(ms, zone);
  return clock?.includes(seconds) ?? (!part || (seconds >= part.from && seconds < part.to));
}

export const repeats = ({ due }: Entry): boolean =>
  due.type === 'wall' ? due.repeat !== undefined : due.type === 'span' && due.repeats === true;

/** Gives the first moment within the period at which an entry rings. */
export function ringsIn(entry: Entry, period: Period, now: Now): number | undefined {
  const { from = now.ms, to = Infinity } = period.days ?? {};
  const next = now.ms + msLeft(entry.due, now);
  const then = { ...now, ms: from - 1, uptimeMs: now.uptimeMs + from - 1 - now.ms };
  const due = next >= from || !period.days ? entry.due : following(entry.due, then);
  if (!due || (period.isSeries && !repeats(entry))) return undefined;
  const ms = then.ms + msLeft(due, then);
  return ms < to && isAtTimeOf(period, ms, now.zone) ? ms : undefined;
}
