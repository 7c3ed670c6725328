// These rules read the numbers that no other rule took. Digits in a name such as A4 stay, since a voice reads those well.
import { re, rule } from '../rule.ts';
import { END, NUMBER, sayNumber, sayOrdinal, START } from './number-words.ts';

export const NUMBERS = [
  rule(re`${START}(\d{1,3}(?:,\d{3})+|\d+)(?:st|nd|rd|th|ST|ND|RD|TH)\b`, (_, number) =>
    sayOrdinal(number),
  ),
  // Thousands may be set apart by spaces or dots, or as India groups them.
  rule(
    re`${START}(\d{1,3}(?: \d{3})* 000|\d{1,3}(?:\.\d{3}){2,}|\d\d?(?:,\d\d)+,\d{3})${END}`,
    (_, number) => sayNumber(number.replace(/\D/g, '')),
  ),
  rule(re`(?<=\d),(?=\d{1,2}\b|\d{4})`, ', '),
  rule(re`${START}(${NUMBER})${END}`, (_, number) => sayNumber(number)),
];
