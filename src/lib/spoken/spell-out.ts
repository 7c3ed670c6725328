import { ABBREVIATIONS } from './english/abbreviations.ts';
import { CODES } from './english/codes.ts';
import { COMPUTER_NAMES } from './english/computer-names.ts';
import { DATES_IN_DIGITS, DATES_WITH_NAMES } from './english/dates.ts';
import { FRACTIONS } from './english/fractions.ts';
import { MONEY } from './english/money.ts';
import { NUMBERS } from './english/numbers.ts';
import { OPERATORS } from './english/operators.ts';
import { RANGES } from './english/ranges.ts';
import { ROMAN_NUMERALS } from './english/roman-numerals.ts';
import { STREET_ADDRESSES } from './english/street-addresses.ts';
import { SYMBOLS } from './english/symbols.ts';
import { TIMES } from './english/times.ts';
import { UNITS } from './english/units.ts';
import { YEARS } from './english/years.ts';
import { rulesFor } from './other-languages.ts';

/** The order matters: each rule takes the digits that it is sure of, and leaves the rest to the more general ones after it. */
const ENGLISH = [
  ...DATES_IN_DIGITS,
  ...COMPUTER_NAMES,
  ...CODES,
  ...STREET_ADDRESSES,
  ...RANGES,
  ...OPERATORS,
  ...TIMES,
  ...DATES_WITH_NAMES,
  ...MONEY,
  ...UNITS,
  ...FRACTIONS,
  ...ROMAN_NUMERALS,
  ...ABBREVIATIONS,
  ...YEARS,
  ...NUMBERS,
  ...SYMBOLS,
];

const REHEARSAL = 'On 3 May 1987 at 8:05 AM, Dr. Lee paid $42.50 for 5-10 kg at example.com.';

/** Gives a sentence with its numbers, symbols and abbreviations written as a person would say them. */
export function spellOut(sentence: string, language: string): string {
  const rules = language === 'en' ? ENGLISH : rulesFor(language);
  return rules
    .reduce((text, rule) => rule(text), sentence.replace(/\s+/g, ' '))
    .replace(/ +/g, ' ')
    .replace(/(?<=\() | (?=[.,;:!?)]+(?: |$))/g, '')
    .trim();
}

/**
 * Has the patterns compiled before the first reply needs them. V8 compiles a pattern at its second use, and does so
 * separately for text with a character beyond Latin-1.
 */
export function warmSpellOut(language: string): void {
  for (const ending of ['', '', '…', '…']) spellOut(REHEARSAL + ending, language);
}
