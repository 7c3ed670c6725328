import { toCardinal, toOrdinal } from 'n2words/en-US';
import { LETTERS, re } from '../rule.ts';

/** Matches a number with no sign, such as 7, 1,200.50 or .5. */
export const NUMBER = re`(?:(?:\d{1,3}(?:,\d{3})+(?!\d)|\d+)(?:\.\d+)?|(?<![\w.])\.\d+)`;
/** Matches where a number starts, unless it is part of a name such as A4 or COVID-19. */
export const START = re`(?<![${LETTERS}]|\d\.|[A-Z]-(?=\d))`;
/** Matches where a word or a number ends. */
export const END = re`(?![${LETTERS}]|\.\d)`;
/** Matches the dot of an abbreviation, unless it also ends the sentence. */
export const DOT = re`(?:\.(?= [^A-Z]|[,;:)/?!-]))?`;

/** Nobody can follow a longer number in words. */
const MOST_DIGITS = 18;

/** Reads "1,200.50" as "one thousand two hundred point five zero". */
export function sayNumber(written: string): string {
  const [whole = '', decimals] = written.replaceAll(',', '').split('.');
  const isCode = /^0\d/.test(whole) || whole.length > MOST_DIGITS;
  const words = isCode ? sayDigits(whole) : whole && toCardinal(whole);
  return decimals ? `${words} point ${sayDigits(decimals)}`.trim() : words;
}

export function sayOrdinal(written: string | number): string {
  const digits = String(written).replaceAll(',', '');
  if (digits.length > MOST_DIGITS) return sayDigits(digits);
  return Number(digits) === 0 ? 'zeroth' : toOrdinal(BigInt(digits));
}

export function sayDigits(written: string): string {
  return (written.match(/\d/g) ?? []).map((digit) => toCardinal(digit)).join(' ');
}

/** Reads the minutes of a time or the end of a year, in which "05" is "oh five". */
export function sayTwoDigits(digits: string): string {
  return /^0[1-9]$/.test(digits) ? `oh ${sayNumber(digits.slice(1))}` : sayNumber(digits);
}

/** Reads a year, a house number or a room number, in which "1987" is "nineteen eighty-seven". */
export function sayInPairs(digits: string): string {
  if (digits.length > 4 || digits.startsWith('0')) return sayDigits(digits);
  if (digits.length < 3 || /^\d00\d$/.test(digits)) return sayNumber(digits);
  const [first, last] = [digits.slice(0, -2), digits.slice(-2)];
  return `${sayNumber(first)} ${last === '00' ? 'hundred' : sayTwoDigits(last)}`;
}
