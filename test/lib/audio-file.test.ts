import { copyFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { readAudioFile, readRecording } from '../../src/lib/audio/audio-file.ts';
import { concatenate, levelOf, resample } from '../../src/lib/audio/samples.ts';
import { encodeWav } from '../../src/lib/audio/wav.ts';
import { Programs } from '../../src/lib/processes/programs.ts';
import { howToInstall } from '../../src/lib/system-packages.ts';
import { scratch } from '../support/home.ts';
import { run } from '../support/processes.ts';

const TONE = 'sine=frequency=440:duration=1:sample_rate=48000';

async function encode(name, source = TONE, ...options) {
  const file = join(scratch(), name);
  await run('ffmpeg', ['-nostdin', '-v', 'error', '-f', 'lavfi', '-i', source, ...options, file]);
  return file;
}
const read = (file) => readAudioFile(file, process.env);
const refusal = (message) => ({ exit: 3, message: expect.stringContaining(message) });

test.each([
  ['a.wav'],
  ['a.flac', '-ac', '2'],
  ['a.ogg'],
  ['a.opus'],
  ['a.mp3'],
  ['untagged.mp3', '-id3v2_version', '0'],
  ['a.m4a'],
  ['a.aac'],
  ['a.aiff'],
  ['a.webm'],
  ['a.avi'],
  ['a.asf', '-c:a', 'pcm_s16le'],
  ['a.ts'],
  ['flac.wav', '-f', 'flac'],
])('%s is read as the tone that it holds', async (name, ...options) => {
  const { samples, rate } = await read(await encode(name, TONE, ...options));
  expect(samples.length / rate).toBeCloseTo(1, 1);
  expect(levelOf(samples)).toBeGreaterThan(0.05);
  const waves = samples.filter((sample, at) => sample > 0.03 && samples[at - 1] <= 0.03);
  expect(waves.length / 440).toBeCloseTo(1, 1);
});

test.each(['-i.flac', 'pipe:0', 'concat:a.flac|b.flac', 'file:other.flac', 'a%d.flac'])(
  'the name %s is only the name of a file',
  async (name) => {
    const folder = scratch();
    copyFileSync(await encode('a.flac'), join(folder, name));
    const before = process.cwd();
    process.chdir(folder);
    try {
      expect((await read(name)).samples).toHaveLength(16_000);
    } finally {
      process.chdir(before);
    }
  },
);

test('a playlist is refused, and the file that it names is not read', async () => {
  const playlist = join(await encode('a.flac'), '..', 'list.mp3');
  writeFileSync(playlist, "ffconcat version 1.0\nfile 'a.flac'\n");
  await expect(read(playlist)).rejects.toMatchObject(refusal('nor FLAC, Ogg, MP3 or M4A'));
});

test('a damaged file is named', async () => {
  const file = await encode('a.m4a');
  truncateSync(file, 100);
  await expect(read(file)).rejects.toMatchObject(refusal('a.m4a is damaged'));
});

test('a file that is too long or too large is refused with the limit', async () => {
  const file = await encode(
    'a.flac',
    'anullsrc=r=16000:cl=mono:n=32000:d=1810',
    '-frame_size',
    '32000',
  );
  await expect(read(file)).rejects.toMatchObject(refusal('limit of 30 minutes'));
  truncateSync(file, 200_000_001);
  await expect(read(file)).rejects.toMatchObject(refusal('limit of 200 MB'));
});

test('without ffmpeg a WAV file is still read, and any other says what to install', async () => {
  const env = { PATH: scratch() };
  expect((await readAudioFile(await encode('a.wav'), env)).rate).toBe(48_000);
  await expect(readAudioFile(await encode('a.mp3'), env)).rejects.toMatchObject(
    refusal(howToInstall('ffmpeg')),
  );
});

const blocksOf = (file) => Array.fromAsync(readRecording(file, new Programs(process.env)));
const soundOf = (blocks) => concatenate(blocks.map(({ samples }) => samples));

test('a WAV file that is read in blocks has no seams', async () => {
  const file = await encode(
    'a.wav',
    'sine=frequency=440:duration=11.3:sample_rate=22050',
    '-ac',
    '2',
  );
  const blocks = await blocksOf(file);
  const [pieced, whole] = [soundOf(blocks), resample(await read(file), 16_000)];
  expect(blocks.map(({ totalSeconds }) => totalSeconds)).toEqual([11.3, 11.3, 11.3]);
  expect(pieced).toHaveLength(whole.length);
  expect(pieced.every((sample, at) => Math.abs(sample - whole[at]) < 0.002)).toBe(true);
});

test("a video's sound keeps time with its picture, and a video with none is named", async () => {
  const picture = 'color=size=16x16:rate=2:duration=3';
  const late = await encode(
    'a.mkv',
    picture,
    '-itsoffset',
    '2',
    '-f',
    'lavfi',
    '-i',
    TONE,
    '-c:v',
    'ffv1',
    '-c:a',
    'flac',
  );
  expect(soundOf(await blocksOf(late)).findIndex((sample) => sample > 0.03) / 16_000).toBeCloseTo(
    2,
    1,
  );
  await expect(blocksOf(await encode('b.mkv', picture, '-c:v', 'ffv1'))).rejects.toMatchObject(
    refusal('holds no sound'),
  );
});

test('a recording of more than six hours is refused before any of it is given', async () => {
  const file = join(scratch(), 'long.wav');
  writeFileSync(file, encodeWav({ samples: new Float32Array(), rate: 8000 }));
  truncateSync(file, 44 + (6 * 3600 + 1) * 16_000);
  await expect(readRecording(file, new Programs({})).next()).rejects.toMatchObject(
    refusal('limit of 6 hours'),
  );
});
