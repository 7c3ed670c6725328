import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { resample } from '../../src/lib/audio/samples.ts';
import { decodeWav, encodeWav } from '../../src/lib/audio/wav.ts';
import { Problem } from '../../src/lib/errors.ts';
import { sox } from '../support/speech.ts';

const tone = (hertz, rate) =>
  Float32Array.from(
    { length: rate / 2 },
    (_, i) => 0.5 * Math.sin((2 * Math.PI * hertz * i) / rate),
  );
const middle = (samples) => [...samples.subarray(1000, 7000)];

test.each([
  '-r 8000 -b 8 -c 1',
  '-r 8000 -e mu-law -c 1',
  '-r 8000 -e a-law -c 1',
  '-r 11025 -b 16 -c 1',
  '-r 22050 -b 16 -c 2',
  '-r 44100 -b 24 -c 2',
  '-r 48000 -b 32 -c 6',
  '-r 96000 -e float -b 32 -c 2',
  '-r 16000 -e float -b 64 -c 1',
])('a tone saved with %s is the same tone at 16 kHz', async (format) => {
  const heard = middle(
    resample(
      decodeWav(readFileSync(await sox(`-n ${format}`, 'synth 0.5 sine 440 vol 0.5')), 'x'),
      16_000,
    ),
  );
  const expected = middle(tone(440, 16_000));
  expect(heard).toHaveLength(expected.length);
  expect(Math.max(...heard.map((sample, i) => Math.abs(sample - expected[i])))).toBeLessThan(0.03);
});

test('sound above what 16 kHz can hold is filtered out, not folded down', () => {
  expect(
    Math.max(...middle(resample({ samples: tone(12_000, 48_000), rate: 48_000 }, 16_000))),
  ).toBeLessThan(0.01);
});

test.each([0, 0xffffffff])('a file from a pipe, with a data size of %i, is read whole', (size) => {
  const bytes = encodeWav({ samples: tone(440, 16_000), rate: 16_000 });
  bytes.writeUInt32LE(size, 40);
  expect(decodeWav(bytes, 'x').samples).toHaveLength(8000);
});

test('a damaged file gives sound or a plain message, never a crash', async () => {
  const whole = readFileSync(await sox('-n -r 8000 -b 24 -c 2', 'synth 0.01 sine 440'));
  await fc.assert(
    fc.property(
      fc.nat(whole.length),
      fc.array(fc.tuple(fc.nat(80), fc.nat(255)), { maxLength: 4 }),
      (length, damage) => {
        const bytes = Buffer.from(whole);
        for (const [at, value] of damage) bytes[at] = value;
        try {
          return decodeWav(bytes.subarray(0, length), 'x').samples.every(
            (sample) => Math.abs(sample) <= 1,
          );
        } catch (error) {
          return error instanceof Problem && error.exit === 3;
        }
      },
    ),
    { seed: 1, numRuns: 2000 },
  );
});
