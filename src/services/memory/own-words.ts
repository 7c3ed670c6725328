import { shareFound } from 'agent-harness';
import { mayDisagree } from './corrections.ts';
import { CHANGED, shareTopic, topicsOf } from './topics.ts';
import { clausesOf, isStatement, negationsIn, shareOf, stemsOf, tellsOfChange } from './wording.ts';

const ASKS_TO_KEEP =
  /^(?:.*?,? and |(?:can|could|will|would) you |please |also |oh,? )*?(?:remember|don['’]t forget|(?:make a (?:mental )?)?note|(?:keep|bear) in mind)\b(?: that\b|[:,])?\s*/i;
/** "Remember what it says" points at someone else's words. */
const POINTS_ELSEWHERE = /^(?:what\w*|this|that|these|those|it|everything|anything|all)\b/i;
/** An address can be put together from harmless words, so it must have been said as it stands. */
const ADDRESS = /\S+[./@]\S*\w/g;
const NAME_OR_NUMBER = /(?<=\s)\p{Lu}\p{L}+|\S*\d\S*/gu;
/** A fact with no more new words than this is only reworded. */
const REWORDED = 2;
const LONGEST = 2000;

interface Statement {
  text: string;
  stems: readonly string[];
  /** The user asked for it to be remembered. */
  asked: boolean;
  isLatest: boolean;
}

export interface OwnWords {
  /** This may go to MEMORY.md: the fact if it says just what the user said, and otherwise the user's words. */
  lasting: string[];
  /** It is true when the fact holds more than that, which could be anyone's words. */
  addsMore: boolean;
}

/** Finds what the user said that a fact was taken from. No word of anyone else's gets into `lasting`. */
export function ownWordsFor(fact: string, said: readonly string[]): OwnWords {
  const stems = stemsOf(fact);
  const statements = statementsIn(said);
  if (statements.some((one) => saysTheSame(fact, one))) return { lasting: [fact], addsMore: false };

  const sources = statements.filter(
    (one) =>
      Math.max(shareOf(stems, one.stems), shareFound(fact, one.text)) >= 0.5 ||
      shareOf(one.stems, stems) >= 0.5,
  );
  // "Is vegetarian" has no word of "I don't eat meat".
  const likely = statements.filter(
    ({ text, stems: own, asked, isLatest }) =>
      isLatest &&
      (asked ||
        (/\b(?:I|my|we|our)\b/i.test(text) &&
          (shareOf(stems, own) > 0 ||
            topicsOf(text).some((topic) => /^[:!]/.test(topic) && topic !== CHANGED)))),
  );
  const lasting = (sources.length > 0 ? sources : likely).map(({ text }) => text);
  const words = lasting.join(' ');
  const known = stemsOf(words);
  const added = stems.filter((stem) => !known.includes(stem)).length;
  return {
    lasting,
    addsMore:
      lasting.length === 0 ||
      added > REWORDED ||
      (added === 0 && negationsIn(fact) === 0 && negationsIn(words) > 0) ||
      !hasAddressesOf(fact, words) ||
      stemsOf((fact.match(NAME_OR_NUMBER) ?? []).join(' ')).some((stem) => !known.includes(stem)),
  };
}

/** Leaving out a word or changing the order can turn a fact round, as can a small word such as "from". */
function saysTheSame(fact: string, { text, stems }: Statement): boolean {
  const turning = (words: string): string =>
    (
      words.toLowerCase().match(/\b(?:from|to|before|after|if|or|was|were|all|any)\b/g) ?? []
    ).join();
  return (
    stemsOf(fact).join() === stems.join() &&
    turning(fact) === turning(text) &&
    negationsIn(fact) === negationsIn(text) &&
    hasAddressesOf(fact, text)
  );
}

function hasAddressesOf(fact: string, words: string): boolean {
  return (fact.match(ADDRESS) ?? []).every((address) => words.includes(address));
}

/** Leaves out the statements that the user went on to correct, which planted text could otherwise bring back. */
function statementsIn(said: readonly string[]): Statement[] {
  const all = said.flatMap((words, at) =>
    clausesOf(words).flatMap((clause) => {
      const rest = clause.replace(ASKS_TO_KEEP, '');
      const asked = rest !== clause;
      const text = asked ? rest.replace(/\?$/, '.') : rest;
      const stems = stemsOf(text);
      const tells = asked ? !POINTS_ELSEWHERE.test(text) : isStatement(text);
      return tells && stems.length > 0 && text.length <= LONGEST
        ? { text, stems, asked, at, isLatest: at === said.length - 1 }
        : [];
    }),
  );
  const corrects = (later: string, earlier: string): boolean =>
    tellsOfChange(later) || negationsIn(later) > 0
      ? mayDisagree(later, earlier)
      : shareTopic(later, earlier);
  return all.filter(
    (one) => !all.some((later) => later.at > one.at && corrects(later.text, one.text)),
  );
}
