// These rules read the signs that stand before or between numbers, while the numbers are still digits.
import { anyOf, re, rule } from '../rule.ts';
import { NUMBER, START } from './number-words.ts';

const AMOUNT = re`[-−+]?[$€£¥]?\.?[\d½¼¾]`;
/** Matches the left side of a comparison, which is a number or a variable. */
const OPERAND = /(?:[\d)%]|(?<![\w'’])[b-zB-HJ-Z]) ?$/;

/** Each sign has one reading before an amount, and another between two things. */
const COMPARISONS: Record<string, [string, string]> = {
  '<': ['less than', 'is less than'],
  '>': ['more than', 'is greater than'],
  '≤': ['at most', 'is less than or equal to'],
  '≥': ['at least', 'is greater than or equal to'],
  '≈': ['about', 'is about'],
  '≠': ['not', 'is not equal to'],
};
const SPELLINGS: Record<string, string> = {
  '<=': '≤',
  '>=': '≥',
  '!=': '≠',
  '~=': '≈',
  '+/-': '±',
  '+/−': '±',
  '->': '→',
  '-->': '→',
  '=>': '→',
};
const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

const SUM_AFTER = /^ ?(?:[-+=÷)]|equals\b|is\b|makes\b|times\b)/;
const SIZE =
  /^\d{3,4} ?× ?\d{3,4}\b|^[\d.× ]+(?:[cm]?m|px|pixels|inch(?:es)?|f(?:ee)?t|grid|matrix|board)\b/;

export const OPERATORS = [
  rule(`(${anyOf(Object.keys(SPELLINGS))})`, (_, sign) => SPELLINGS[sign]),
  rule(re`(?<=\d)~(?=\d)`, ' to '),
  rule(re`[~∼] ?(?=${AMOUNT})`, ({ before }) =>
    /\b(?:about|around|roughly) $/i.test(before) ? '' : ' about ',
  ),
  rule(re`([<>≤≥≈≠])(?=( ?${AMOUNT})?)`, ({ before, after }, sign, amount) => {
    const [beforeAmount = '', between = ''] = COMPARISONS[sign] ?? [];
    if (OPERAND.test(before) || /^ ?[b-z]\b/.test(after)) return ` ${between} `;
    if (amount) return ` ${beforeAmount} `;
    // In "Settings > Sound" it is a step through a menu.
    if (sign === '>' && /\w $/.test(before) && /^ [A-Z]\w/.test(after)) return ', then ';
    const isBracket = /[<>]/.test(sign) && /^\S/.test(after) !== /\S$/.test(before);
    return isBracket ? ' ' : ` ${between.replace('is ', '')} `;
  }),
  rule(re`(?<!\w)([$€£¥])-(?=\d)`, ' minus $1'),
  rule(re`(?<=\b(?:UTC|GMT))[-−](?=\d)`, ' minus '),
  rule(re`(?<![\w)%°.-])[-–](?=[$€£¥]?\.?\d)|−`, ' minus '),
  rule(re`(?<=(?:\d|\)|\b[b-z]) )-(?= [\d(b-z](?![a-z])[^=]{0,20}=)`, 'minus'),
  rule(
    re`${START}(\d(?:\.\d+)?)[eE]([-+]?)(\d{1,3})\b`,
    (_, number, sign, power) => `${number} times 10 ${sayPower(sign === '-', power)}`,
  ),
  rule(
    re`(?<=[\w)]) ?\^ ?(-| minus )?(\d+)(?!\.?\d)`,
    (_, minus, power) => ` ${sayPower(minus !== '', power)} `,
  ),
  rule(
    re`(?<=[\d)]|(?<![\w/]|\d )[a-z])(⁻?)([${SUPERSCRIPTS}]+)`,
    (_, minus, power) =>
      ` ${sayPower(minus !== '', Array.from(power, (digit) => SUPERSCRIPTS.indexOf(digit)).join(''))} `,
  ),
  rule(re`${START}(?!0x)(${NUMBER}(?: ?[x×*] ?${NUMBER})+)`, ({ before, after }, product) => {
    const isSum = SUM_AFTER.test(after) || /[-+=÷(] ?$|what is $/i.test(before);
    const isSize = product.includes('x') || SIZE.test(product + after);
    return product.replace(/ ?[x×*] ?/g, isSize && !isSum ? ' by ' : ' times ');
  }),
  rule(re`${START}(${NUMBER})x\b`, ({ after }, number) =>
    /^ ?[-+=]/.test(after) ? `${number} x` : `${number} times`,
  ),
  rule(re`(?<=[\d)]) / (?=[\d(])|(?<=\d)/(?=[\d.]+ ?=)`, ' divided by '),
];

function sayPower(isNegative: boolean, power: string): string {
  if (isNegative) return `to the power of minus ${power}`;
  return { 2: 'squared', 3: 'cubed' }[power] ?? `to the power of ${power}`;
}
