import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { formatTranscript, paragraphsOf } from '../../src/lib/audio/transcript.ts';

const spoken = (text, from) =>
  text
    .split(' ')
    .map((word, at) => ({ text: ` ${word}`, start: from + at * 0.4, end: from + at * 0.4 + 0.3 }));
const secondsOf = (time) => Date.parse(`1970-01-01T${time.replace(',', '.')}Z`) / 1000;

test('SRT and VTT have a cue for each sentence, and text stays text', () => {
  const words = [...spoken('Good morning, Dr. Brown.', 1), ...spoken('a <b> & c --> d', 3661)];
  expect(formatTranscript(words, 'srt')).toBe(
    '1\n00:00:01,000 --> 00:00:02,800\nGood morning, Dr. Brown.\n\n2\n01:01:01,000 --> 01:01:03,600\na <b> & c -> d\n\n',
  );
  expect(formatTranscript(words, 'vtt')).toBe(
    'WEBVTT\n\n00:00:01.000 --> 00:00:02.800\nGood morning, Dr. Brown.\n\n01:01:01.000 --> 01:01:03.600\na &lt;b&gt; &amp; c --&gt; d\n\n',
  );
  expect(paragraphsOf(words)).toBe('[0:01] Good morning, Dr. Brown.\n[1:01:01] a <b> & c --> d');
  expect(['text', 'srt', 'vtt'].map((format) => formatTranscript([], format))).toEqual([
    '\n',
    '',
    'WEBVTT\n\n',
  ]);
});

test('cues hold every word once, in two short lines at most, and never overlap', () => {
  const word = fc.tuple(
    fc.stringMatching(/^[a-z]{1,14}[.,]?$/),
    fc.constantFrom(0, 0, 0, 0.1, 0.9, 5),
  );
  const property = fc.property(
    fc.array(word, { minLength: 1, maxLength: 150, size: 'max' }),
    (said) => {
      let time = 0;
      const words = said.map(([text, pause]) => ({
        text: ` ${text}`,
        start: (time += pause),
        end: (time += 0.3),
      }));
      const cues = formatTranscript(words, 'srt')
        .trim()
        .split('\n\n')
        .map((cue) => cue.split('\n'));
      let [previousEnd, count] = [0, 0];
      for (const [, times, ...lines] of cues) {
        const [start, end] = times.split(' --> ').map(secondsOf);
        expect(start).toBeCloseTo(words[count].start, 2);
        count += lines.join(' ').split(' ').length;
        expect(end).toBeGreaterThan(words[count - 1].end - 0.002);
        expect([
          start >= previousEnd,
          end - start < 7.002,
          lines.length <= 2,
          lines.every(({ length }) => length <= 42),
        ]).not.toContain(false);
        previousEnd = end;
      }
      expect(cues.flatMap((cue) => cue.slice(2)).join(' ')).toBe(
        said.map(([text]) => text).join(' '),
      );
    },
  );
  fc.assert(property, { seed: 3, numRuns: 60 });
});
