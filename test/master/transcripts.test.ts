import { expect, test } from 'vitest';
import { normalise, wordErrors } from '../../bench/word-errors.ts';
import { expectSaid, expectSaidOnly } from '../support/transcripts.ts';

test('word errors count substitutions, insertions and deletions, and not case, punctuation or numerals', () => {
  expect(
    wordErrors(
      normalise("Set it, for 125 what's-its."),
      normalise('set it for one hundred twenty five whats its'),
    ),
  ).toBe(0);
  expect(wordErrors(normalise('a b c d e'), normalise('x a c y e'))).toBe(3);
});

test('a sentence counts as said with a word misheard, but not when it is another, cut short, missing or out of order', () => {
  const sentence = 'Nothing else is playing.';
  expectSaidOnly('Nothing else is plain.', sentence);
  expect(() => expectSaidOnly('The ship sailed on. Nothing else is playing.', sentence)).toThrow();
  for (const transcript of ['Your coffee timer is done.', 'Nothing else', ''])
    expect(() => expectSaid(transcript, sentence)).toThrow(sentence);
  const both = 'The ship sailed on. Nothing else is plain.';
  expectSaid(both, 'The ship sailed on.', sentence);
  expect(() => expectSaid(both, sentence, 'The ship sailed on.')).toThrow();
});
