// A search looks back, so "Monday" and "March" mean the latest ones.
import { Temporal } from 'temporal-polyfill';

type Day = Temporal.PlainDate;

/** A period ends before its `end`. */
export interface Period {
  start: Day;
  end: Day;
}

const WEEKDAYS = ['monday', 'tuesday', 'wednesday', 'thursday', 'friday', 'saturday', 'sunday'];
const MONTHS =
  'january february march april may june july august september october november december'.split(
    ' ',
  );
const UNITS = { d: 'days', w: 'weeks', m: 'months', y: 'years' } as const;

const MONTH = `(?:${MONTHS.map((name) => `${name}|${name.slice(0, 3)}`).join('|')}|sept)`;
const NTH = String.raw`\d\d?(?:st|nd|rd|th)?`;
/** These mean a time wherever they stand. */
export const RELATIVE = String.raw`today|yesterday|this (?:morning|afternoon|evening)|(?:this|last|past) (?:week|month|year)|(?:last|past) \d{1,4} (?:day|week|month|year)s?|\d{1,4} (?:day|week|month|year)s? ago`;
/** These could be words of a message, so they count only after a word such as "since". */
export const NAMED = String.raw`\d{4}[-/.]\d\d?(?:[-/.]\d\d?)?|${NTH}[ -]${MONTH}(?:[ -]\d{4})?|${MONTH}(?: ${NTH}\b,?)?(?: \d{4})?|(?:last )?(?:${WEEKDAYS.join('|')})|(?:19|20)\d\d`;

/** Throws for what it can't read, since a date that was passed over would give wrong results. */
export function parsePeriod(given: string, today: Day): Period {
  const words = given
    .toLowerCase()
    .replace(/,|t\d\d:.*$/g, '')
    .trim();
  try {
    const period = relative(words, today) ?? dated(words, today);
    if (period) return period;
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
  }
  throw new Error(`I can't read "${given}" as a date. Give one such as 2027-01-31, or yesterday.`);
}

/** Reads "3d" or "2 weeks", and gives the day that long ago. */
export function dayAgo(length: string, today: Day): Day | undefined {
  const [, amount, unit] = /^(\d{1,4}) ?(d|w|m|y|(?:day|week|month|year)s?)$/i.exec(length) ?? [];
  const name = Object.entries(UNITS).find(([letter]) =>
    unit?.toLowerCase().startsWith(letter),
  )?.[1];
  return name && today.subtract({ [name]: Number(amount) });
}

function span(start: Day, unit: (typeof UNITS)[keyof typeof UNITS] = 'days'): Period {
  return { start, end: start.add({ [unit]: 1 }) };
}

function relative(words: string, today: Day): Period | undefined {
  if (/^(today|this (morning|afternoon|evening))$/.test(words)) return span(today);
  if (words === 'yesterday') return span(today.subtract({ days: 1 }));
  const weekday = WEEKDAYS.indexOf(words.replace(/^last /, '')) + 1;
  if (weekday > 0) {
    const back = (today.dayOfWeek - weekday + 7) % 7;
    return span(today.subtract({ days: back === 0 && words.startsWith('last') ? 7 : back }));
  }
  const [, which, unit] = /^(this|last) (week|month|year)$/.exec(words) ?? [];
  if (unit === 'week' || unit === 'month' || unit === 'year') {
    const start = {
      week: today.subtract({ days: today.dayOfWeek - 1 }),
      month: today.with({ day: 1 }),
      year: today.with({ month: 1, day: 1 }),
    }[unit];
    return span(start.subtract({ [`${unit}s`]: which === 'last' ? 1 : 0 }), `${unit}s`);
  }
  const start = dayAgo(
    words.replace(/^(last|past) (?=\d)| ago$/, '').replace(/^past /, '1 '),
    today,
  );
  return start && (words.endsWith(' ago') ? span(start) : { start, end: today.add({ days: 1 }) });
}

function dated(words: string, today: Day): Period | undefined {
  const on = (year: number, month = 1, day = 1): Day =>
    Temporal.PlainDate.from({ year, month, day }, { overflow: 'reject' });
  const [, year, month, day] = /^(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?$/.exec(words) ?? [];
  if (year)
    return span(
      on(Number(year), Number(month ?? 1), Number(day ?? 1)),
      day ? 'days' : month ? 'months' : 'years',
    );

  const form = new RegExp(`^(?:(${NTH})[ -])?(${MONTH})(?: (${NTH}))?(?:[ -](\\d{4}))?$`);
  const [, dayFirst, name, dayLast, inYear] = form.exec(words) ?? [];
  if (!name) return undefined;
  const nth = dayFirst ?? dayLast;
  const number = MONTHS.findIndex((one) => one.startsWith(name)) + 1;
  const date = on(Number(inYear ?? today.year), number, parseInt(nth ?? '1'));
  const isAhead = !inYear && Temporal.PlainDate.compare(date, today) > 0;
  return span(date.subtract({ years: isAhead ? 1 : 0 }), nth ? 'days' : 'months');
}
