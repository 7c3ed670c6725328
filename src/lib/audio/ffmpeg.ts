// This file has ffmpeg decode the sound in every format but WAV.
import { spawn } from 'node:child_process';
import type { FileHandle } from 'node:fs/promises';
import { HEARING_RATE } from '../../protocol/constants.ts';
import { Exit, Problem } from '../errors.ts';
import type { Programs } from '../processes/programs.ts';
import { howToInstall } from '../system-packages.ts';
import { decodePcm } from './wav.ts';

/** A block is the next stretch of a recording, in mono at `HEARING_RATE`. */
export interface Block {
  samples: Float32Array;
  /** This is the length of the whole recording, where the file states it. */
  totalSeconds?: number;
  /** That length is only a guess from the file's size. */
  isEstimate?: boolean;
}

const SAMPLE_BYTES = 2;
/** Only a stuck ffmpeg takes this long to give more sound. */
const TIMEOUT_MS = 120_000;
const LONGEST_REPORT = 100_000;

/**
 * A file is known by its first bytes, and ffmpeg is told which reader to use. Left to guess, it would also take a
 * playlist, and open whatever that names.
 */
const FORMATS = [
  { name: 'FLAC', start: /^fLaC/, reader: 'flac' },
  { name: 'Ogg', start: /^OggS/, reader: 'ogg' },
  { name: 'MP4', start: /^.{4}(?:ftyp|moov|mdat|wide)/s, reader: 'mov', mayBeVideo: true },
  { name: 'MP3', start: /^(?:ID3|\xff[\xe2-\xe7\xf2-\xf7\xfa-\xff])/, reader: 'mp3' },
  { name: 'AAC', start: /^\xff[\xf0\xf1\xf8\xf9]/, reader: 'aac' },
  { name: 'AIFF', start: /^FORM.{4}AIF/s, reader: 'aiff' },
  { name: 'AMR', start: /^#!AMR/, reader: 'amr' },
  { name: 'Matroska or WebM', start: /^.E\xdf\xa3/s, reader: 'matroska', mayBeVideo: true },
  { name: 'AVI', start: /^RIFF.{4}AVI /s, reader: 'avi', mayBeVideo: true },
  { name: 'Windows Media', start: /^0&\xb2u/, reader: 'asf', mayBeVideo: true },
  { name: 'MPEG-TS', start: /^G.{187}G.{187}G/s, reader: 'mpegts', mayBeVideo: true },
];
export type Format = (typeof FORMATS)[number];
export const SIGNATURE_BYTES = 400;

export function formatOf(start: Buffer): Format | undefined {
  return FORMATS.find((format) => format.start.test(start.toString('latin1')));
}

/** Gives the sound as it is decoded. The pipe holds ffmpeg back until more is wanted. */
export async function* decodeWithFfmpeg(
  file: FileHandle,
  path: string,
  format: Format,
  programs: Programs,
): AsyncGenerator<Block> {
  const ffmpeg = programs.find('ffmpeg');
  if (!ffmpeg)
    throw new Problem(
      `${path} is in the ${format.name} format, which needs ffmpeg, while a WAV file doesn't. ${howToInstall('ffmpeg')}`,
      Exit.invalidFile,
    );
  const args = [
    ['-nostdin', '-hide_banner', '-nostats', '-protocol_whitelist', 'file', '-f', format.reader],
    // It is handed the open file, so that no name can be taken for an option or an address.
    ['-i', '/dev/fd/3', '-map', '0:a:0'],
    // Sound that starts late or has gaps is filled up, so that subtitles keep time with the picture.
    format.mayBeVideo ? ['-af', 'aresample=async=1:first_pts=0'] : [],
    ['-ac', '1', '-ar', String(HEARING_RATE), '-f', 's16le', 'pipe:1'],
  ].flat();
  const child = spawn(ffmpeg, args, {
    env: programs.env,
    stdio: ['ignore', 'pipe', 'pipe', file.fd],
  });
  const ended = new Promise((resolve) => child.on('close', resolve).on('error', resolve));
  const kill = (): boolean => child.kill('SIGKILL');
  let report = '';
  child.stderr?.on('data', (text: Buffer) => {
    if (report.length < LONGEST_REPORT) report += text.toString();
  });

  let watchdog = setTimeout(kill, TIMEOUT_MS);
  let rest: Buffer = Buffer.alloc(0);
  try {
    for await (const chunk of child.stdout as AsyncIterable<Buffer>) {
      clearTimeout(watchdog);
      const bytes = Buffer.concat([rest, chunk]);
      rest = bytes.subarray(bytes.length - (bytes.length % SAMPLE_BYTES));
      yield { samples: decodePcm(bytes, SAMPLE_BYTES, 1), ...lengthIn(report) };
      watchdog = setTimeout(kill, TIMEOUT_MS);
    }
    if ((await ended) !== 0)
      throw new Problem(
        `${path} is damaged, or holds no sound that ffmpeg can read.`,
        Exit.invalidFile,
      );
  } finally {
    clearTimeout(watchdog);
    kill();
  }
}

function lengthIn(report: string): Omit<Block, 'samples'> {
  const [, hours, minutes, seconds] = /^ {2}Duration: (\d+):(\d+):([\d.]+)/m.exec(report) ?? [];
  if (hours === undefined) return {};
  return {
    totalSeconds: Number(hours) * 3600 + Number(minutes) * 60 + Number(seconds),
    isEstimate: report.includes('Estimating duration from bitrate'),
  };
}
