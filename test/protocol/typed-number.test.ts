import { expect, test } from 'vitest';
import { numberIn } from '../../src/protocol/typed-number.ts';

test.each([
  ['1,5', 1.5],
  ['1.5', 1.5],
  [' 2 ', 2],
  [',5', 0.5],
  ['3.', 3],
  ['-0,25', -0.25],
  ['0,750', 0.75],
  ['20,000', 20_000],
  ['20.000', 20_000],
  ['1 000 000', 1_000_000],
  ['1\u202f000', 1000],
  ['1’000', 1000],
  ['１２', 12],
])('%j is read as %d', (typed, expected) => {
  expect(numberIn(typed)).toBe(expected);
});

test.each(['', ' ', '-', '.', 'banana', '1,000.000', '1,2,3', '1e3', '0x10', 'Infinity', '5 min'])(
  '%j is no number',
  (typed) => {
    expect(numberIn(typed)).toBeUndefined();
  },
);
