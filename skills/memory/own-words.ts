import { contentWords, shareFound } from '../../src/skills/api.ts';

const NEGATION = /\b(no|not|never|without|\w+n['’]t)\b/gi;
/** An address can be put together from harmless words, so it must have been said as it stands. */
const ADDRESS = /\S+[./@]\S*\w/g;
const SENTENCE_END = /(?<=[\p{L}\d]{3}[.!?])\s+|\n/u;

/** Whether a fact says nothing but what one sentence of the user's said. */
export function isOwnWords(fact: string, said: readonly string[]): boolean {
  const negations = (text: string): number => text.match(NEGATION)?.length ?? 0;
  return (
    contentWords(fact).length > 0 &&
    said
      .flatMap((words) => words.split(SENTENCE_END))
      .map((sentence) => sentence.replace(/\bdon['’]t forget\b/i, ''))
      .some(
        (sentence) =>
          shareFound(fact, sentence) === 1 &&
          negations(fact) === negations(sentence) &&
          (fact.match(ADDRESS) ?? []).every((address) => sentence.includes(address)),
      )
  );
}
