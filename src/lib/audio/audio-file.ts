import { open } from 'node:fs/promises';
import type { Sound } from '../../protocol/audio.ts';
import { HEARING_RATE } from '../../protocol/constants.ts';
import { Exit, explain, Problem } from '../errors.ts';
import { onDisk } from '../files/raw-names.ts';
import { readStart } from '../files/read-start.ts';
import type { Environment } from '../places.ts';
import { Programs } from '../processes/programs.ts';
import { formatSize } from '../text/text.ts';
import { decodeWithFfmpeg, formatOf, SIGNATURE_BYTES, type Block } from './ffmpeg.ts';
import { concatenate } from './samples.ts';
import { readWavBlocks } from './wav-blocks.ts';
import { decodeWav, isWav, MAX_SECONDS } from './wav.ts';

export type { Block };

const MAX_BYTES = 200_000_000;

interface Limit {
  seconds: number;
  inWords: string;
}

const IN_MEMORY: Limit = { seconds: MAX_SECONDS, inWords: `${MAX_SECONDS / 60} minutes` };
const IN_BLOCKS: Limit = { seconds: 6 * 3600, inWords: '6 hours' };

/** Reads the whole of a short recording as mono sound. All formats but WAV need ffmpeg. */
export async function readAudioFile(path: string, env: Environment): Promise<Sound> {
  const { bytes, size } = await read(path, SIGNATURE_BYTES);
  if (size > MAX_BYTES) throw invalid(path, `is over the limit of ${formatSize(MAX_BYTES)}.`);
  if (isWav(bytes)) return decodeWav((await read(path, MAX_BYTES)).bytes, path);
  const blocks = await Array.fromAsync(readRecording(path, new Programs(env), IN_MEMORY));
  return { samples: concatenate(blocks.map(({ samples }) => samples)), rate: HEARING_RATE };
}

/** Reads a recording or a video's sound a block at a time, so that its length costs no memory. */
export async function* readRecording(
  path: string,
  programs: Programs,
  limit = IN_BLOCKS,
): AsyncGenerator<Block> {
  const { bytes, size } = await read(path, SIGNATURE_BYTES);
  if (size === 0) throw invalid(path, 'is empty.');
  const format = formatOf(bytes);
  if (!format && !isWav(bytes))
    throw invalid(
      path,
      'is not a WAV file, nor FLAC, Ogg, MP3 or M4A, nor another kind of sound or video that Jarvis can read.',
    );

  await using file = await open(onDisk(path));
  let seconds = 0;
  for await (const block of format
    ? decodeWithFfmpeg(file, path, format, programs)
    : readWavBlocks(file, path)) {
    seconds += block.samples.length / HEARING_RATE;
    const stated = block.isEstimate ? 0 : (block.totalSeconds ?? 0);
    if (Math.floor(Math.max(seconds, stated)) > limit.seconds)
      throw invalid(path, `is over the limit of ${limit.inWords}.`);
    yield block;
  }
  if (seconds === 0) throw invalid(path, 'is empty: it holds no sound.');
}

function read(path: string, limit: number): ReturnType<typeof readStart> {
  return readStart(path, limit).catch((error: unknown) => {
    throw new Problem(explain(error), Exit.invalidFile);
  });
}

function invalid(path: string, fault: string): Problem {
  return new Problem(`${path} ${fault}`, Exit.invalidFile);
}
