import { execFile } from 'node:child_process';
import { resolve } from 'node:path';
import { promisify } from 'node:util';
import type { Sound } from '../../protocol/audio.ts';
import { HEARING_RATE } from '../../protocol/constants.ts';
import { Exit, explain, Problem } from '../errors.ts';
import { readStart } from '../files/read-start.ts';
import type { Environment } from '../places.ts';
import { Programs } from '../processes/programs.ts';
import { formatSize } from '../text/text.ts';
import { decodePcm, decodeWav, isWav, MAX_SECONDS } from './wav.ts';

const MAX_BYTES = 200_000_000;
const SAMPLE_BYTES = 2;
/** Decoding the longest file takes a few seconds, so only a stuck ffmpeg takes this long. */
const TIMEOUT_MS = 120_000;

/**
 * A file is known by its first bytes, and ffmpeg is told which reader to use. Left to guess, it would also take a
 * playlist, and open whatever that names.
 */
const FORMATS = [
  { name: 'FLAC', start: /^fLaC/, reader: 'flac' },
  { name: 'Ogg', start: /^OggS/, reader: 'ogg' },
  { name: 'M4A', start: /^.{4}ftyp/s, reader: 'mov' },
  { name: 'MP3', start: /^(?:ID3|\xff[\xe2-\xe7\xf2-\xf7\xfa-\xff])/, reader: 'mp3' },
];
type Format = (typeof FORMATS)[number];

/** Reads a WAV, FLAC, Ogg, MP3 or M4A file as mono sound. All but WAV need ffmpeg. */
export async function readAudioFile(path: string, env: Environment): Promise<Sound> {
  const { bytes, size } = await read(path, 12);
  if (size === 0) throw invalid(path, 'is empty.');
  if (size > MAX_BYTES) throw invalid(path, `is over the limit of ${formatSize(MAX_BYTES)}.`);
  if (isWav(bytes)) return decodeWav((await read(path, MAX_BYTES)).bytes, path);
  const format = FORMATS.find(({ start }) => start.test(bytes.toString('latin1')));
  if (!format) throw invalid(path, 'is not a WAV file, nor FLAC, Ogg, MP3 or M4A.');

  const pcm = await decodeWithFfmpeg(path, format, env);
  if (pcm.length === 0) throw invalid(path, 'is empty: it holds no sound.');
  if (pcm.length > MAX_SECONDS * HEARING_RATE * SAMPLE_BYTES)
    throw invalid(path, `is over the limit of ${MAX_SECONDS / 60} minutes.`);
  return { samples: decodePcm(pcm, SAMPLE_BYTES, 1), rate: HEARING_RATE };
}

async function decodeWithFfmpeg(path: string, format: Format, env: Environment): Promise<Buffer> {
  const programs = new Programs(env);
  const ffmpeg = programs.find('ffmpeg');
  if (!ffmpeg)
    throw invalid(
      path,
      `is in the ${format.name} format, which needs ffmpeg. Install the package ffmpeg, or give a WAV file.`,
    );
  // One second more than the limit is enough to tell that a file is too long.
  const seconds = MAX_SECONDS + 1;
  const args = [
    ['-nostdin', '-v', 'error', '-protocol_whitelist', 'file', '-f', format.reader],
    // An absolute path can't be taken for an option or an address.
    ['-i', resolve(path), '-map', '0:a:0', '-t', String(seconds)],
    ['-ac', '1', '-ar', String(HEARING_RATE), '-f', 's16le', 'pipe:1'],
  ].flat();
  const { stdout } = await promisify(execFile)(ffmpeg, args, {
    env: programs.env,
    encoding: 'buffer',
    timeout: TIMEOUT_MS,
    maxBuffer: (seconds + 1) * HEARING_RATE * SAMPLE_BYTES,
  }).catch((error: unknown) => {
    const message = `${path} is damaged, or holds no sound that ffmpeg can read.`;
    throw new Problem(message, Exit.invalidFile, { cause: error });
  });
  return stdout;
}

function read(path: string, limit: number): ReturnType<typeof readStart> {
  return readStart(path, limit).catch((error: unknown) => {
    throw new Problem(explain(error), Exit.invalidFile);
  });
}

function invalid(path: string, fault: string): Problem {
  return new Problem(`${path} ${fault}`, Exit.invalidFile);
}
