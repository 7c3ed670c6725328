import { expect, test } from 'vitest';
import { readWithoutSkipping } from '../../src/master/stt/parakeet/skipped-speech.ts';

const SECOND = 16_000;
/** Each second of this sound holds its number, or 0 for a pause. */
const soundOf = (numbers) =>
  Float32Array.from(
    { length: numbers.length * SECOND },
    (_, at) => numbers[Math.floor(at / SECOND)],
  );
const counting = (length) => Array.from({ length }, (_, at) => at + 1);

/** A recogniser that writes each second's number, and leaves out those that `skips` names on its first reading. */
function recogniser(skips) {
  let readings = 0;
  return async (sound) => {
    const isFirst = readings++ === 0;
    const words = [];
    for (let at = SECOND / 2; at < sound.length; at += SECOND)
      if (sound[at] && !(isFirst && skips(sound[at])))
        words.push({ text: ` ${sound[at]}`, start: at / SECOND - 0.5, end: at / SECOND + 0.5 });
    return { words, text: words.map(({ text }) => text.trim()).join(' '), confidence: 1 };
  };
}

test.each([
  ['at the start', (number) => number <= 14],
  ['in the middle', (number) => number > 5 && number < 10],
  ['at the end', (number) => number > 16],
  ['altogether', () => true],
])(
  'speech that was skipped %s is read again, and keeps its place and its time',
  async (_, skips) => {
    const { text, words } = await readWithoutSkipping(soundOf(counting(20)), recogniser(skips));
    expect(text).toBe(counting(20).join(' '));
    expect(words.map(({ end }) => Math.round(end))).toEqual(counting(20));
  },
);

test('a word that is made of the noise in a pause is left out', async () => {
  const read = recogniser((number) => number === 9);
  expect((await readWithoutSkipping(soundOf([1, 2, 0, 9, 0, 3]), read)).text).toBe('1 2 3');
});
