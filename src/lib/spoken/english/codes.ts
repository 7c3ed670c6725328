// These rules read numbers that count nothing, such as phone numbers, PINs and room numbers.
import { re, rule, type Around } from '../rule.ts';
import { END, sayDigits, sayInPairs, START } from './number-words.ts';

const CALLING =
  /\b(?:call|dial|phone|ring|text|fax|tel|mobile|cell|number|reach)\w*\b[^\d]{0,24}$/i;
const CODE = re`PIN|OTP|CVV|ISBN|ID|zip|passcode|password|postcode|code|extension|ext\.?|account|order|ticket|tracking|confirmation|reference|invoice|serial|ending(?: in| with)?`;
const LABEL = re`room|flight|suite|apartment|apt\.?|gate|route|highway|bus|port|error|HTTP|status(?: code)?|error code|Boeing|RTX|GTX`;
/** Matches the word after a number that makes it a count after all, as in "order 500 copies". */
const COUNTED =
  /^(?:,\d{3}| ?%| (?!(?:is|was|has|as|\w+(?:[aeiou]res|ives|aves|arts))\b)[a-z]+s\b| people\b)/;
const AMOUNT_BEFORE = /(?:[$€£¥=×÷+*/^]|\b(?:equals|about|population\b.*|total\b.*)) ?$/;

export const CODES = [
  rule(
    re`(?<![\w)])\+(\d{1,3}(?:[ .-]?\(\d{1,4}\))?(?:[ .-]?\d){6,14})${END}`,
    (_, number) => `plus ${sayGroups(number)}`,
  ),
  rule(
    re`${START}((?:1[ .-])?(?:\(\d{3}\) ?|\d{3}[ .-])\d{3}[ .-]\d{4})${END}(?![ -]\d)`,
    (_, number) => sayGroups(number),
  ),
  rule(re`${START}(?<![,:]|\d )(\(?0\d{1,4}\)?(?:[ -]\d{2,8}){1,4})${END}(?!:)`, (_, number) =>
    number.replace(/\D/g, '').length >= 8 ? sayGroups(number) : undefined,
  ),
  rule(re`${START}(\d{4}(?: \d{4}){3})${END}`, (_, number) => sayGroups(number)),
  rule(re`${START}(?<!-)(\d+(?:-\d+){2,})${END}`, (_, number) =>
    /\d{3}/.test(number) ? sayGroups(number) : undefined,
  ),
  rule(re`${START}(?<![$€£])(\d{3}[- ]\d{4})${END}`, (around, number) =>
    isLocalNumber(number, around) ? sayGroups(number) : undefined,
  ),
  rule(re`\b1-(8\d\d)-(?=[A-Z]{3})`, (_, area) => `one, ${sayGroups(area)}, `),
  rule(
    re`(?<=\b(?:call|dial|ring|text|phone)(?:ed|ing)? )(\d{3,6})${END}`,
    ({ after }, number) => (COUNTED.test(after) ? undefined : sayDigits(number)),
    'i',
  ),
  rule(
    re`(?<=\b(?:${LABEL}) )(\d{3,4})${END}(?![-–:]\d)`,
    ({ after }, number) => (/^(?:,\d{3}| times)/.test(after) ? undefined : sayInPairs(number)),
    'i',
  ),
  rule(
    re`(?<=\b(?:${CODE})(?: number| no\.)?(?: is|:)? #?)(\d{3,}(?:-\d+)?)${END}`,
    ({ after }, number) => (COUNTED.test(after) ? undefined : sayGroups(number)),
    'i',
  ),
  // An amount of this size is written with commas, or is round.
  rule(re`${START}(?<!,)(\d{7,})${END}`, ({ before, after }, number) => {
    const isAmount =
      number.length < 10 ||
      number.endsWith('0000') ||
      COUNTED.test(after) ||
      AMOUNT_BEFORE.test(before);
    return isAmount && !CALLING.test(before) ? undefined : sayGroups(number);
  }),
];

/** Tells 555-0142 from a range such as 500-1000. */
function isLocalNumber(number: string, { before, after }: Around): boolean {
  if (COUNTED.test(after)) return false;
  if (CALLING.test(before)) return true;
  return (
    /^555-|-0/.test(number) ||
    (number.includes('-') && !/0-\d+0$/.test(number) && !/\b(?:from|pages|pp\.) $/i.test(before))
  );
}

/** Reads each digit, with a pause between the groups. */
function sayGroups(number: string): string {
  const grouped = number
    .replace(/^(1?)([2-9]\d\d)(\d{3})(\d{4})$/, '$1 $2 $3 $4')
    .replace(/^(\d{3})(\d{4})$/, '$1 $2')
    .replace(/\d{9,}/g, (run) => run.replace(/\d{4}(?=\d\d)/g, '$& '));
  return (grouped.match(/\d+/g) ?? [])
    .map((group, index, groups) =>
      group === '800' && index < groups.length - 2 ? 'eight hundred' : sayDigits(group),
    )
    .join(', ');
}
