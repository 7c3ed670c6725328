// This file reads a WAV file a few seconds at a time, with no other program.
import type { FileHandle } from 'node:fs/promises';
import { HEARING_RATE } from '../../protocol/constants.ts';
import { Exit, Problem } from '../errors.ts';
import type { Block } from './ffmpeg.ts';
import { resample } from './samples.ts';
import { encodingOf } from './wav.ts';

/** A whole number of seconds starts on a sample at both rates, so the blocks fit together exactly. */
const BLOCK_SECONDS = 5;
/** The filter that changes the rate needs the sound on each side of a block. */
const MARGIN_SECONDS = 1;
const MOST_CHUNKS = 1000;
const FORMAT_BYTES = 40;
const MOST_BYTES_A_SECOND = 20_000_000;
/** A recorder that writes to a pipe, or more than 4 GB, can't state the size. */
const UNKNOWN_SIZES = [0, 0xffffffff];

export async function* readWavBlocks(file: FileHandle, path: string): AsyncGenerator<Block> {
  const { format, data } = await findChunks(file);
  const { rate, frameBytes, decode } = encodingOf(data && format, path);
  if (rate * frameBytes > MOST_BYTES_A_SECOND)
    throw new Problem(
      `${path} has too many channels. Convert it with "ffmpeg -i FILE -ac 1 out.wav".`,
      Exit.invalidFile,
    );
  const frames = Math.floor((data?.size ?? 0) / frameBytes);
  const margin = rate === HEARING_RATE ? 0 : MARGIN_SECONDS;
  for (let second = 0; second * rate < frames; second += BLOCK_SECONDS) {
    const lead = Math.min(margin, second);
    const from = (second - lead) * rate;
    const to = Math.min(frames, (second + BLOCK_SECONDS + margin) * rate);
    const bytes = await readAt(
      file,
      (data?.start ?? 0) + from * frameBytes,
      (to - from) * frameBytes,
    );
    const samples = resample({ samples: decode(bytes), rate }, HEARING_RATE);
    yield {
      samples: samples.subarray(lead * HEARING_RATE, (lead + BLOCK_SECONDS) * HEARING_RATE),
      totalSeconds: frames / rate,
    };
  }
}

interface Chunks {
  format?: Buffer;
  data?: { start: number; size: number };
}

async function findChunks(file: FileHandle): Promise<Chunks> {
  const { size: fileSize } = await file.stat();
  const found: Chunks = {};
  for (
    let at = 12, count = 0;
    at + 8 <= fileSize && count < MOST_CHUNKS && !(found.format && found.data);
    count++
  ) {
    const header = await readAt(file, at, 8);
    const [id, stated, start] = [header.toString('latin1', 0, 4), header.readUInt32LE(4), at + 8];
    const left = fileSize - start;
    const size = id === 'data' && UNKNOWN_SIZES.includes(stated) ? left : Math.min(stated, left);
    if (id === 'fmt ') found.format ??= await readAt(file, start, Math.min(size, FORMAT_BYTES));
    if (id === 'data') found.data ??= { start, size };
    at = start + size + (size % 2);
  }
  return found;
}

async function readAt(file: FileHandle, position: number, length: number): Promise<Buffer> {
  const { buffer, bytesRead } = await file.read(Buffer.alloc(length), 0, length, position);
  return buffer.subarray(0, bytesRead);
}
