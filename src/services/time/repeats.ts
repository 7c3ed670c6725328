import type { Repeat } from '../../store/timer-entries.ts';
import { WEEKDAY, weekdayNumber, WEEKDAYS } from './vocabulary.ts';

const DAY = `${WEEKDAY}s?\\b`;
const DAYS = new RegExp(
  `\\b${DAY}(?: (?:to|through) ${DAY})?|\\bweek ?(?:day|night|end)s?\\b|\\bwork(?:ing )?days?\\b`,
  'g',
);
const EVERY =
  /\b(?:every|each) (?:(other|second|\d+)(?:nd|rd|th)? (?=(?:day|week|month|year|fortnight)s?\b(?! of)|[a-z]+day))?(?:(day|week|month|year|fortnight)s?\b)?/;
const START = new RegExp(
  `\\b(?:starting|from(?! ${DAY} (?:to|through) ))\\b.*?(?= every | each |$)`,
);
/** "Three Fridays from now" is one day. */
const COUNTED_DAYS = new RegExp(`\\d ${DAY} (?:from (?:now|today)|later|time)`);
const EXCEPT = /\b(?:except|but not)(?: for)?(?: on)?\b/;
const ANY_TIME = /\d|\b(?:morning|afternoon|evening|night|noon|midday|midnight)/;

export const LIMITS =
  'I can repeat on chosen days of the week, with a first and a last day, but with no other limit or exception. Nothing was set.';

/** Takes "every other week" or "on Mondays" out of a phrase. It leaves the time of day, the date, and last the words for the start. */
export function takeRepeat(text: string): { repeat: Repeat | undefined; rest: string } {
  if (COUNTED_DAYS.test(text)) return { repeat: undefined, rest: text };
  // In "every day starting Monday", Monday isn't a day to repeat on.
  const [start] = START.exec(text) ?? [];
  const { repeat, rest } = takeSeries(start ? text.replace(start, ' ') : text);
  if (!repeat) return { repeat, rest: text };
  return { repeat, rest: start ? `${rest.trim()} starting${start.replace(/^\w+/, '')}` : rest };
}

/** Only days of the week can be left out. The time of the whole series may follow them. */
function checkException(included: string, excluded: string[]): void {
  const [words, ...more] = excluded;
  if (words === undefined) return;
  const others = words
    .replace(DAYS, ' ')
    .replace(/\b(and|or|on|the)\b|[,.]/g, ' ')
    .trim();
  const isTime = !ANY_TIME.test(included.replace(EVERY, '')) && /^(at |\d)/.test(others);
  if (more.length > 0 || weekdaysIn(words).length === 0 || (others !== '' && !isTime))
    throw new Error(LIMITS);
}

function takeSeries(text: string): { repeat: Repeat | undefined; rest: string } {
  const every = EVERY.exec(text);
  const [included = '', ...excluded] = text.split(EXCEPT);
  const weekdays = weekdaysIn(included);
  if (!every && !/(day|end|night)s\b| (to|through) /.test(included.match(DAYS)?.join() ?? ''))
    return { repeat: undefined, rest: text };
  checkException(included, excluded);
  // These make a day of the week one date, or a limit.
  if (new RegExp(`\\b(this|by|for|in|around|about) ${DAY}`).test(included) && every?.[2])
    throw new Error(LIMITS);

  // "Every 15th" is a day of the month, and "every 25th of December" one of the year.
  const dated = /\b(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)/.test(text)
    ? 'year'
    : /\d(st|nd|rd|th)\b|\bmonth\b/.test(text)
      ? 'month'
      : 'day';
  const [, count = '1', word = weekdays.length > 0 ? 'week' : dated] = every ?? [];
  if (Number(count) === 0 || Number(count) > 366)
    throw new Error(
      'I can repeat something as often as once a minute, or as rarely as every few years.',
    );
  const times = (Number(count) || 2) * (word === 'fortnight' ? 2 : 1);
  const unit = word === 'month' || word === 'year' || word === 'day' ? word : 'week';
  const rest = text
    .replace(EVERY, ' ')
    .replace(new RegExp(`\\bfrom (?=${DAY})`), ' ')
    .replace(DAYS, ' ')
    .replace(EXCEPT, ' ')
    .replace(excluded.length > 0 ? /\b(or|of)\b/g : /\bof\b/g, ' ');
  const except = weekdaysIn(excluded.join(' '));
  if (weekdays.length + except.length === 0)
    return {
      repeat: { unit, every: times },
      rest: rest.replace(/\bthe month\b/, ''),
    };
  const days = (weekdays.length > 0 ? weekdays : [1, 2, 3, 4, 5, 6, 7]).filter(
    (day) => !except.includes(day),
  );
  // Neither "every other day on weekdays" nor "every week except Monday" says which days are meant.
  const countsDays = unit === 'day' || /\b(other|second|\d\w*) (week|work)day/.test(included);
  if (countsDays ? times > 1 : unit === 'week' && weekdays.length === 0) throw new Error(LIMITS);
  if (unit === 'month' || unit === 'year' || /\bmonth\b/.test(rest) || days.length === 0) {
    throw new Error(
      'I can repeat on days of the week, or on a date of the month, but not on a mix of the two.',
    );
  }
  return { repeat: { unit: 'week', every: times, weekdays: days }, rest };
}

function weekdaysIn(text: string): number[] {
  const days = (text.match(DAYS) ?? []).flatMap((words) => {
    if (/^w(ee|or)k/.test(words)) return words.includes('end') ? [6, 7] : [1, 2, 3, 4, 5];
    const [first, last] = [weekdayNumber(words), weekdayNumber(words.replace(/.* /, ''))];
    return Array.from(
      { length: ((last - first + 7) % 7) + 1 },
      (_, at) => ((first - 1 + at) % 7) + 1,
    );
  });
  return [...new Set(days)].sort();
}

export function sayRepeat({ unit, every, weekdays }: Repeat): string {
  const period = every === 1 ? `every ${unit}` : `every ${every} ${unit}s`;
  if (!weekdays) return period;
  const days =
    weekdays.join() === '1,2,3,4,5'
      ? 'weekday'
      : new Intl.ListFormat('en-GB').format(weekdays.map((day) => WEEKDAYS[day - 1] ?? ''));
  return every === 1 ? `every ${days}` : `${period} on ${days}`;
}
