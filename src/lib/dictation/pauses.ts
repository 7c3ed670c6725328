// A recogniser ends each utterance as a sentence. This file guesses whether the user only paused for thought.
import type { Grammar } from './language.ts';
import { wordsOf } from './sentences.ts';
import { headOf, lowerOf, SENTENCE_END, type Word } from './words.ts';

/** A verb this near the start shows that a new clause begins. */
const CLAUSE_START_WORDS = 4;
const LONGEST_CONDITION = 8;

/** These are the words of the next utterance's first sentence. */
interface Clause {
  words: string[];
  first: string;
  /** This is the last word as it was written. */
  last: string;
  hasComma: boolean;
  isQuestion: boolean;
}

/**
 * Gives what stands in the pause if `next` goes on with `sentence`, and undefined if it starts a new sentence.
 * `ending` is the mark that the recogniser put after `sentence`.
 */
export function bridgeOver(
  sentence: string,
  ending: string,
  next: readonly Word[],
  grammar: Grammar,
): '' | ',' | undefined {
  const said = wordsOf(sentence);
  const last = /[\p{L}\p{N}]$/u.test(sentence) ? lowerOf(said.at(-1) ?? '') : '';
  const clause = firstClauseOf(next);
  const isWhole = hasSubjectOrVerb(clause, grammar);
  if (grammar.neverLast.has(last) && !mayEndAllTheSame(said, isWhole, grammar)) return '';
  if (ending === '!' || grammar.openingPhrase.test(clause.words.join(' '))) return undefined;

  const bridge = grammar.commaBefore.has(clause.first) ? ',' : '';
  const wasQuestion = ending === '?';
  const plain = sentence.replaceAll('’', "'");
  if (grammar.unfinishedQuestion.test(plain) && (!isWhole || said.length > 2)) return bridge;
  const isFinished = grammar.finished.test(plain);
  if (!wasQuestion && !isFinished && grammar.unfinished.test(plain)) return bridge;
  if (clause.isQuestion && !wasQuestion) return undefined;
  const hangs = (grammar.seldomLast.has(last) && !isFinished) || /\.{3}|…/.test(ending);
  if (hangs && !isWhole && !(clause.hasComma && grammar.commaAfter.has(clause.first)))
    return bridge;
  if (wasQuestion && (!clause.isQuestion || isWhole)) return undefined;
  if (grammar.neverFirst.has(clause.first)) return bridge;
  if (lacksMainClause(clause, grammar)) return bridge;
  if (isLoneNoun(clause, grammar) || bringsAwaitedVerb(sentence, clause, grammar)) return '';
  return !sentence.includes(',') && isOnlyCondition(said.map(lowerOf), grammar) ? ',' : undefined;
}

function firstClauseOf(next: readonly Word[]): Clause {
  const end = next.findIndex(({ closing }) => SENTENCE_END.test(closing));
  const words = end < 0 ? next : next.slice(0, end + 1);
  return {
    words: words.map(({ lower }) => headOf(lower)),
    first: headOf(words[0]?.lower ?? ''),
    last: words.at(-1)?.text ?? '',
    hasComma: words.slice(0, -1).some(({ closing }) => closing.includes(',')),
    isQuestion: words.at(-1)?.closing.includes('?') ?? false,
  };
}

/** Tells the ends of "plan A", "World War I" and "So do I" from an article or a subject that hangs. */
function mayEndAllTheSame(
  said: readonly string[],
  isNextWhole: boolean,
  grammar: Grammar,
): boolean {
  const [previous = '', last = ''] = said.length > 1 ? said.slice(-2) : [];
  if (!grammar.subjects.has(lowerOf(last))) return /^\p{Lu}$/u.test(last);
  return (
    isNextWhole &&
    (/^\p{Lu}/u.test(previous) ||
      grammar.seldomLast.has(previous) ||
      grammar.neverFirst.has(previous))
  );
}

function countSubjects(words: readonly string[], { subjects }: Grammar): number {
  const isSubject = (word = ''): boolean => subjects.has(headOf(word));
  return words.filter((word, index) => isSubject(word) && !isSubject(words[index - 1])).length;
}

/** Gives the words up to one that starts a further clause. */
function mainPart(
  words: readonly string[],
  { subordinators, neverFirst, relatives }: Grammar,
): readonly string[] {
  const end = words.findIndex(
    (word, index) =>
      index > 0 && [subordinators, neverFirst, relatives].some((list) => list.has(word)),
  );
  return end < 0 ? words : words.slice(0, end);
}

function hasSubjectOrVerb({ words, first }: Clause, grammar: Grammar): boolean {
  const second = words[1];
  if (grammar.subjects.has(first)) return second !== undefined;
  if (grammar.pronouns.has(first))
    return (
      second !== undefined &&
      ![grammar.prepositions, grammar.openers].some((list) => list.has(second))
    );
  // A verb in first place belongs to the subject before the pause.
  return mainPart(words.slice(0, CLAUSE_START_WORDS), grammar)
    .slice(1)
    .some((word) => grammar.verbs.has(word));
}

/** Tells whether the words can't be a sentence of their own, as "On Monday" and "Because it rained" can't. */
function lacksMainClause(
  { words, first, hasComma, isQuestion }: Clause,
  grammar: Grammar,
): boolean {
  const [, second = ''] = words;
  const isSubjectNext = grammar.subjects.has(second) || grammar.pronouns.has(second);
  if (grammar.verbsAfterSubject.has(first)) return !isSubjectNext && !isQuestion;
  if (hasComma) return false;
  const isVerb = (word: string): boolean => grammar.verbs.has(word);
  if (grammar.subordinators.has(first)) {
    // A German clause of this kind ends in its verbs, of which it often has two.
    const mostVerbs = grammar.commaBefore.has(first) ? 2 : 1;
    return countSubjects(words, grammar) <= 1 && words.filter(isVerb).length <= mostVerbs;
  }
  if (!grammar.prepositions.has(first)) return grammar.relatives.has(first) && isSubjectNext;
  // In "pour vous" and "para ella", the pronoun is no subject.
  const rest = mainPart(words, grammar).slice(2);
  return countSubjects(rest.slice(0, -1), grammar) === 0 && !rest.some(isVerb);
}

/** Tells whether the words are only an article and its noun, as "The invoice" is. */
function isLoneNoun({ words, first }: Clause, grammar: Grammar): boolean {
  return (
    words.length === 2 &&
    grammar.neverLast.has(first) &&
    grammar.openers.has(first) &&
    ![grammar.subjects, grammar.subordinators].some((list) => list.has(first)) &&
    !grammar.greeting.test(words.join(' '))
  );
}

/** In German, "Ich wollte dich" waits for "gestern anrufen". */
function bringsAwaitedVerb(sentence: string, { words, last }: Clause, grammar: Grammar): boolean {
  if (words.some((word) => grammar.subjects.has(word) || grammar.verbs.has(word))) return false;
  const ending = wordsOf(sentence).at(-1) ?? '';
  return (grammar.awaitedVerbs ?? []).some(
    ([waits, verb]) => waits.test(sentence) && !verb.test(ending) && verb.test(last),
  );
}

/** Tells whether a sentence is only a clause such as "If you have time", whose main clause is still to come. */
function isOnlyCondition(said: readonly string[], grammar: Grammar): boolean {
  return (
    grammar.conditions.has(said[0] ?? '') &&
    said.length <= LONGEST_CONDITION &&
    countSubjects(said.slice(2), grammar) === 0
  );
}
