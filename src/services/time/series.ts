import { Temporal } from 'temporal-polyfill';
import type { Repeat } from '../../store/timer-entries.ts';
import { dateWordsOf, dayOfMonth, parseDate, parseLength } from './dates.ts';
import { step } from './due.ts';
import { LIMITS } from './repeats.ts';
import { MONTH, regex, WEEKDAY } from './vocabulary.ts';

type Day = Temporal.PlainDate;
type Moment = Temporal.PlainDateTime;

/** A series ends after a length of time, after a number of times, or with a day. */
export type End = { length: Temporal.Duration } | { count: number } | { lastDay: string };

const NEXT_CLAUSE = String.raw`(?= (?:at|every|starting|from|except|in the)\b| \d[\d:]* [ap]m|$)`;
const LENGTH = regex`\bfor (?:the )?(?:next )?((?:\d+ |an? |a couple of )?(?:day|week|fortnight|month|year)s?)\b`;
const COUNT = /\b(?:for )?(\d{1,3}) times\b(?! (?:a|per|every)\b)/;
const LAST_DAY = regex`(?<!\b${WEEKDAY} )\b(?:until|through|up to|ending) (.+?)${NEXT_CLAUSE}|\buntil (.+?)${NEXT_CLAUSE}`;
const RANGE = regex`\bfrom (?!${WEEKDAY} (?:to|through) )((?:(?! at ).)+?) to (?=.*(?:${MONTH}|\d(?:st|nd|rd|th)|day))`;
const WHOLE_MONTH = regex`\b(?:in|during|throughout) (${MONTH})\b(?! \d)`;

/** Takes "for 7 days", "5 times" or "until Friday" out of a phrase. For "in March" it leaves a start in its place. */
export function takeEnd(phrase: string, today: Day): { end?: End; rest: string } {
  const text = phrase.replace(RANGE, 'from $1 until ');
  const [forWords, amount = ''] = LENGTH.exec(text) ?? [];
  const length = parseLength(/^[\da]/.test(amount) ? amount : `1 ${amount}`);
  if (forWords && length) return { end: { length }, rest: text.replace(forWords, ' ') };
  const [times, count] = COUNT.exec(text) ?? [];
  if (times) return { end: { count: Number(count) }, rest: text.replace(times, ' ') };
  const [until, lastDay, afterWeekday] = LAST_DAY.exec(text) ?? [];
  if (until)
    return { end: { lastDay: lastDay ?? afterWeekday ?? '' }, rest: text.replace(until, ' ') };
  const [within, month = ''] = WHOLE_MONTH.exec(text) ?? [];
  if (!within || !/\bevery\b(?! (?:\S+ )?(?:month|year))/.test(text)) return { rest: text };
  const hasBegun = parseDate(`end of ${month}`, today)
    ?.toPlainYearMonth()
    .equals(today.toPlainYearMonth());
  return {
    end: { lastDay: `end of ${month}` },
    rest: `${text.replace(within, ' ')}${hasBegun ? '' : ` starting 1 ${month}`}`,
  };
}

/** Finds the last time of a series that begins at `first`. */
export function lastOf(first: Moment, repeat: Repeat, end: End, today: Day): Moment {
  // In "from March 1 until Friday", the Friday is the one after the start.
  const from = (words: string): Day =>
    /\b(today|tomorrow|this|next)\b/.test(words) ? today : first.toPlainDate();
  const limit =
    'length' in end
      ? first.add(end.length)
      : 'lastDay' in end
        ? parseDate(end.lastDay, from(end.lastDay))?.add({ days: 1 }).toPlainDateTime()
        : first.add({ years: 100 });
  const count = 'count' in end ? end.count : Infinity;
  if (!limit) throw new Error(LIMITS);
  if ('count' in end ? count < 1 : first.until(limit).sign <= 0)
    throw new Error('That would have passed before it first rang. Nothing was set.');
  if (count === Infinity && limit.year > first.year + 10)
    throw new Error("I don't understand a time that far off.");
  let last = first;
  for (let seen = 1; seen < count; seen++) {
    const next = step(last, repeat);
    if (Temporal.PlainDateTime.compare(next, limit) >= 0) break;
    last = next;
  }
  return last;
}

/**
 * Reads the dates of a series: the day to look from, whether the user named that as its start, and its day
 * of the month. It gives nothing for words that it doesn't understand.
 */
export function startOf(
  words: string,
  { unit }: Repeat,
  today: Day,
): { firstDay: Day; hasStart: boolean; day: number | undefined } | undefined {
  const [own = '', startWords = ''] = words.split(/\bstarting(?: +from)?\b/).map(dateWordsOf);
  const hasStart = startWords !== '';
  const named = dayOfMonth(own);
  // Beside its start, a series can name only its day of the month or of the year. Any other date would be an exception.
  const isDayOfYear =
    regex`\d.* ${MONTH}|${MONTH} \d`.test(own) && !/\d{4}|\b(this|next)\b/.test(own) && !hasStart;
  if (own !== '' && !(unit === 'month' ? named : unit === 'year' && isDayOfYear))
    throw new Error(LIMITS);
  const start = hasStart
    ? parseDate(startWords.replace(/^now$/, 'today'), today)
    : isDayOfYear
      ? parseDate(own, today)
      : today;
  if (!start) return undefined;
  if (unit === 'day' || unit === 'week') return { firstDay: start, hasStart, day: undefined };
  const day = named ?? start.day;
  const month = start.with({ day }).day < start.day ? start.add({ months: 1 }) : start;
  return { firstDay: month.with({ day }), hasStart, day };
}
