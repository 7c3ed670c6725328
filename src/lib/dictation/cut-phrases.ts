// A pause can fall inside a command, an amount or an address. The two utterances are then read again as one.
import { writeAddresses } from './addresses.ts';
import { commandsOf } from './commands.ts';
import type { Language } from './language.ts';
import { numberWordsOf, writeNumbers } from './numbers.ts';
import { textFrom, type Word } from './words.ts';

const MOST_WORDS_READ_AGAIN = 200;
/** This many words on each side of the pause are looked at. */
const REACH = 4;

export function runTogether(earlier: readonly Word[], later: readonly Word[]): Word[] {
  return [
    ...earlier.slice(0, -1),
    ...earlier.slice(-1).map((word) => ({ ...word, closing: '' })),
    ...later,
  ];
}

export function isOnePhrase(
  earlier: readonly Word[],
  later: readonly Word[],
  language: Language,
): boolean {
  const [last, first] = [earlier.at(-1), later[0]];
  if (!last || !first || !/^[.,…]*$/.test(last.closing)) return false;
  if (earlier.length + later.length > MOST_WORDS_READ_AGAIN) return false;
  const words = runTogether(earlier.slice(-REACH), later.slice(0, REACH));
  const pause = Math.min(REACH, earlier.length);
  const commands = commandsOf(language);
  const next = commands.at(words, pause)?.value.action.type;
  if (next === 'scratch' || next === 'stop') return false;
  if (next) return makesItAWord(last, language);
  const isCommandCut = words.slice(0, pause).some((_, start) => {
    const end = commands.at(words, start)?.end ?? 0;
    // The command must be all that follows the pause, or "It is new. Paragraph two says" would hold one.
    const isSetApart = end - pause === later.length || words[end - 1]?.closing !== '';
    return end > pause && isSetApart && !commands.at(earlier.slice(-REACH), start);
  });
  return (
    isCommandCut ||
    isAmountCut(words, pause, language) ||
    (later.length <= REACH && isNumberCut(words, pause, language)) ||
    isAddressCut(words, pause, language)
  );
}

/** After "literal" or an article, a command's word is an ordinary word. */
function makesItAWord(last: Word, language: Language): boolean {
  if (language.literal.includes(last.lower)) return last.isFirst;
  return (
    last.text === last.lower &&
    language.grammar.neverLast.has(last.lower) &&
    language.beforeNoun.test(last.text)
  );
}

function isAmountCut(words: readonly Word[], pause: number, { numbers: style }: Language): boolean {
  const hasUnit =
    style.percent.test(textFrom(words, pause)) ||
    Object.hasOwn(style.currencies, words[pause]?.lower ?? '');
  return (
    hasUnit &&
    (/^\d/.test(words[pause - 1]?.lower ?? '') ||
      numberWordsOf(style).cardinal(words, pause - 1) !== undefined)
  );
}

/** Tells whether all that follows the pause is the rest of a number or a date, as "Third" is after "March". */
function isNumberCut(words: readonly Word[], pause: number, { numbers }: Language): boolean {
  const [before, whole] = [
    writeNumbers(words.slice(0, pause), numbers),
    writeNumbers(words, numbers),
  ];
  return whole.length <= before.length;
}

function isAddressCut(words: readonly Word[], pause: number, language: Language): boolean {
  const isAtSign = words
    .slice(pause - 1, pause + 1)
    .some(({ lower }) => language.addresses.at.has(lower) || lower === 'dot');
  const count = (part: readonly Word[]): number => writeAddresses(part, language).length;
  return isAtSign && count(words) < count(words.slice(0, pause)) + count(words.slice(pause));
}
