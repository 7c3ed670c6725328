import { localeHasDayFirst } from '../../text/date-order.ts';
import { anyOf, re, rule, table } from '../rule.ts';
import { DOT, END, sayInPairs, sayOrdinal, sayTwoDigits, START } from './number-words.ts';

const MONTHS = table(`Jan=January, Feb=February, Mar=March, Apr=April, May=May, Jun=June, Jul=July,
  Aug=August, Sep Sept=September, Oct=October, Nov=November, Dec=December`);
const MONTH_NAMES = [...new Set(MONTHS.values())];
const WEEKDAYS = table(`Mon=Monday, Tue Tues=Tuesday, Wed=Wednesday, Thu Thur Thurs=Thursday,
  Fri=Friday, Sat=Saturday, Sun=Sunday`);

export const MONTH = anyOf([...MONTHS.keys(), ...MONTH_NAMES]);
export const WEEKDAY = anyOf([...WEEKDAYS.keys(), ...new Set(WEEKDAYS.values())]);
const DAY = re`(3[01]|[12]\d|0?[1-9])(?:st|nd|rd|th)?`;
const YEAR = re`[12]\d{3}`;
const NOT_A_DAY = re`(?![%°]|:\d|,\d{3}\b| (?:percent|times|people|days|weeks|years|hours|minutes)\b)`;

/** "Sun", "Sat", "Wed" and "Jan" are also words, so they are dates only beside something like this. */
const DATE_BEFORE = new RegExp(
  re`\b(?:${WEEKDAY}(?:,| to| and| or| through)|[Oo]n|[Ii]n|[Uu]ntil|[Ss]ince|[Ee]very|[Nn]ext|[Ll]ast|${MONTH} to) $`,
);
const DATE_AFTER = new RegExp(
  re`^\.?,? (?:\d|the \w+(?:-\w+)? of |(?:to |and |or |through )?(?:${MONTH}|${WEEKDAY})\b)`,
);

export const DATES_IN_DIGITS = [
  rule(
    re`${START}(${YEAR})([-/.])(\d\d)\2(\d\d)(?:(?:T| (?=\d\d:\d\d))(\d\d:\d\d(?::\d\d)?)(?:\.\d+)?(Z|[+-]\d\d:\d\d)?)?${END}(?!-\d)`,
    ({ before }, year, _, month, day, time, zone) => {
      const date = sayDate({ year, month, day, isDayFirst: false }, before);
      return date && time
        ? `${date} at ${time.replace(/(?<=:\d\d):00$/, '')}${zoneOf(zone)}`
        : date;
    },
  ),
  rule(
    re`${START}(?<![/-])(\d\d?)([-/.])(\d\d?)\2(${YEAR}|(?<=/)\d\d)${END}(?![/-]\d)`,
    ({ before }, one, mark, two, year) =>
      /\b(?:version|build) $/i.test(before)
        ? undefined
        : sayEitherOrder({ one, two, year, mark }, before),
  ),
  rule(
    re`${START}(?<!/)(0[1-9]|1[0-2])/(20[1-9]\d)${END}(?!/)`,
    (_, month, year) => `${MONTH_NAMES[Number(month) - 1] ?? month} ${sayInPairs(year)}`,
  ),
  // Without a year, only the words before it tell a date from a fraction.
  rule(
    re`(?<=\b(?:on|due|until|dated|${WEEKDAY},?) )(?!9/11|24/7)(\d\d?)/(\d\d?)${END}(?!/| of | cups?\b| inch)`,
    ({ before }, one, two) => sayEitherOrder({ one, two, year: '', mark: '/' }, before),
    'i',
  ),
];

export const DATES_WITH_NAMES = [
  rule(
    re`\b(${MONTH})\.? ${DAY}(?: (to|and|or) ${DAY}(?! ${MONTH}))?${END}${NOT_A_DAY}(?:(,? )(${YEAR})${END})?`,
    (_, month, day, link, lastDay, gap, year) =>
      `${monthOf(month)} ${sayDays(day, link, lastDay)}${year && gap + sayInPairs(year)}`,
  ),
  rule(
    re`${START}${DAY}(?: (to|and|or) ${DAY})?(?: of)?[ -](${MONTH})\b${DOT}(?:(,? |-)(${YEAR})${END})?`,
    ({ before }, day, link, lastDay, month, gap, year) => {
      const days = sayDays(day, link && `${link} the`, lastDay);
      return `${articleAfter(before)}${days} of ${monthOf(month)}${year && gap.replace('-', ' ') + sayInPairs(year)}`;
    },
  ),
  rule(
    re`\b(${anyOf([...MONTHS.keys(), ...WEEKDAYS.keys()])})\b(?!['’])${DOT}`,
    ({ before, after }, name) => {
      const isAlsoWord = /^(?:Sun|Sat|Wed|Mon|Jan|Mar|Jun)$/.test(name);
      if (name === 'May' || (isAlsoWord && !DATE_BEFORE.test(before) && !DATE_AFTER.test(after)))
        return undefined;
      return WEEKDAYS.get(name) ?? monthOf(name);
    },
  ),
];

function sayEitherOrder(
  { one, two, year, mark }: Record<'one' | 'two' | 'year' | 'mark', string>,
  before: string,
): string | undefined {
  const isDayFirst =
    Number(one) > 12 || (Number(two) <= 12 && (mark === '.' || localeHasDayFirst()));
  const [day, month] = isDayFirst ? [one, two] : [two, one];
  return sayDate({ year, month, day, isDayFirst }, before);
}

function sayDate(
  {
    year,
    month,
    day,
    isDayFirst,
  }: { year: string; month: string; day: string; isDayFirst: boolean },
  before: string,
): string | undefined {
  const name = MONTH_NAMES[Number(month) - 1];
  if (!name || Number(day) < 1 || Number(day) > 31) return undefined;
  const date = isDayFirst
    ? `${articleAfter(before)}${sayOrdinal(day)} of ${name}`
    : `${name} ${sayOrdinal(day)}`;
  return year ? `${date}, ${year.length === 2 ? sayTwoDigits(year) : sayInPairs(year)}` : date;
}

function sayDays(day: string, link: string, lastDay: string): string {
  return link ? `${sayOrdinal(day)} ${link} ${sayOrdinal(lastDay)}` : sayOrdinal(day);
}

function monthOf(name: string): string {
  return MONTHS.get(name) ?? name;
}

function articleAfter(before: string): string {
  return /\bthe $/i.test(before) ? '' : 'the ';
}

function zoneOf(offset: string): string {
  if (offset === '') return '';
  if (/^(?:Z|.00:00)$/.test(offset)) return ' UTC';
  return ` UTC ${offset.startsWith('+') ? 'plus' : 'minus'} ${offset.slice(1).replace(/^0|:00$/g, '')}`;
}
