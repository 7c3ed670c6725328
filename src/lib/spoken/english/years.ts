import { re, rule, type Around } from '../rule.ts';
import { MONTH } from './dates.ts';
import { END, sayInPairs, sayNumber, sayTwoDigits, START } from './number-words.ts';

const YEAR_BEFORE = new RegExp(
  re`(?:\b(?:[Ii]n|[Ss]ince|[Dd]uring|[Uu]ntil|[Tt]he|[Yy]ear|[Ff]rom|[Bb]y|circa|born|AD|${MONTH},?) |\(|©)$`,
);
const ERA = /^ (?:BCE?|AD|CE|B\.C|A\.D)\b/;
const SUM_BEFORE =
  /(?:[=+×÷#] ?|\b(?:equals|plus|minus|times|divided by|total(?: is| of|:)?|about|than|least|most|(?:times|plus|minus|by|squared|percent of)\b[^,]* is) +)$/;
const SUM_AFTER = /^ *(?:[=+×÷]|plus\b|minus\b|times\b|divided\b)/;
const PLURAL_AFTER =
  /^(?: to \d+)? (?:people|men|women|children|feet|(?!(?:was|is|has|as|its|this|his|thus|does|marks|seems|series|census|crisis)\b)[a-z]+[^su\W]s)\b/;
const FIRST_COMMON_YEAR = 1400;

export const YEARS = [
  rule(re`(?<![\w.])['’]?([12]\d\d0|[1-9]0|10{1,2})['’]?s\b`, ({ after }, decade) => {
    const words = sayInPairs(decade).replace(/y$/, 'ie');
    return `${after.startsWith(' of') ? words.replace(/^one /, '') : words}s`;
  }),
  rule(re`(?<!\w)['’](\d\d)(?![\w'’])`, (_, year) => sayTwoDigits(year)),
  rule(re`(?<=\b(?:19|20)\d\d +(?:to )? *)(0\d)${END}`, (_, year) => sayTwoDigits(year)),
  // The sides of a screen are said like years.
  rule(
    re`${START}(\d{3,4}) by (\d{3,4})${END}`,
    (_, width, height) => `${sayInPairs(width)} by ${sayInPairs(height)}`,
  ),
  rule(
    re`${START}(480|720|1080|1440|2160)([pi])\b`,
    (_, lines, scan) => `${sayInPairs(lines)} ${scan.toUpperCase()}`,
  ),
  rule(re`${START}(?<!\d,)(1\d{3}|20\d\d)${END}(?!,\d{3})`, (around, year) =>
    isYear(Number(year), around) ? sayInPairs(year) : sayNumber(year),
  ),
];

function isYear(number: number, { before, after }: Around): boolean {
  if (ERA.test(after)) return true;
  if (SUM_BEFORE.test(before) || SUM_AFTER.test(after)) return false;
  // "In 1987 prices" has a year, and "in 1200 steps" has a count.
  if (PLURAL_AFTER.test(after)) return YEAR_BEFORE.test(before) && number > 1900;
  return number >= FIRST_COMMON_YEAR || YEAR_BEFORE.test(before) || /\b[A-Z]\w+ of $/.test(before);
}
