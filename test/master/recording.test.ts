import { expect, test } from 'vitest';
import { transcribeRecording } from '../../src/master/stt/recording.ts';
import { timeWords } from '../../src/master/stt/word-times.ts';
import { FRAME, HEARING_RATE } from '../../src/protocol/constants.ts';

const WORD_FRAMES = 12;

/** In this made-up sound, each word is a run of samples that hold its number. The recogniser hears even a scrap of one. */
async function transcribe(count, pauseAfter, hearsPauses) {
  const starts = [];
  let [read, done, mostHeld] = [0, 0, 0];
  async function* blocks() {
    for (let word = 1; word <= count; word++) {
      const samples = new Float32Array((WORD_FRAMES + pauseAfter(word)) * FRAME + 7).fill(
        word,
        0,
        WORD_FRAMES * FRAME,
      );
      starts.push(read);
      read += samples.length / HEARING_RATE;
      mostHeld = Math.max(mostHeld, read - done);
      yield { samples };
    }
  }
  const { words } = await transcribeRecording(blocks(), {
    detectVoice: async (samples) =>
      Array.from({ length: Math.floor(samples.length / FRAME) }, (_, at) =>
        samples[at * FRAME] || !hearsPauses ? 1 : 0,
      ),
    async recognise(span) {
      expect(span.length).toBeLessThanOrEqual(28 * HEARING_RATE);
      const found = [];
      for (let at = 0; at < span.length; at++)
        if (span[at] && span[at] !== span[at - 1])
          found.push({
            text: String(span[at]),
            start: at / HEARING_RATE,
            end: at / HEARING_RATE + 0.3,
          });
      return { text: found.map(({ text }) => text).join(' '), words: found };
    },
    onProgress: ({ seconds }) => (done = seconds),
  });
  return { words, starts, mostHeld, done, read };
}

test.each([
  ['has pauses', (word) => (word % 9 === 0 ? 12 : 1), true],
  ['has long silences', (word) => (word % 70 === 0 ? 800 : 2), true],
  ['never seems to pause', (word) => (word % 9 === 0 ? 6 : 0), false],
])(
  'speech that %s is cut so that each word is heard once, at its time',
  async (_, pauseAfter, hearsPauses) => {
    const { words, starts, mostHeld, done, read } = await transcribe(300, pauseAfter, hearsPauses);
    expect(words.map(({ text }) => Number(text))).toEqual(starts.map((_, index) => index + 1));
    expect(
      Math.max(...words.map(({ start }, index) => Math.abs(start - starts[index]))),
    ).toBeLessThan(0.001);
    expect(mostHeld).toBeLessThan(85);
    expect(done).toBeCloseTo(read, 3);
  },
);

test('a word that was joined keeps the times of its parts', () => {
  const words = ['Go', 'Chujang', 'burns'].map((text, at) => ({ text, start: at, end: at + 0.5 }));
  expect(timeWords({ text: 'Gochujang burns', words }, [])).toEqual([
    { text: ' Gochujang', start: 0, end: 1.5 },
    { text: ' burns', start: 2, end: 2.5 },
  ]);
});

test('with no times from the recogniser, the words are spread over the voice and not the pauses', () => {
  const chances = [0, 1, 0, 1].flatMap((chance) => Array(125).fill(chance));
  expect(timeWords({ text: 'one two' }, chances)).toEqual([
    { text: ' one', start: 4, end: 8 },
    { text: ' two', start: 12, end: 16 },
  ]);
  expect(timeWords({ text: '' }, chances)).toEqual([]);
});
