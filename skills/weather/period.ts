import type { Temporal } from 'temporal-polyfill';
import { time } from '../../src/skills/api.ts';

/** A period is the part of the forecast that the user asked for. */
export interface Period {
  /** These count from the town's today, which is 0. */
  days: number[];
  /** The hours run from the first up to the second, and past 24 into the next day. */
  hours?: [number, number];
  /** The reply says it in these words, such as "tomorrow evening". */
  label: string;
}

const PARTS_OF_DAY: Record<string, [number, number]> = {
  morning: [6, 12],
  afternoon: [12, 18],
  evening: [18, 22],
  night: [20, 30],
};
const WEEK = 7;
const SATURDAY = 6;

const range = (from: number, count: number): number[] =>
  Array.from({ length: count }, (_, at) => from + at);

export function nameOfDay(today: Temporal.PlainDate, day: number): string {
  if (day < 2) return day === 0 ? 'today' : 'tomorrow';
  const date = time.sayDate(Date.parse(today.add({ days: day }).toString()), 'UTC');
  return day < WEEK ? date.replace(/ .*/, '') : date;
}

export function sayDay(today: Temporal.PlainDate, day: number): string {
  return `${day < 2 ? '' : 'on '}${nameOfDay(today, day)}`;
}

/** `today` and `now` are the town's own, which may not be the user's. */
export function periodOf(when: string, today: Temporal.PlainDate, now: time.Now): Period {
  const words = time.withDigits(when);
  const stretch = stretchOf(words, today);
  if (stretch) return stretch;

  const part = /morning|afternoon|evening|night/.exec(words)?.[0];
  const hasHour = /\d ?[ap]\.?m|\d:\d\d|\bat \d|o'?clock|\bnoon|midday|midnight|hour|minute/.test(
    words,
  );
  const dayWords = words
    .replace(
      /\b(in the |at |this )?(morning|afternoon|evening|night)\b|\b(later|early|late|for|on)\b/g,
      '',
    )
    .trim();
  const known = hasHour ? undefined : dayNamed(dayWords, today);
  const moment = (): Temporal.PlainDateTime => {
    const due = time.parseWhen({ text: hasHour ? when : dayWords, kind: 'reminder' }, now);
    return time.localOf(now.ms + time.msLeft(due, now), now.zone);
  };
  const day = known ?? today.until(moment().toPlainDate()).days;
  if (hasHour) {
    const { hour } = moment();
    return {
      days: [day],
      hours: [hour, hour + 1],
      label: `${sayDay(today, day)} at ${sayClock(hour)}`,
    };
  }
  if (!part) return { days: [day], label: sayDay(today, day) };
  const todays = part === 'night' ? 'tonight' : `this ${part}`;
  return {
    days: [day],
    hours: PARTS_OF_DAY[part],
    label: day === 0 ? todays : `${sayDay(today, day)} ${part}`,
  };
}

export function sayClock(hour: number, minute = 0): string {
  const minutes = minute === 0 ? '' : `:${String(minute).padStart(2, '0')}`;
  return `${hour % 12 || 12}${minutes} ${hour < 12 ? 'AM' : 'PM'}`;
}

function stretchOf(words: string, { dayOfWeek }: Temporal.PlainDate): Period | undefined {
  if (/(mon|tues|wednes|thurs|fri|satur|sun)day|^in (a|\d+) |\bfrom\b/.test(words))
    return undefined;
  const isNext = /\bnext\b/.test(words);
  if (words.includes('weekend')) {
    const saturday = SATURDAY - dayOfWeek + (isNext && dayOfWeek >= SATURDAY ? WEEK : 0);
    const label = saturday > SATURDAY - 1 ? 'next weekend' : 'this weekend';
    return { days: range(saturday, 2).filter((day) => day >= 0), label };
  }
  if (/\bnext week\b/.test(words))
    return { days: range(WEEK + 1 - dayOfWeek, WEEK), label: 'next week' };
  const count = /week|extended/.test(words)
    ? WEEK
    : Number(/(\d+) days?\b/.exec(words.replace(/few|couple of|several/, '3'))?.[1]);
  return count > 1
    ? {
        days: range(0, Math.min(count, 2 * WEEK)),
        label: `over the next ${Math.min(count, 2 * WEEK)} days`,
      }
    : undefined;
}

/** A reminder's "today" may be over already, and its "Friday" is never today. A forecast's can be. */
function dayNamed(words: string, today: Temporal.PlainDate): number | undefined {
  if (/^(|today|tonight|(the )?rest of the day)$/.test(words)) return 0;
  if (words === 'tomorrow') return 1;
  const weekday = words.replace(/^this /, '');
  return range(0, WEEK).find(
    (days) =>
      today.add({ days }).toLocaleString('en', { weekday: 'long' }).toLowerCase() === weekday,
  );
}
