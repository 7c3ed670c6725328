import { withDigits } from './numbers.ts';

const UNITS = { week: 604_800, day: 86_400, hour: 3600, minute: 60, second: 1 };
const UNIT_WORDS = /(weeks?|days?|hours?|hrs?|minutes?|mins?|seconds?|secs?|[hms])(?![a-z])/.source;
const PART = new RegExp(`(?:,? ?(?:and )?)(\\d+(?:\\.\\d+)?) ?${UNIT_WORDS}`, 'y');

const FRACTIONS: [RegExp, number][] = [
  [/(?:\b(?:a |1 )?half\b|\b1\/2|½)/, 0.5],
  [/(?:\b3 quarters?\b|\b3\/4|¾)/, 0.75],
  [/(?:\b(?:a |1 )?quarter\b|\b1\/4|¼)/, 0.25],
];

/** Gives the seconds in "two hours and a half" or "1h30m", or nothing unless the whole text is a duration. */
export function parseDuration(phrase: string): number | undefined {
  const text = asDecimals(withDigits(phrase).replace(/^pt(?=\d)/, ''));
  let [seconds, unit, end] = [0, Infinity, 0];
  PART.lastIndex = 0;
  for (let part; (part = PART.exec(text)); end = PART.lastIndex) {
    const [, amount, word = ''] = part;
    const size = Object.entries(UNITS).find(([name]) => name[0] === word[0])?.[1] ?? 0;
    if (size >= unit) return undefined;
    unit = size;
    seconds += Number(amount) * unit;
  }
  if (end === 0) return undefined;
  // A rest may follow with no unit, as in "an hour and a half" and "an hour twenty".
  const [whole, fraction, smaller] =
    /^(?: and (0\.\d+)|(?: and)? ?([0-5]?\d))?$/.exec(text.slice(end)) ?? [];
  if (whole === undefined || (smaller && unit !== UNITS.hour && unit !== UNITS.minute))
    return undefined;
  return Math.round(seconds + Number(fraction ?? 0) * unit + (Number(smaller ?? 0) * unit) / 60);
}

function asDecimals(text: string): string {
  const decimals = FRACTIONS.reduce(
    (result, [words, value]) =>
      result.replace(new RegExp(`${words.source}(?: of)?(?: an?\\b)?`, 'g'), ` ${value}`),
    text,
  );
  return decimals
    .replace(/ +/g, ' ')
    .replace(/(\d+) (?:and )?0(\.\d+)/g, '$1$2')
    .replace(/\b(?:a )?couple(?: of)?\b/g, '2')
    .replace(/^an? (?=\d)/, '')
    .replace(/\ban? (?=[a-z])/g, '1 ')
    .trim();
}

/** Gives words such as "2 hours and 30 minutes". */
export function sayDuration(seconds: number): string {
  let left = Math.round(seconds);
  const parts = Object.entries(UNITS).flatMap(([name, size]) => {
    const count = Math.floor(left / size);
    left -= count * size;
    return count > 0 ? `${count} ${name}${count === 1 ? '' : 's'}` : [];
  });
  return new Intl.ListFormat('en-GB').format(parts) || '0 seconds';
}
