import { describe, expect, test } from 'vitest';
import { speechSpans } from '../../src/master/stt/speech-spans.ts';
import { withoutLoop, wordsOf } from '../../src/master/stt/transcript.ts';
import { answerIn } from '../../src/assistant/routing/answers.ts';
import { Ear } from '../../src/voice/input/ear.ts';
import { EchoGuard } from '../../src/voice/input/echo.ts';
import { VoiceDetector } from '../../src/voice/input/voice-detector.ts';
import { afterName } from '../../src/voice/input/wake-word.ts';
import { grammar } from '../support/skills.ts';

const stretch = (chance) => (seconds) =>
  Array(Math.round(seconds / 0.032)).fill({ chance, samples: new Float32Array(512) });
const [speech, room] = [stretch(0.9), stretch(0.02)];

/** An ear whose recognisers give `said.draft` and `said.final`. */
function earFor(said, mode = 'request') {
  const events = [];
  const ear = new Ear({
    draft: async () => ({ text: said.draft, confidence: said.confidence ?? 0.4 }),
    recognise: async () => said.final ?? said.draft,
    route: async (text) => ({ to: grammar.match(text) ? 'tool' : 'model', isExact: true }),
    isAnswer: () => false,
    mode: () => mode,
    name: () => 'Jarvis',
    on: (event) => events.push(event),
  });
  const hear = async (...stretches) => {
    for (const frame of stretches.flat()) {
      await ear.push(frame);
      await new Promise(setImmediate);
    }
    return events.filter(({ type }) => type === 'ended').map(({ text }) => text);
  };
  return { ear, hear, events };
}

describe('the end of an utterance', () => {
  test.each([
    ['What time is it?', 0.1, 0.25],
    ['Delete the old draft.', 0.35, 0.5],
    ['Delete the old draft', 0.7, 0.9],
    ['Set a timer for... um.', 1.5, 1.7],
    ['Remind me to call the.', 1.5, 1.7],
    ['What is this for?', 0.35, 0.5],
  ])('"%s" outlasts a pause of %s s, and not one of %s s', async (draft, short, long) => {
    const { hear } = earFor({ draft });
    expect(await hear(room(1), speech(1), room(short), speech(1), room(short))).toEqual([]);
    expect(await hear(room(long - short))).toEqual([draft]);
  });

  test('partial words are shown, and the larger recogniser has the last word unless the draft is sure', async () => {
    const said = { draft: 'Wreck a nice beach.', final: 'Recognise speech.' };
    const { hear, events } = earFor(said);
    await hear(speech(2));
    expect(events).toEqual([{ type: 'began' }, { type: 'partial', text: said.draft }]);
    expect(await hear(room(1))).toEqual([said.final]);
    said.confidence = 0.95;
    expect((await hear(speech(1), room(1))).at(-1)).toBe(said.draft);
  });

  test('a click is no utterance, and speech that never ends is cut off after a minute', async () => {
    const { hear, events } = earFor({ draft: 'And so on' });
    await hear(speech(0.06), room(2));
    expect(events).toEqual([]);
    expect(await hear(speech(61))).toHaveLength(1);
  });

  test('a held key outlasts any pause, and its release ends the utterance', async () => {
    const { ear, hear } = earFor({ draft: 'Delete the draft.' });
    ear.key = 'held';
    expect(await hear(speech(1), room(5), speech(1))).toEqual([]);
    ear.key = 'released';
    expect(await hear(speech(0.07))).toHaveLength(1);
  });
});

describe('the wake word', () => {
  test.each([
    ['Jarvis, cancel the timer.', 'Jarvis', 'cancel the timer.'],
    ['Hey, Jervis! What now?', 'Jarvis', 'What now?'],
    ['Javis. Jarvis.', 'Jarvis', ''],
    ['Hey Mr Wolf, lights.', 'Mr Wolf', 'lights.'],
    ['Zoe, hi', 'Zoé', 'hi'],
    ['Travis, come here.', 'Jarvis', undefined],
    ['Service is slow.', 'Jarvis', undefined],
    ['I told Jarvis that.', 'Jarvis', undefined],
    ["Jarvis's voice is nice.", 'Jarvis', undefined],
    ['Mix it.', 'Max', undefined],
  ])('"%s" to %s leaves %j', (text, name, rest) => expect(afterName(text, name)).toBe(rest));

  test('other talk never reaches the larger recogniser, and the name is taken off a request', async () => {
    const said = { draft: 'Nice weather.', final: 'Travis, read my list.' };
    const { hear, events } = earFor(said, 'wake_word');
    await hear(speech(3), room(1));
    expect(events).toEqual([]);
    said.draft = 'Jarvis, reed my list.';
    expect(await hear(speech(2), room(1))).toEqual(['read my list.']);
  });
});

test.each([
  ['Yes.', 'yes'],
  ['Yeah, go ahead, thanks!', 'yes'],
  ['No.', 'no'],
  ["No, don't.", 'no'],
  ['Yes, but not that one.', undefined],
  ['Yes?', undefined],
  ['Yes, no.', undefined],
  ['Yesterday.', undefined],
  ['Not sure.', undefined],
  ['', undefined],
])('"%s" answers %s', (text, answer) => expect(answerIn(text)).toBe(answer));

describe('echo', () => {
  const at = (level) => new Float32Array(512).fill(level);
  const settled = (raw) => {
    const guard = new EchoGuard();
    for (let frame = 0; frame < 50; frame++)
      expect(
        guard.filter({ samples: at(raw), cancelled: at(raw / 10), played: 0.1 }).admitted,
      ).toBe(false);
    return guard;
  };

  test('with a headset a quiet voice gets through, though the canceller mutes it', () => {
    expect(settled(0.001).filter({ samples: at(0.02), cancelled: at(0), played: 0.1 })).toEqual({
      samples: at(0.02),
      admitted: true,
    });
  });

  test('with a headset, a second of noise is not taken for an echo', () => {
    const guard = settled(0.001);
    const hear = () => guard.filter({ samples: at(0.02), cancelled: at(0), played: 0.1 });
    expect(Array.from({ length: 30 }, hear).at(-1)).toEqual({ samples: at(0.02), admitted: true });
  });

  test('an echo that comes late is not taken for a headset, and stays out', () => {
    const guard = new EchoGuard();
    const stretch = (frames, level) => Array(frames).fill(level);
    const sentence = [...stretch(22, 0.02), ...stretch(10, 0)];
    const admitted = [...stretch(14, 0), ...sentence, ...sentence, ...sentence].filter(
      (level) => guard.filter({ samples: at(level), cancelled: at(0), played: 0.1 }).admitted,
    );
    expect(admitted).toEqual([]);
  });

  test('with speakers a voice that drowns the echo gets through, though the canceller mutes it', () => {
    const guard = settled(0.02);
    const hear = (level) => guard.filter({ samples: at(level), cancelled: at(0), played: 0.1 });
    expect([0.04, 0.04, 0.04].map(hear).at(-1)).toEqual({ samples: at(0), admitted: false });
    expect([0.1, 0.1, 0.1].map(hear).at(-1)).toEqual({ samples: at(0.1), admitted: true });
  });

  test('a soft answer gets through once the echo of the last word has died, and not before', () => {
    const guard = settled(0.06);
    const admits = (level) =>
      guard.filter({ samples: at(level), cancelled: at(0), played: 0.1 }, { hasFinished: true })
        .admitted;
    expect([0.02, 0, 0, 0.02, 0, 0, 0, 0].map(admits)).not.toContain(true);
    expect([0.02, 0.02].map(admits)).toEqual([true, true]);
  });

  test('with speakers a slip of the canceller stays out and a voice gets through, until two false alarms', () => {
    const guard = settled(0.06);
    const admits = (level) =>
      guard.filter({ samples: at(0.06 + level), cancelled: at(level), played: 0.1 }).admitted;
    expect([0.03, 0.1, 0.1, 0.1].map(admits)).toEqual([false, false, false, true]);
    guard.learn(true);
    guard.learn(true);
    expect([guard.halfDuplex, admits(1)]).toEqual([true, false]);
  });
});

test('long speech is cut into spans that fit the recogniser and leave nothing out', () => {
  const spans = speechSpans(speech(100).map(({ chance }) => chance));
  expect(spans[0].start).toBe(0);
  expect(spans.slice(1).map(({ start }) => start)).toEqual(
    spans.slice(0, -1).map(({ end }) => end),
  );
  expect(spans.at(-1).end).toBeGreaterThanOrEqual(100 * 16_000);
  expect(Math.max(...spans.map(({ start, end }) => end - start))).toBeLessThan(28 * 16_000);
});

test.each(['[BLANK_AUDIO]', ' [SILENCE] ', '(wind blowing)', '♪ ♪', '...'])(
  'the transcript %j has no words',
  (text) => {
    expect(wordsOf(text)).toBe('');
  },
);

test.each([
  ['Lights off. Lights off. Lights off. Lights', 'Lights off.'],
  ['Well then. Go on. Go on. Go on. Go on.', 'Well then. Go on.'],
  ['Very very good.', 'Very very good.'],
])('a recogniser that ran out of tokens on "%s" gives "%s"', (text, words) => {
  expect(withoutLoop(text)).toBe(words);
});

test('an idle detector asks the model nothing in steady noise, and does once a sound rises above it', async () => {
  const asked = [];
  const detector = new VoiceDetector({
    detectVoice: async (sound) => (asked.push(sound.length), Array(sound.length / 512).fill(0.01)),
  });
  const hear = async (level, frames, mayDoze = true) => {
    asked.length = 0;
    for (let at = 0; at < frames; at++)
      await detector.chancesOf([new Float32Array(512).fill(level)], mayDoze);
    return asked.length;
  };
  await hear(0.02, 30);
  expect([await hear(0.02, 30), await hear(0.02, 3, false), await hear(0.05, 3)]).toEqual([
    0, 3, 3,
  ]);
});
