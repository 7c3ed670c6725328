import { describe, expect, test } from 'vitest';
import { LateEcho } from '../../src/voice/input/late-echo.ts';
import { LIKENESS } from '../../src/voice/input/likeness.ts';
import { isOwnSpeech } from '../../src/voice/input/own-words.ts';
import { Played } from '../../src/voice/output/played.ts';

const RATE = 16_000;

/** A vowel whose pitch glides between these two. */
function vowel(ms, [start, end]) {
  const length = (ms * RATE) / 1000;
  let phase = 0;
  return Float32Array.from({ length }, (_, at) => {
    phase += (2 * Math.PI * (start + ((end - start) * at) / length)) / RATE;
    let sum = 0;
    for (let harmonic = 1; harmonic <= 15; harmonic++) sum += Math.sin(harmonic * phase) / harmonic;
    return 0.2 * Math.sin((Math.PI * at) / length) * sum;
  });
}
const quiet = (ms) => new Float32Array((ms * RATE) / 1000);
const join = (...parts) => Float32Array.from(parts.flatMap((part) => [...part]));

function playedWith(samples, text = 'Okay.') {
  const played = new Played();
  const report = played.track({ samples, rate: RATE }, text);
  report({ at: 0, offsetMs: 0, lengthMs: (1000 * samples.length) / RATE });
  return { played, report };
}

describe('the record of what was played', () => {
  const ALWAYS = { from: -Infinity, to: Infinity };

  test('leaves out the silence after a sentence', () => {
    const [said] = playedWith(join(vowel(400, [200, 180]), quiet(300))).played.saidDuring(ALWAYS);
    expect(said).toEqual({ text: 'Okay.', from: 0, to: expect.closeTo(400, -2) });
  });

  test('follows a pause, and drops what was cut off before its time', () => {
    const { played, report } = playedWith(vowel(1000, [200, 180]));
    report({ at: 0, offsetMs: 0, lengthMs: 400 });
    report({ at: 5000, offsetMs: 400, lengthMs: 600 });
    expect(played.periods).toEqual([
      { from: 0, to: 400 },
      { from: 5000, to: 5600 },
    ]);
    report({ at: 5000, offsetMs: 400, lengthMs: 0 });
    expect(played.periods).toEqual([{ from: 0, to: 400 }]);
  });
});

describe('the sound of an utterance', () => {
  const word = vowel(400, [240, 170]);
  const framesOf = (samples, from) =>
    Array.from({ length: Math.floor(samples.length / 512) }, (_, at) => ({
      at: from + 32 * at,
      samples: samples.subarray(512 * at, 512 * (at + 1)),
    }));
  const compare = (played, samples, at, lead = quiet(512)) =>
    played.likenessTo(framesOf(samples, at), framesOf(join(lead, samples), at - 512));
  const throughRoom = (samples) =>
    samples.map(
      (sample, at) =>
        0.2 * sample +
        0.1 * (samples[at - 371] ?? 0) -
        0.07 * (samples[at - 1013] ?? 0) +
        0.005 * Math.sin(at * at),
    );

  test.each([0, 1000, 2000, 2500])('is known for an echo that comes %s ms late', (delayMs) => {
    const likeness = compare(playedWith(word).played, throughRoom(word), delayMs);
    expect(likeness.score).toBeGreaterThan(LIKENESS.same);
    expect(likeness.delayMs).toBeCloseTo(delayMs, -2);
  });

  test('is not taken for one when another voice says a word of the same length and loudness', () => {
    const { score } = compare(playedWith(word).played, vowel(400, [150, 110]), 1000);
    expect(score).toBeLessThan(LIKENESS.other);
  });

  test("is not taken for one at Jarvis's own pitch, if the words before it didn't come back", () => {
    const before = vowel(500, [200, 260]).map((sample) => 3 * sample);
    const { played } = playedWith(join(before, word));
    expect(compare(played, word, 1500).score).toBeLessThan(LIKENESS.other);
  });

  test('is not taken for one because a loud echo came just before it', () => {
    const echo = vowel(512, [240, 170]);
    const answer = vowel(400, [150, 110]).map((sample) => sample / 2);
    expect(compare(playedWith(echo).played, answer, 600, echo).score).toBeLessThan(LIKENESS.other);
  });
});

describe('an utterance after Jarvis has spoken', () => {
  const [SAME, UNCLEAR, OTHER] = [0.8, 0.5, 0.1];
  const isOwn = (spoken, text, likeness, { from = 3000, ...more } = {}) =>
    isOwnSpeech({
      heard: { text, from, to: from + 400, likeness },
      said: [{ text: spoken, from: 0, to: 1000 }],
      isCurt: false,
      voicedInEchoMs: undefined,
      ...more,
    });

  test.each([
    ['Okay.', 'OK', OTHER],
    ['Done.', 'Done!', OTHER],
    ['Done.', 'Dawn.', SAME],
    ['It costs $42.50.', 'It costs $42.50.', OTHER],
    ['It costs $42.50.', 'It costs forty-two dollars and fifty cents.', OTHER],
    ['The wind is 30 km/h.', '30 kilometers per hour.', UNCLEAR],
    ['Okay.', 'Yes.', SAME],
    ['I moved the old draft to the trash.', 'I move the old draught to the trash', OTHER],
    ['I moved the old draft to the trash.', 'to the trash', UNCLEAR],
    ['Jarvis here, your timer is set.', 'Jarvis here, your timer', UNCLEAR],
    ['Jarvis here, your timer is set.', 'Is set.', UNCLEAR],
  ])('"%s" heard as "%s" with a likeness of %s is its own', (spoken, text, likeness) => {
    expect(isOwn(spoken, text, likeness)).toBe(true);
  });

  test.each([
    ['Tea or coffee?', 'Coffee.', OTHER],
    ['Did you mean the pasta timer?', 'The pasta timer.', OTHER],
    ['Jarvis here, your timer is set.', 'Stop.', UNCLEAR],
    ['Jarvis here, your timer is set.', 'What is it?', UNCLEAR],
    ['I saved it yesterday.', 'Yes.', UNCLEAR],
  ])('"%s" answered by "%s" with a likeness of %s is the user', (spoken, text, likeness) => {
    expect(isOwn(spoken, text, likeness)).toBe(false);
  });

  test('the user may say a command or a no in the words that Jarvis used, but its echo may not', () => {
    expect(
      [OTHER, SAME].map((likeness) => isOwn('No.', 'No.', likeness, { isCurt: true })),
    ).toEqual([false, true]);
  });

  test('the same words are the user again after three seconds', () => {
    expect(isOwn('Done.', 'Done.', OTHER, { from: 4100 })).toBe(false);
  });

  test('a scrap at the end of its speech is echo, and a short word just after it is not', () => {
    const heard = (from, voicedInEchoMs) =>
      isOwn('Tea or coffee?', 'Milk.', OTHER, { from, voicedInEchoMs });
    expect([heard(900, 300), heard(1200, 60), heard(1200, 300)]).toEqual([true, true, false]);
  });
});

describe('a late echo', () => {
  /** Jarvis spoke for the first two seconds. */
  function learnt(delayMs) {
    const echo = new LateEcho(({ from, to }) => (from < 2000 && to > 0 ? 0.1 : 0));
    echo.learn({ score: 1, delayMs, gain: 0.5 });
    return echo;
  }

  test('is expected for as long as it lasts, and only a much louder voice is heard over it', () => {
    const echo = learnt(2000);
    expect([1000, 2500, 3900, 4400].map((at) => echo.judge(at, 0.05))).toEqual([
      'none',
      'echo',
      'echo',
      'none',
    ]);
    expect(echo.judge(2500, 0.2)).toBe('louder');
  });

  test('is no longer expected once it has failed to come', () => {
    const echo = learnt(2000);
    for (let at = 2000; at < 2800; at += 32) echo.judge(at, 0.001);
    expect(echo.judge(3000, 0.05)).toBe('none');
  });

  test('is not learnt from a prompt one', () => {
    expect(learnt(100).judge(1000, 0.05)).toBe('none');
  });
});
