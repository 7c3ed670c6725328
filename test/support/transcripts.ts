import { expect } from 'vitest';
import { normalise, wordErrors } from '../../bench/word-errors.ts';

/**
 * Piper's noise depends on all that it has said before, so the recogniser gets a word of it wrong now and then.
 * That costs up to a quarter of a sentence's letters, and another sentence differs in over half.
 */
const WRONG_LETTERS = 0.4;

const lettersOf = (words) => [...words.join('')];

function distance(sentence, words) {
  const wanted = lettersOf(normalise(sentence));
  return wordErrors(wanted, lettersOf(words)) / wanted.length;
}

function closestPassage(sentence, words) {
  let closest = { wrong: 1, end: 0 };
  for (let start = 0; start < words.length; start++) {
    for (let end = start + 1; end <= words.length; end++) {
      const wrong = distance(sentence, words.slice(start, end));
      if (wrong < closest.wrong) closest = { wrong, end };
    }
  }
  return closest;
}

/** For a transcript of Jarvis's own voice: it has a passage close to each sentence, in this order. */
export function expectSaid(transcript, ...sentences) {
  let rest = normalise(transcript);
  for (const sentence of sentences) {
    const { wrong, end } = closestPassage(sentence, rest);
    expect(wrong, `"${sentence}" in "${transcript}"`).toBeLessThan(WRONG_LETTERS);
    rest = rest.slice(end);
  }
}

/** The whole transcript is close to the sentence. */
export function expectSaidOnly(transcript, sentence) {
  const wrong = distance(sentence, normalise(transcript));
  expect(wrong, `"${sentence}" as "${transcript}"`).toBeLessThan(WRONG_LETTERS);
}
