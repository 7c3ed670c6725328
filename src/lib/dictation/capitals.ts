// This file decides on a word's first letter where the recogniser couldn't know what came before it.
import type { Language } from './language.ts';
import { NAMES } from './languages/names.ts';
import { lastSentence, lastWord } from './sentences.ts';
import { lowerOf, type Word } from './words.ts';

/** A word such as "iPhone", "NASA" or "a[0]" is left as it is. */
const PLAIN = /^\p{L}[\p{Ll}\p{M}'’-]*(?: |$)|^\p{L}['’]\p{L}+$/u;

/** Gives the word as it is written after `before`. */
export function cased(word: Word, before: string, next: string, language: Language): string {
  const { text } = word;
  if (word.keepsCase || !PLAIN.test(text)) return text;
  if (isAtSentenceStart(before, language))
    return text.replace(/^./u, (letter) => letter.toUpperCase());
  if (!word.isFirst || startsQuotation(before + word.opening, language)) return text;
  return isOrdinary(text, before, next, language)
    ? text.replace(/^./u, (letter) => letter.toLowerCase())
    : text;
}

function isAtSentenceStart(before: string, { capitals, abbreviations }: Language): boolean {
  if (capitals.forNouns && /,\n+$/.test(before)) return false;
  const withoutListNumber = before.replace(/(?:^|\n) *\d+[.)] ?$/, '\n');
  return !/[\p{L}\p{N}]/u.test(lastSentence(withoutListNumber, abbreviations));
}

function startsQuotation(before: string, { grammar }: Language): boolean {
  return (
    /\s["„«]$/.test(before) &&
    (/:\s*.$/.test(before) || grammar.reporting.has(lastWord(before).toLowerCase()))
  );
}

/** Tells an ordinary word from a name. An unknown word is taken for a name. */
function isOrdinary(text: string, before: string, next: string, language: Language): boolean {
  const { capitals, grammar } = language;
  const lower = lowerOf(text).replace(/ .*/, '');
  const previous = /\p{L}\.? ?$/u.test(before.slice(-3)) ? lastWord(before) : '';
  if (capitals.isInName?.(lower, previous, next)) return false;
  const isFunctionWord = grammar.neverLast.has(lower) || grammar.seldomLast.has(lower);
  const isName =
    (capitals.titles.has(previous.toLowerCase()) && !grammar.neverLast.has(lower)) ||
    (NAMES.has(lower.replace(/'s$/, '')) && !language.beforeNoun.test(previous)) ||
    (!isFunctionWord && !capitals.forNouns && hadCapital(text, before));
  return !isName && (capitals.isCommon(lower) || capitals.seemsCommon(lower, previous, next));
}

/** Tells whether the word has just been written with a capital in the middle of a sentence. */
function hadCapital(text: string, before: string): boolean {
  return (
    before.includes(text) &&
    new RegExp(`\\p{Ll} ${RegExp.escape(text)}(?!\\p{L})`, 'u').test(before)
  );
}
