import * as chrono from 'chrono-node/en';
import { Temporal } from 'temporal-polyfill';
import { localeHasDayFirst } from '../../lib/text/date-order.ts';
import { holidayIn, nthWeekday, onOrAfter } from './holidays.ts';
import { MONTH, monthNumber, regex, regexAll, WEEKDAY, weekdayNumber } from './vocabulary.ts';

type Day = Temporal.PlainDate;
type Reader = (words: string, today: Day) => Day | undefined;

const NTH = String.raw`(\d\d?)(?:st|nd|rd|th)?`;
const LENGTH_PART = /(\d+|an?|(?:a )?couple(?: of)?) (day|week|fortnight|month|year)s?'?/g;
const LENGTH = String.raw`(?:(?:\d+|an?|(?:a )?couple(?: of)?) (?:day|week|fortnight|month|year)'?s?'?(?: and | )?)+`;
const SOME_MONTH = String.raw`(?:(?:this |next )?month|(?:this |next )?${MONTH}(?: \d{4})?)`;
/** The date library would read these as something, and drop what they say. */
const UNREAD = /\b(hours?|minutes?|mins?|seconds?|last|past|previous|ago|within|for)\b/;

/** Takes out the small words that say nothing about which day is meant. */
export const dateWordsOf = (words: string): string =>
  words
    .replace(/\b(at|on|the|by|and(?! (?:\d+|an?) [dwm]))\b|,|(?<= |^)-(?= |$)/g, ' ')
    .replace(/\s+/g, ' ')
    .trim()
    .replace(/^(?:(?:for|of|later)(?: |$))+|(?: (?:for|of|in))+$|^in$/g, '');

/** Reads a day from words in standard spelling. It gives nothing unless it understands every word. */
export function parseDate(phrase: string, today: Day): Day | undefined {
  const words = dateWordsOf(phrase);
  for (const read of READERS) {
    const day = read(words, today);
    if (day) return day;
  }
  return undefined;
}

/** Reads "2 weeks and 3 days". */
export function parseLength(words: string): Temporal.Duration | undefined {
  if (!regex`^${LENGTH}$`.test(words)) return undefined;
  const length = { years: 0, months: 0, weeks: 0, days: 0 };
  for (const [, amount = '', unit] of words.matchAll(LENGTH_PART)) {
    const count = amount.includes('couple') ? 2 : amount.startsWith('a') ? 1 : Number(amount);
    if (count > 40_000) throw new Error("I don't understand a time that far off.");
    if (unit === 'fortnight') length.weeks += 2 * count;
    else length[`${unit}s` as keyof typeof length] += count;
  }
  return Temporal.Duration.from(length);
}

/** Reads "the 15th" or "the last day", for which it gives 31. */
export function dayOfMonth(phrase: string): number | undefined {
  const words = dateWordsOf(phrase);
  if (/^(last day|end)$/.test(words)) return 31;
  const day = Number(regex`^${NTH}(?: day)?$`.exec(words)?.[1]);
  return day >= 1 && day <= 31 ? day : undefined;
}

const nextWithNumber: Reader = (words, today) => {
  const day = dayOfMonth(words);
  if (!day || words === 'end') return undefined;
  if (words.includes('last')) return today.with({ day });
  let from = today;
  while (day < from.day || day > from.daysInMonth) from = from.with({ day: 1 }).add({ months: 1 });
  return from.with({ day });
};

/** Reads "in 3 days", "a week tomorrow", "2 weeks before Christmas" and "the day after Friday". */
const counted: Reader = (words, today) => {
  const text = words
    .replace(/^(?=(?:day|week|fortnight|month) (?:after|before|from) )/, '1 ')
    .replace(/^next day$/, 'in 1 day')
    .replace(regex`^(${WEEKDAY}|today|tomorrow) (week|fortnight)$`, '1 $2 from $1')
    .replace(regex`^1 (week|month) after next$`, 'in 2 $1s')
    .replace(regex`^(${WEEKDAY}) after next$`, '1 week after next $1');
  const [, lead, amount = '', link, from] =
    regex`^(in |after )?(${LENGTH})(?:time|later|(from|after|before|(?=today|tomorrow|${WEEKDAY}$)) ?(.+))?$`.exec(
      text,
    ) ?? [];
  // "In 2 weeks on Friday" names a week, and isn't counted from Friday.
  if (lead && link === '') return undefined;
  const length = parseLength(amount.trim());
  const start = !from || from === 'now' ? today : parseDate(from, today);
  return length && start?.add(link === 'before' ? length.negated() : length);
};

/** Reads "three Fridays from now". */
const countedWeekdays: Reader = (words, today) => {
  const [, count, name] =
    regex`^(?:in )?([1-9]\d?) (${WEEKDAY})s(?: from (?:now|today)| later| time)?$`.exec(words) ??
    [];
  return name
    ? onOrAfter(today.add({ days: 1 }), weekdayNumber(name)).add({ weeks: Number(count) - 1 })
    : undefined;
};

const workingDays: Reader = (words, today) => {
  const [, count] =
    /^(?:in |after )?(\d\d?|next) (?:business|working|work) ?days?(?: from (?:now|today)| later)?$/.exec(
      words,
    ) ?? [];
  if (!count) return undefined;
  let day = today;
  for (let left = count === 'next' ? 1 : Number(count); left > 0; left--)
    day = day.add({ days: day.dayOfWeek >= 5 ? 8 - day.dayOfWeek : 1 });
  return day;
};

/** Reads "the 15th of next month", "the end of May" and "the first Monday of June". */
const withinMonth: Reader = (words, today) => {
  const text = words.replace(regex`^((?:this|next) month) (.+)$`, '$2 of $1');
  const [, place = '', month = ''] = regex`^(.+?) (?:of |in )?(${SOME_MONTH})$`.exec(text) ?? [];
  const [, nth, weekday] = regex`^([1-5]|last)(?:st|nd|rd|th)? (${WEEKDAY})$`.exec(place) ?? [];
  const number = /^(start|1st week)$/.test(place) ? 1 : dayOfMonth(place);
  if (!weekday && !number) return undefined;
  const pick = (first: Day): Day | undefined => {
    if (!weekday)
      return /\d/.test(place) && Number(number) > first.daysInMonth
        ? undefined
        : first.with({ day: number });
    const day = nthWeekday(first, weekdayNumber(weekday), nth === 'last' ? -1 : Number(nth));
    return day.month === first.month ? day : undefined;
  };
  return monthsNamed(month, today)
    .map(pick)
    .find((day, index, all) => day && (index === all.length - 1 || !isBefore(day, today)));
};

/** Gives the first day of each month that the words may mean, the soonest first. */
function monthsNamed(words: string, today: Day): Day[] {
  const first = today.with({ day: 1 });
  if (words === 'month') return [first, first.add({ months: 1 })];
  if (words.endsWith('month')) return [first.add({ months: words.startsWith('next') ? 1 : 0 })];
  const [, name = '', year] = regex`(${MONTH})(?: (\d{4}))?$`.exec(words) ?? [];
  const month = first.with({ month: monthNumber(name) });
  if (year) return [month.with({ year: Number(year) })];
  // The 29th of February may be eight years away.
  return Array.from({ length: 9 }, (_, years) => month.add({ years }));
}

export const isBefore = (one: Day, other: Day): boolean =>
  Temporal.PlainDate.compare(one, other) < 0;

const endOfPeriod: Reader = (words, today) => {
  const [, which, period] = /^end of (?:(this|next) )?(week|year)$/.exec(words) ?? [];
  const ahead = which === 'next' ? 1 : 0;
  if (period === 'year') return today.with({ month: 12, day: 31 }).add({ years: ahead });
  // People mean the working week, unless that is over.
  const last = ahead === 0 && today.dayOfWeek > 5 ? 7 : 5;
  return period ? today.add({ days: 7 * ahead + last - today.dayOfWeek }) : undefined;
};

const weekend: Reader = (words, today) => {
  if (!/^(over |this |next )?weekend$/.test(words)) return undefined;
  const saturday = today.add({ days: 6 - today.dayOfWeek });
  return words.startsWith('next')
    ? saturday.add({ weeks: 1 })
    : today.dayOfWeek === 7
      ? today
      : saturday;
};

/** Reads a day of the week beside other words, which either name its week or name a date that must agree with it. */
const weekdayAndMore: Reader = (words, today) => {
  const [, name, other] =
    regex`^(?:this |next )?(${WEEKDAY}) (?:of |in (?!\d|a))?(.+)$`.exec(words) ??
    regex`^(?=.+ (${WEEKDAY})$)(.+?) (?:this |next )?${WEEKDAY}$`.exec(words) ??
    [];
  if (!name || !other || /^(this|next|last)$/.test(other)) return undefined;
  const weekday = weekdayNumber(name);
  const [, nth, month] = regex`^([1-4])(?:st|nd|rd|th) week (?:of|in) (.+)$`.exec(other) ?? [];
  if (nth) return withinMonth(`${nth} ${name} of ${month}`, today);
  const day = /^(this|next) week$/.test(other)
    ? today.add({ weeks: other.startsWith('this') ? 0 : 1 })
    : parseDate(other, today);
  if (!day || day.dayOfWeek === weekday) return day;
  if (/\b(weeks?|fortnight)\b/.test(other)) return day.add({ days: weekday - day.dayOfWeek });
  return /\b(months?|years?) (from|later)|^in \w+ months?$/.test(other)
    ? onOrAfter(day, weekday)
    : undefined;
};

/** Reads a date in digits. Where 5/3 could be either, the user's locale decides, and dots put the day first. */
const inDigits: Reader = (words, today) => {
  const [, year, month, date] = /^(\d{4})[-/. ](\d\d?)[-/. ](\d\d?)$/.exec(words) ?? [];
  if (year) return withinMonth(`${date} ${monthName(Number(month))} ${year}`, today);
  const [, one, mark, two, last] =
    /^(?:this |next )?(\d\d?)([-/.]| (?=\d\d? \d{4}))(\d\d?)(?:(?:\2| )(\d{4}|\d\d))?$/.exec(
      words,
    ) ?? [];
  if (!one) return undefined;
  const isDayFirst =
    Number(one) > 12 || (Number(two) <= 12 && (mark === '.' || localeHasDayFirst()));
  const [day, number] = isDayFirst ? [one, two] : [two, one];
  return withinMonth(
    `${day} ${monthName(Number(number))} ${last?.padStart(4, '20') ?? ''}`.trim(),
    today,
  );
};

const monthName = (month: number): string =>
  'jan feb mar apr may jun jul aug sep oct nov dec'.split(' ')[month - 1] ?? 'none';

/** Reads a day, a month's name and perhaps a year, in any order and with any marks between them. */
const withMonthName: Reader = (words, today) => {
  const pieces = words
    .replace(/\b(?:of )?(this|next) year\b/, (_, which) =>
      String(today.year + (which === 'next' ? 1 : 0)),
    )
    .replace(/^(this|next) |\b(of|day|in)\b/g, ' ')
    .replace(/'(?=\d\d$)/, '20')
    .split(/[-/. ]+/)
    .filter(Boolean);
  const month = pieces.find((piece) => regex`^${MONTH}$`.test(piece));
  const fullYear = pieces.find((piece) => /^\d{4}$/.test(piece));
  const [day, shortYear, ...more] = pieces.filter((piece) => piece !== month && piece !== fullYear);
  if (!month || !day || !regex`^${NTH}$`.test(day) || more.length > 0) return undefined;
  if (shortYear && (fullYear || !/^\d\d$/.test(shortYear))) return undefined;
  // With only spaces between them, the 10 of "June 5 10" is as likely an hour as a year.
  if (shortYear && Number(shortYear) <= 12 && !/[-/.]/.test(words)) return undefined;
  return withinMonth(
    `${day} ${month} ${fullYear ?? (shortYear ? `20${shortYear}` : '')}`.trim(),
    today,
  );
};

/** The library reads the rest, such as "tomorrow", "next Friday" and "next month". */
const byLibrary: Reader = (words, today) => {
  const text = words
    .replace(/^in /, '')
    .replace(regexAll`\b(?:weds|tues)\b`, (name) => name.slice(0, 3));
  // It would take what it can from a date that the readers above have refused.
  if (UNREAD.test(text) || /\d/.test(text)) return undefined;
  // It reads its reference in the process's zone, so it is given that day's noon there.
  const noon = new Date(today.year, today.month - 1, today.day, 12);
  const [found] = chrono.parse(text, noon, { forwardDate: true });
  if (found?.text !== text || found.end || found.start.isCertain('hour')) return undefined;
  if (regex`\b${WEEKDAY}\b`.test(text) && !regex`^(this |next )?${WEEKDAY}$`.test(text))
    return undefined;
  const [year, month, day] = (['year', 'month', 'day'] as const).map((field) =>
    found.start.get(field),
  );
  return new Temporal.PlainDate(year ?? 1, month ?? 1, day ?? 1);
};

const READERS: Reader[] = [
  nextWithNumber,
  holidayIn,
  counted,
  countedWeekdays,
  workingDays,
  withinMonth,
  endOfPeriod,
  weekend,
  weekdayAndMore,
  inDigits,
  withMonthName,
  byLibrary,
];
