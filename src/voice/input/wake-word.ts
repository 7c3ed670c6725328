import { distance } from 'fastest-levenshtein';
import { fold } from '../../lib/text/text.ts';

const GREETING = /^[\s\p{P}]*(?:(?:hey|hi|hello|ok|okay|oh|a)\b[\s\p{P}]+)?/iu;
/** A shorter name has too many neighbours for anything but itself to count. */
const SHORTEST_LOOSE = 5;

/**
 * What follows the name, if the words start with it. A recogniser spells a name in many ways, so one that
 * sounds the same counts. `sure` is for words that are already known to start with it.
 */
export function afterName(text: string, name: string, sure = false): string | undefined {
  const rest = text.replace(GREETING, '');
  const wanted = letters(name);
  const count = name.split(/[ -]/).length;
  const word = "[\\p{L}\\p{M}'’]+";
  const [whole = '', words = ''] =
    new RegExp(`^(${word}(?:[ ,-]+${word}){0,${count - 1}})[\\s\\p{P}]*`, 'u').exec(rest) ?? [];
  const said = /['’]s/.test(words) && !sure ? '' : letters(words);
  const alike = wanted.length >= SHORTEST_LOOSE && soundOf(said) === soundOf(wanted);
  if (said !== wanted && !alike && !(sure && distance(said, wanted) <= wanted.length / 2))
    return undefined;
  // On a single word the recogniser sometimes stutters.
  const after = rest.slice(whole.length);
  return afterName(after, name) ?? after;
}

function letters(text: string): string {
  return fold(text).replace(/\P{L}/gu, '');
}

function soundOf(word: string): string {
  return word
    .replace(/^(ch|g(?=[ei]))/, 'j')
    .replace(/ph/g, 'f')
    .replace(/c(?=[eiy])|z/g, 's')
    .replace(/ck?|q/g, 'k')
    .replace(/(?<=[^aeiouy])e$/, '')
    .replace(/[aeiouy]+(r(?![aeiouy]))?/g, 'a')
    .replace(/(.)\1/g, '$1');
}
