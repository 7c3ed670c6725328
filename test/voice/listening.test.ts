import { describe, expect, test } from 'vitest';
import { speechSpans } from '../../src/master/stt/speech-spans.ts';
import { withoutLoop, wordsOf } from '../../src/master/stt/transcript.ts';
import { UnclearSpeech } from '../../src/master/stt/unclear.ts';
import { answerIn } from '../../src/assistant/routing/answers.ts';
import { Ear } from '../../src/voice/input/ear.ts';
import { afterName, isAddressed } from '../../src/voice/input/wake-word.ts';
import { grammar } from '../support/skills.ts';

const stretch = (chance) => (seconds) =>
  Array(Math.round(seconds / 0.032)).fill({ chance, samples: new Float32Array(512) });
const [speech, room] = [stretch(0.9), stretch(0.02)];

/** An ear whose recognisers give `said.draft` and `said.final`. */
function earFor(said, mode = 'request') {
  const events = [];
  const draft = async () => ({ text: said.draft, confidence: said.confidence ?? 0.4 });
  const ear = new Ear({
    quick: { drafts: true, draft, spot: draft },
    async recognise(spans, _, how) {
      said.passes = (said.passes ?? 0) + 1;
      if (said.error) throw said.error;
      return said.recognise?.(spans, how) ?? said.final ?? said.draft;
    },
    keepsUp: () => said.keepsUp ?? false,
    route: async (text) =>
      said.route ?? { to: grammar.match(text) ? 'tool' : 'model', isExact: true },
    isAnswer: () => false,
    interrupts: () => said.interrupts ?? false,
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

test.each([
  ['short pauses', 0.2],
  ['no pause', 0],
])(
  'a long dictation with %s is recognised in pieces that hold each voiced frame once',
  async (_, pause) => {
    let count = 0;
    // Each frame's samples are its number, and the recogniser writes the numbers that it gets.
    const numbered = () =>
      speech(6).map(({ chance }) => ({ chance, samples: new Float32Array(512).fill(++count) }));
    const numbersIn = (spans) =>
      spans.flatMap((span) => [...new Set(span)].filter(Boolean)).join(' ');
    const { hear, events } = earFor({ keepsUp: true, recognise: numbersIn }, 'dictation');
    await hear(
      room(1),
      ...Array.from({ length: 15 }, () => [...numbered(), ...room(pause)]),
      room(1),
    );

    const pieces = events
      .filter(({ type }) => type === 'piece' || type === 'ended')
      .map(({ text }) => text);
    expect(pieces.length).toBeGreaterThan(3);
    const numbers = pieces.join(' ').trim().split(' ').map(Number);
    expect([numbers.length, numbers.findIndex((number, at) => number !== at + 1)]).toEqual([
      count,
      -1,
    ]);
  },
);

test.each(['request', 'dictation'])(
  'a %s never gets its final words from a partial reading',
  async (mode) => {
    const recognise = (_, how) => (how?.isPartial ? 'Rough.' : 'Exact.');
    const { hear, events } = earFor({ keepsUp: true, recognise }, mode);
    await hear(room(1), speech(30), room(2));
    const textsOf = (...types) =>
      new Set(
        events.filter(({ type, text }) => text && types.includes(type)).map(({ text }) => text),
      );
    expect(textsOf('partial')).toContain('Rough.');
    expect([...textsOf('piece', 'likely', 'ended')]).toEqual(['Exact.']);
  },
);

describe('the end of an utterance', () => {
  test.each([
    ['What time is it?', 0.1, 0.25],
    ['Delete the old draft.', 0.55, 0.7],
    ['Delete the old draft', 0.7, 0.9],
    ['Set a timer for... um.', 1.5, 1.7],
    ['Remind me to call the.', 1.5, 1.7],
    ['What is this for?', 0.55, 0.7],
  ])('"%s" outlasts a pause of %s s, and not one of %s s', async (draft, short, long) => {
    const { hear } = earFor({ draft });
    expect(await hear(room(1), speech(1), room(short), speech(1), room(short))).toEqual([]);
    expect(await hear(room(long - short))).toEqual([draft]);
  });

  test.each([
    ['a short word over a reply is read again as an order', { seconds: 0.5 }, 'Stop'],
    [
      'the same word is left alone when Jarvis is silent',
      { seconds: 0.5, interrupts: false },
      'Doors.',
    ],
    [
      "a letter of Jarvis's before an order is dropped",
      { seconds: 1.5, final: 'K Hold on.' },
      'Hold on',
    ],
    ['a scrap of sound is left alone', { seconds: 0.15 }, 'Doors.'],
    ['a sentence is left alone', { seconds: 1.5 }, 'Doors.'],
    [
      'a second reading that is no order changes nothing',
      { seconds: 0.5, draft: 'Yes.' },
      'Doors.',
    ],
  ])('%s', async (_, { seconds, ...said }, heard) => {
    const { hear } = earFor({
      keepsUp: true,
      interrupts: true,
      draft: 'Stop.',
      final: 'Doors.',
      ...said,
    });
    expect(await hear(room(1), speech(seconds), room(2))).toEqual([heard]);
  });

  test('a short and doubtful sound gives no words, live or in a file, but a long one is read', async () => {
    const doubtful = stretch(0.7);
    const { hear } = earFor({ keepsUp: true, final: 'Yeah.' });
    expect(await hear(room(1), doubtful(0.3), room(2), doubtful(1), room(2))).toEqual([
      '',
      'Yeah.',
    ]);
    const spansOf = (frames) => speechSpans([...frames, ...room(1)].map(({ chance }) => chance));
    expect([doubtful(0.3), doubtful(1), speech(0.3)].map((one) => spansOf(one).length)).toEqual([
      0, 1, 1,
    ]);
  });

  test('a doubtful sound over a reply is still read, since it may be an order', async () => {
    const { hear } = earFor({ keepsUp: true, interrupts: true, final: 'Stop.' });
    expect(await hear(room(1), stretch(0.7)(0.3), room(2))).toEqual(['Stop.']);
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

  test('a recogniser that keeps up gives the partial words and the final ones, with no draft', async () => {
    const said = { keepsUp: true, draft: 'Never used.', confidence: 1, final: 'Recognise' };
    const { hear, events } = earFor(said);
    await hear(speech(1.5));
    expect(events.at(-1)).toEqual({ type: 'partial', text: 'Recognise' });
    said.final = 'Recognise speech.';
    expect(await hear(room(1))).toEqual(['Recognise speech.']);
  });

  test.each([
    [{ to: 'tool' }, 0.35, 0.5],
    [{ to: 'question' }, 0.7, 0.9],
  ])(
    'words that the router sends %j outlast a pause of %s s, and not one of %s s',
    async (route, short, long) => {
      const { hear } = earFor({ keepsUp: true, final: 'Wake me up', route });
      expect(await hear(speech(1), room(short))).toEqual([]);
      expect(await hear(room(long - short))).toEqual(['Wake me up']);
    },
  );

  test.each([
    ['Who wrote it?', 'request', ['Who wrote it?', undefined]],
    ['Who wrote the', 'request', [undefined]],
    ['Who wrote it?', 'dictation', [undefined]],
  ])(
    'a pause after "%s" in a %s, and then more speech, makes %j likely',
    async (final, mode, likely) => {
      const { hear, events } = earFor({ keepsUp: true, final }, mode);
      await hear(speech(1), room(0.3), speech(0.1));
      expect(events.filter(({ type }) => type === 'likely').map(({ text }) => text)).toEqual(
        likely,
      );
    },
  );

  test('speech that the recogniser can only guess at ends with no words, and with its hint', async () => {
    const { hear, events } = earFor({ keepsUp: true, error: new UnclearSpeech('en') });
    expect(await hear(speech(2), room(1))).toEqual(['']);
    expect(events.at(-1).unclear.message).toMatch(/wasn't English, choose your language/);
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
    ['Chavez won the election.', 'Jarvis', undefined],
    ['Mix it.', 'Max', undefined],
  ])('"%s" to %s leaves %j', (text, name, rest) => expect(afterName(text, name)).toBe(rest));

  test.each([
    ['Jarvis, is slow cooking safe.', true],
    ['Jarvis is it going to rain', true],
    ['Jarvis can you dim the screen', true],
    ['Jarvis speed up the video', true],
    ['Jarvis Open files', true],
    ['Jarvis focus the browser', true],
    ['Jarvis in ten minutes remind me to go', true],
    ['Jarvis Cocker sang at the festival.', false],
    ['Jarvis is really slow today.', false],
    ['Jarvis told me it would rain.', false],
    ['Jarvis keeps getting that wrong.', false],
    ["Jarvis doesn't understand me.", false],
    ["Jarvis's voice is nice.", false],
    ['Chavez won the election.', false],
    ['Nice weather today.', false],
    ['Harvest time is here.', false],
    ['Jarvis set a timer for me yesterday.', false],
    ['Jarvis set a timer for tomorrow.', true],
  ])('that "%s" is said to Jarvis is %s', (text, addressed) => {
    expect(isAddressed(text, 'Jarvis')).toBe(addressed);
  });

  test('talk about Jarvis is dropped even if the router takes it for a command', async () => {
    const final = 'Jarvis said it would rain tomorrow.';
    const { hear } = earFor(
      { keepsUp: true, draft: 'Jarvis.', final, route: { to: 'question' } },
      'wake_word',
    );
    expect(await hear(speech(2), room(1))).toEqual(['']);
  });

  test('a "hey" that the small recogniser got wrong has the larger one listen', async () => {
    const { hear } = earFor(
      { keepsUp: true, draft: 'Play Jarvis.', final: 'Hey Jarvis, good night.' },
      'wake_word',
    );
    expect(await hear(speech(2), room(1))).toEqual(['good night.']);
  });

  test('talk about Jarvis is dropped, and is not sent early either', async () => {
    const said = { keepsUp: true, draft: 'Jarvis.', final: 'Jarvis Cocker sang well.' };
    const { hear, events } = earFor(said, 'wake_word');
    await hear(speech(2), room(1));
    expect(events.at(-1)).toMatchObject({ type: 'ended', text: '', woken: false });
    expect(events.filter(({ type, text }) => type === 'likely' && text)).toEqual([]);
  });

  test.each([
    ['Jarvis.', 'Never asked.', true, undefined],
    ['Dorvis.', 'Jarvis.', true, 1],
    ['Marvis.', 'Marvis.', false, 1],
    ['Nice.', 'Jarvis.', false, undefined],
  ])(
    '"%s", which the larger recogniser hears as "%s", wakes it: %s',
    async (draft, final, woken, passes) => {
      const said = { keepsUp: true, draft, final };
      const { hear, events } = earFor(said, 'wake_word');
      await hear(speech(0.6), room(1));
      expect([events.at(-1)?.woken ?? false, said.passes]).toEqual([woken, passes]);
    },
  );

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
