// These rules read what is written with a colon or with AM and PM: times of day, durations and ratios.
import { re, rule } from '../rule.ts';
import { nameFor } from './counting.ts';
import { END, NUMBER, sayNumber, sayTwoDigits, START } from './number-words.ts';

const HALF_OF_DAY = re` ?([AaPp])(?:\. ?[Mm]\b(?:\.(?!$))?|[Mm]\b)`;
const RATIO_BEFORE = /\b(?:ratio|scale|odds|aspect)(?: of| is| are)? $/i;
const RATIO_AFTER = /^ (?:ratio|scale|odds|aspect|mix)\b/i;

export const TIMES = [
  // In "8:00 to 9:30 PM", the first time needs no "o'clock".
  rule(
    re`${START}(1[0-2]|0?[1-9]):00(?= to \d\d?(?::\d\d)? ?[ap]\.?m\b)`,
    (_, hour) => sayWhole(hour),
    'i',
  ),
  rule(
    re`${START}(1[0-2]|0?\d)(?:[:.]?([0-5]\d)(?::([0-5]\d))?)?${HALF_OF_DAY}`,
    (_, hour, minutes, seconds, half) => {
      const past = Number(minutes) > 0 ? ` ${sayTwoDigits(minutes)}` : '';
      return `${sayWhole(hour)}${past}${saySeconds(seconds)} ${half.toUpperCase()}M`;
    },
  ),
  rule(
    re`${START}(?<!:)(\d{1,3}):([0-5]\d):([0-5]\d(?:\.\d+)?)${END}(?!:\d)`,
    ({ before, after }, hours, minutes, seconds) => {
      const isClock =
        /\b(?:at|since|until|by|time is|it is|it's) $/i.test(before) ||
        /^ [A-Z]{2,3}[TC]\b/.test(after) ||
        /^[12]\d$/.test(hours);
      return isClock
        ? sayClock(hours, minutes) + saySeconds(seconds)
        : sayDuration(hours, minutes, seconds);
    },
  ),
  // A runner's pace is a length of time, and not a time of day.
  rule(
    re`${START}(?<!:)(\d\d?):([0-5]\d) ?(?:min)?/(km|mi|mile)\b`,
    (_, minutes, seconds, unit) =>
      `${sayDuration('0', minutes, seconds)} per ${unit === 'km' ? 'kilometer' : 'mile'}`,
  ),
  rule(
    re`${START}(?<!:)(\d\d?):([0-5]\d)${END}(?!:\d)( o['’]clock)?`,
    ({ before, after }, hour, minutes) => {
      if (hour === '50' && minutes === '50') return 'fifty fifty';
      if (RATIO_BEFORE.test(before) || RATIO_AFTER.test(after)) return undefined;
      const isDuration =
        /^ (?:left|remaining|long)\b/.test(after) || hour === '0' || Number(hour) > 24;
      if (isDuration && !/\bat $/.test(before)) return sayDuration('0', hour, minutes);
      return sayClock(hour, minutes).replace(
        / o'clock$/,
        /^ (?:noon|midnight)/.test(after) ? '' : '$&',
      );
    },
  ),
  rule(
    re`(?<=\b(?:at|until) )([01]?\d|2[0-3])\.(00|15|30|45)(?=[.,?!]?$|,| (?:on|in the|today|tonight|tomorrow)\b)`,
    (_, hour, minutes) => sayClock(hour, minutes),
  ),
  rule(re`${START}(\d\d?):([0-5]\d\.\d+)${END}`, (_, minutes, seconds) =>
    sayDuration('0', minutes, seconds),
  ),
  rule(re`${START}(${NUMBER}(?::${NUMBER})+)${END}`, ({ before, after }, ratio) => {
    if (ratio === '1:1' && /^ (?:meeting|call|with|session)/.test(after)) return 'one on one';
    const isVerse = /\w [A-Z][a-z]+ $|\b(?:John|Psalms?|Genesis|Matthew|Luke|Mark|Romans) $/.test(
      before,
    );
    return ratio
      .split(':')
      .map(sayNumber)
      .join(isVerse ? ' ' : ' to ');
  }),
];

function sayClock(hour: string, minutes: string): string {
  const isOnTheHour = minutes === '00';
  if (Number(hour) % 24 === 0)
    return isOnTheHour ? 'midnight' : `twelve ${sayTwoDigits(minutes)} AM`;
  if (!isOnTheHour) return `${sayWhole(hour)} ${sayTwoDigits(minutes)}`;
  return `${sayWhole(hour)} ${Number(hour) > 12 ? 'hundred' : "o'clock"}`;
}

function sayDuration(hours: string, minutes: string, seconds: string): string {
  const parts = Object.entries({ hour: hours, minute: minutes, second: seconds })
    .filter(([, count]) => Number(count) > 0)
    .map(([unit, count]) => sayCount(count, unit));
  return parts.join(', ').replace(/,(?=[^,]*$)/, ' and') || 'zero seconds';
}

function saySeconds(seconds: string): string {
  return Number(seconds) > 0 ? ` and ${sayCount(seconds, 'second')}` : '';
}

function sayCount(count: string, unit: string): string {
  return `${sayWhole(count)} ${nameFor(unit, Number(count) === 1)}`;
}

function sayWhole(padded: string): string {
  return sayNumber(padded.replace(/^0+(?=\d)/, ''));
}
