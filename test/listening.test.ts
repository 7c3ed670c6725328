import { expect, test } from 'vitest';
import { speechSpans } from '../src/master/speech-spans.ts';
import { wordsOf } from '../src/master/transcript.ts';
import { hear, OPENED } from '../src/voice/listening.ts';

const stretch = (chance, peak) => (seconds) =>
  Array(Math.round(seconds / 0.032)).fill({ chance, peak });
const speech = stretch(0.9, 0.3);
const room = stretch(0.02, 0.002);
const zeros = stretch(0, 0);
const after = (...stretches) => stretches.flat().reduce(hear, OPENED);

test('an utterance ends after a silence, but not at a pause for breath', () => {
  expect(after(room(1), speech(1), room(0.6), speech(1), room(0.6)).phase).toBe('speech');
  expect(after(room(1), speech(1), room(1))).toEqual({ phase: 'ended', heard: 'speech' });
});

test('an utterance that never ends is cut off after a minute', () => {
  expect(after(speech(61))).toEqual({ phase: 'ended', heard: 'speech' });
});

test('room tone and a click are nothing, and zeros are a dead microphone', () => {
  expect(after(room(2), speech(0.06), room(8)).heard).toBe('nothing');
  expect(after(zeros(10)).heard).toBe('dead_microphone');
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
