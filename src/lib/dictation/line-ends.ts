// A recogniser knows nothing of lines. This file decides which mark ends one, where the user said none.
import type { Language } from './language.ts';
import { lastSentence, wordsOf } from './sentences.ts';
import { headOf, lowerOf } from './words.ts';

/** These are numbers of words. */
const [SHORT_LINE, LONGEST_ITEM, LONGEST_HEADING] = [3, 4, 5];
const NAME = /^\p{Lu}\S*(?: (?:\p{Lu}\S*|de|van|von|der|la)){0,3}$/u;

/** Gives the mark for the end of `text`, in front of a line break. `guess` is the recogniser's: a comma, a full stop or nothing. */
export function markBeforeBreak(
  text: string,
  guess: string,
  isParagraph: boolean,
  language: Language,
): string {
  const { grammar, abbreviations } = language;
  const line = text.slice(text.lastIndexOf('\n') + 1);
  if (grammar.signOff.test(line)) return grammar.afterSignOff;
  if (guess === '.') return guess;
  const sentence = lastSentence(line, abbreviations);
  if (grammar.greeting.test(sentence)) return guess;
  if (!(isParagraph && guess === ',') && !isSentence(sentence, isParagraph, language)) return '';
  return grammar.question.test(sentence) ? '?' : '.';
}

/** Tells whether the last line is a signature, or ends a list or an address, and so takes no full stop. */
export function isBareLine(text: string, language: Language): boolean {
  const [line = '', above = '', higher = ''] = text.split('\n').slice(-3).reverse();
  const { signOff, afterSignOff, greeting } = language.grammar;
  if (afterSignOff === '' && signOff.test(line)) return true;
  const closing = (above || higher).replace(/,$/, '');
  // One word after "Hello," or "Thanks," may be a sentence, but two with capitals are a name.
  const isThanks = above.endsWith(',') && greeting.test(closing) && wordsOf(line).length > 1;
  if (NAME.test(line) && (signOff.test(closing) || isThanks)) return true;
  return (
    /[\p{L}\p{N}]$/u.test(above) &&
    /[\p{L}\p{N}:]$/u.test(higher) &&
    wordsOf(line).length <= LONGEST_ITEM &&
    !hasClause(line, language)
  );
}

/** A heading, an item of a list and a line that is broken in the middle are no sentences. */
function isSentence(text: string, isParagraph: boolean, language: Language): boolean {
  const words = wordsOf(text);
  const { neverLast, subjects } = language.grammar;
  if (!/^[\p{L}¿].*[\p{L}\p{N}%€]$/u.test(text) || neverLast.has(lowerOf(words.at(-1) ?? '')))
    return false;
  if (words.length <= SHORT_LINE)
    return words.length > 2 && subjects.has(headOf(lowerOf(words[0] ?? '')));
  return hasClause(text, language) || (isParagraph && words.length > LONGEST_HEADING);
}

function hasClause(text: string, { grammar }: Language): boolean {
  return wordsOf(text)
    .map((word) => headOf(lowerOf(word)))
    .some((word) => grammar.subjects.has(word) || grammar.verbs.has(word));
}
