import { expect } from 'vitest';
import { normalise, wordErrors } from '../../bench/word-errors.ts';

/**
 * Piper's noise depends on all that it has said before, so the recogniser gets a word of it wrong now and then.
 * That costs up to a quarter of a sentence's letters, and another sentence differs in over half.
 */
const WRONG_LETTERS = 0.4;

const lettersOf = (words) => [...words.join('')];

function expectAmong(passages, sentence, transcript) {
  const wanted = lettersOf(normalise(sentence));
  const errors = Math.min(...passages.map((words) => wordErrors(wanted, lettersOf(words))));
  expect(errors / wanted.length, `"${sentence}" in "${transcript}"`).toBeLessThan(WRONG_LETTERS);
}

/** For a transcript of Jarvis's own voice: some passage of it is close to the sentence. */
export function expectSaid(transcript, sentence) {
  const words = normalise(transcript);
  const passages = words.flatMap((_, first) =>
    words.slice(first).map((_, more) => words.slice(first, first + more + 1)),
  );
  expectAmong(passages, sentence, transcript);
}

/** The whole transcript is close to the sentence. */
export function expectSaidOnly(transcript, sentence) {
  expectAmong([normalise(transcript)], sentence, transcript);
}
