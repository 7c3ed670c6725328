import { expect, test } from 'vitest';
import { Decoder } from '../../src/master/stt/parakeet/decoder.ts';
import { Vocabulary } from '../../src/master/stt/parakeet/vocabulary.ts';

const PIECES = [' call', ' Car', ' Kar', 'in', 'en', 'pet', ' the', ' weather', ' да', ' duh', '.'];
const BLANK = PIECES.length;

/** Each frame gives the scores of some pieces, and lasts one step. A frame with none is a blank that wants to stay put. */
async function decode(frames, vocabulary = [], duration = 1) {
  const transducer = {
    predict: async (token, earlier = []) => [...earlier, token],
    async score(frame) {
      const tokens = Float32Array.from([...PIECES.map((piece) => frame[piece] ?? -40), -20]);
      const durations = new Float32Array(5);
      durations[Object.keys(frame).length > 0 ? duration : 0] = 1;
      return { tokens, durations };
    },
  };
  const pieces = await new Decoder({
    transducer,
    pieces: PIECES,
    frames,
    vocabulary: new Vocabulary(vocabulary),
    foreignLetter: /\p{Script=Cyrl}/u,
  }).decode();
  return { pieces, text: pieces.map(({ text }) => text).join('') };
}

const CALL = [{ ' call': 0 }, {}, { ' Car': 0, ' Kar': -1 }];

test('it takes the likeliest pieces, and moves on past a blank that has no duration', async () => {
  const { text, pieces } = await decode([...CALL, { in: 0 }, {}, { '.': 0 }]);
  expect(text).toBe(' call Carin.');
  expect(pieces.at(-1).after.state).toEqual([BLANK, 0, 1, 3, 10]);
  expect(pieces[1].chance).toBeCloseTo(1 / (1 + Math.exp(-1)));
});

test('a model that never moves on is made to', async () => {
  expect((await decode([{ ' the': 0 }], [], 0)).pieces).toHaveLength(11);
});

test("the user's word wins where it fits almost as well, and is spelled their way", async () => {
  const { text } = await decode([...CALL, { in: 0, en: -1 }, { '.': 0 }], ['KarEn']);
  expect(text).toBe(' call KarEn.');
});

test.each([
  ['its end fits badly', [{ pet: 0, en: -30 }], ' call Carpet'],
  ['the word goes on', [{ en: 0 }, { pet: 0 }], ' call Carenpet'],
  ['the sound ends first', [], ' call Car'],
])("no part of the user's word is written when %s", async (_, rest, text) => {
  expect((await decode([...CALL, ...rest], ['Karen'])).text).toBe(text);
});

test('a word that the model is sure of stays', async () => {
  expect((await decode([{ ' Car': 0, ' Kar': -4 }, { en: 0 }], ['Karen'])).text).toBe(' Caren');
});

test("a word that the model heard anyway keeps the model's capitals", async () => {
  expect((await decode([{ ' the': 0 }, { ' weather': 0, ' call': -1 }], ['Weather'])).text).toBe(
    ' the weather',
  );
});

test('another script is written only when the model is sure of it', async () => {
  expect((await decode([{ ' да': 0, ' duh': -2 }])).text).toBe(' duh');
  const sure = [
    { ' да': 0, ' duh': -15 },
    { ' да': 0, ' duh': -2 },
  ];
  expect((await decode(sure)).text).toBe(' да да');
});
