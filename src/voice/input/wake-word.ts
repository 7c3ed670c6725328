import { distance } from 'fastest-levenshtein';
import { fold } from '../../lib/text/text.ts';
import { talksAbout } from './talk-about.ts';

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
  // "Javi's" is how a recogniser may spell the name, but "Jarvis's" is talk about it.
  const said = !sure && letters(words) === `${wanted}s` ? '' : letters(words);
  const alike = wanted.length >= SHORTEST_LOOSE && soundOf(said) === soundOf(wanted);
  if (said !== wanted && !alike && !(sure && distance(said, wanted) <= wanted.length / 2))
    return undefined;
  // On a single word the recogniser sometimes stutters.
  const after = rest.slice(whole.length);
  return afterName(after, name) ?? after;
}

/** Checks whether the words nearly start with the name, so that a better recogniser should listen again. */
export function mayBeName(text: string, name: string): boolean {
  const [word = ''] = /^[\p{L}\p{M}'’]+/u.exec(text.replace(GREETING, '')) ?? [];
  const wanted = letters(name);
  const sound = soundOf(letters(word).replace(/^ch/, 'j'));
  // A small recogniser takes "hey" for any word that rhymes with it.
  const rhymed = text.replace(/^\P{L}*\p{L}{1,2}[ae]y\b/iu, 'Hey');
  if (rhymed !== text && afterName(rhymed, name) !== undefined) return true;
  return wanted.length >= SHORTEST_LOOSE && distance(sound, soundOf(wanted)) <= 1;
}

/** Checks a better recogniser's reading of words in which the name was spotted. */
export function isAddressed(text: string, name: string): boolean {
  const rest = afterName(text, name, true);
  if (rest === undefined) return false;
  const before = text.slice(0, text.length - rest.length);
  if (/[,.!?:]\s*$/.test(before) || rest === '') return true;
  // With no pause after it, a word that only resembles the name starts a sentence of its own, as "Harvest" does.
  const isOtherWord = afterName(text, name) === undefined && !rest.endsWith('?');
  return !isOtherWord && !/['’]s\s*$/.test(before) && !talksAbout(rest);
}

function letters(text: string): string {
  return fold(text).replace(/\P{L}/gu, '');
}

function soundOf(word: string): string {
  return word
    .replace(/^g(?=[ei])/, 'j')
    .replace(/ph/g, 'f')
    .replace(/c(?=[eiy])|z/g, 's')
    .replace(/ck?|q/g, 'k')
    .replace(/(?<=[^aeiouy])e$/, '')
    .replace(/[aeiouy]+(r(?![aeiouy]))?/g, 'a')
    .replace(/(.)\1/g, '$1');
}
