import type { Language } from './language.ts';
import { SENTENCE_END, type Word } from './words.ts';

/** Drops "um" and its like, with the commas that the recogniser put round them. */
export function withoutFillers(words: readonly Word[], language: Language): Word[] {
  const kept: Word[] = [];
  let opening = '';
  let isFirst = false;
  for (const [index, word] of words.entries()) {
    if (!isFiller(words, index, language)) {
      kept.push({ ...word, opening: opening + word.opening, isFirst: isFirst || word.isFirst });
      [opening, isFirst] = ['', false];
      continue;
    }
    if (!SENTENCE_END.test(word.closing)) opening += word.opening;
    isFirst ||= word.isFirst;
    const previous = kept.pop();
    // In "the, um, the report", the speaker starts again.
    const isRestart =
      previous?.lower === words[index + 1]?.lower &&
      language.grammar.neverLast.has(previous?.lower ?? '');
    if (previous && isRestart) [opening, isFirst] = [previous.opening, previous.isFirst];
    else if (previous)
      kept.push({
        ...previous,
        closing: closingBefore(word, previous, words.slice(index + 1, index + 4), language),
      });
  }
  return kept;
}

export function isFiller(words: readonly Word[], index: number, language: Language): boolean {
  const [previous, word, next] = [words[index - 1], words[index], words[index + 1]];
  if (!word) return false;
  if (language.doubtfulFillers.has(word.lower))
    return previous?.closing === ',' && word.closing === ',';
  if (!language.fillers.test(word.lower)) return false;
  // "ER" is a hospital's ward, "5 um" is a length, and "uh oh" means something.
  const isAcronym = word.text.length > 1 && word.text === word.text.toUpperCase();
  const isQuoted = /["“„«]/.test(word.opening) && /["”“»]/.test(word.closing);
  const isExclamation = word.closing === '' && /^(?:oh|huh)$/.test(next?.lower ?? '');
  return !isAcronym && !isQuoted && !isExclamation;
}

/** Gives the marks that stand after the word before a filler, once the filler is gone. */
function closingBefore(
  filler: Word,
  previous: Word,
  ahead: readonly Word[],
  { grammar }: Language,
): string {
  const [next, afterNext] = ahead;
  const own = previous.closing.replace(/\.{3}|…/, ',');
  if (/[^,]/.test(own)) return own;
  const fillers = filler.closing.replace(/\.{3}|…/, ',');
  if (/[^,]/.test(fillers) && !(next && grammar.neverLast.has(previous.lower))) return fillers;
  const following = next?.lower ?? '';
  const { neverLast, seldomLast, subjects, neverFirst } = grammar;
  const isContent = (word: string): boolean =>
    ![neverLast, seldomLast, subjects].some((list) => list.has(word));
  const isInList =
    isContent(previous.lower) &&
    isContent(following) &&
    !previous.isFirst &&
    (next?.closing === ',' || (ahead.length === 3 && neverFirst.has(afterNext?.lower ?? '')));
  const needsComma =
    isInList ||
    (previous.isFirst && grammar.commaAfter.has(previous.lower)) ||
    grammar.commaBefore.has(following) ||
    // A name is followed by a comma when it is the one who is spoken to.
    (!previous.isFirst && /^\p{Lu}\p{Ll}/u.test(previous.text) && grammar.subjects.has(following));
  return needsComma ? own : '';
}
