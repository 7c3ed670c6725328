import { withDigits } from '../../services/time/numbers.ts';

/** Puts an utterance in the form that rules are written in: lower case, digits, no punctuation and no manners. */
export function normalise(utterance: string): string {
  return withDigits(
    utterance
      // Otherwise "one" would become a digit.
      .replace(/\bnext one\b/i, 'next track')
      .replace(/\b(this|previous|last) one\b/i, '$1 track'),
  )
    .replace(/\b(what|that)['’]?s\b/g, '$1 is')
    .replace(/ ?(%|per cent)/g, ' percent')
    .replace(/['’"“”]|[,!?…]|\.(?!\d)/g, '')
    .replace(
      /^((um|uh|ok|okay|hey|oh|now|please|just|(can|could|would|will) you) )+|( (please|thanks|thank you|for me))+$/g,
      '',
    )
    .trim();
}
