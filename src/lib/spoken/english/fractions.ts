import { re, rule, type Around } from '../rule.ts';
import { nameFor } from './counting.ts';
import { END, NUMBER, sayNumber, sayOrdinal, START } from './number-words.ts';

/** Matches 1/2, 1 1/2, ½ and 1½. Other denominators are more often scores or dates. */
export const FRACTION = re`(?:(?:\d+ ?)?[¼-¾⅐-⅞]|(?:\d+[ -])?(?:1/2|[12]/3|[1-3]/4|[1-4]/5|[1-5]/6|[1-6]/7|[1-7]/8|[1-8]/9|1/10{1,3}|\d\d?/(?:16|32|64))(?![\d/]))`;

const RATING_BEFORE = /\b(?:rated?|rating|scored?|gave|give|got|marks?|grade)\b[^\d]{0,16}$/i;
const RATING_AFTER = /^ (?:stars?|points|rating|correct|passed|tests|files|done|complete)/;
const POSITION = /\b(?:page|step|part|slide|track|question|item|episode|day|attempt) $/i;
/** These are said as two plain numbers. */
const IDIOM =
  /^(?:24\/7|9\/11|7\/11|50\/50|20\/20|60\/40|70\/30|80\/20|(?:19|20)\d\d\/(?:\d\d){1,2})$/;
const KITCHEN_UNIT =
  /^[ -](?:cup|teaspoon|tablespoon|pound|mile|inch|hour|ounce|pint|gallon|lit(?:er|re))\b/;

export const FRACTIONS = [
  rule(re`\b24/7/365\b`, 'twenty-four seven, three sixty-five'),
  rule(re`${START}(?<!/)(${FRACTION})(?:(?:rd|th)s?)?${END}`, (around, fraction) => {
    if (/^\d+\/\d+$/.test(fraction) && wordForSlash(around)) return undefined;
    const words = sayFraction(fraction);
    if (/\ban? $/i.test(around.before)) return words.replace(/^one (?!and)/, '');
    if (words.includes(' and ') || !KITCHEN_UNIT.test(around.after)) return words;
    if (around.after.startsWith('-')) return words.replace(/^one /, '');
    const article = /^ [iho]/.test(around.after) ? 'an' : 'a';
    return `${words === 'one half' ? 'half' : `${words} of`} ${article}`;
  }),
  rule(re`${START}(?<!/)(${NUMBER})/(${NUMBER})${END}(?!/)`, (around, top, bottom) => {
    const word = wordForSlash(around);
    if (!word && IDIOM.test(`${top}/${bottom}`)) return `${top} ${bottom}`;
    return `${top} ${word ?? (Number(top) <= Number(bottom) ? 'out of' : 'over')} ${bottom}`;
  }),
];

/** Reads a match of `FRACTION`. */
export function sayFraction(written: string): string {
  const plain = written.replace(/[¼-¾⅐-⅞]/, (sign) => ` ${sign.normalize('NFKD')}`);
  const [bottom = '', top = '', whole] = (plain.match(/\d+/g) ?? []).reverse();
  const name =
    { 2: 'half|halves', 4: 'quarter' }[bottom] ?? sayOrdinal(bottom).replace(/^one /, '');
  const part = nameFor(name, top === '1');
  if (!whole) return `${sayNumber(top)} ${part}`;
  const count = top === '1' ? (part.startsWith('e') ? 'an' : 'a') : sayNumber(top);
  return `${sayNumber(whole)} and ${count} ${part}`;
}

function wordForSlash({ before, after }: Around): string | undefined {
  if (POSITION.test(before)) return 'of';
  if (after.startsWith(' of ')) return undefined;
  return RATING_BEFORE.test(before) || RATING_AFTER.test(after) ? 'out of' : undefined;
}
