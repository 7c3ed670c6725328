import type { Sound } from '../../protocol/audio.ts';
import { Exit, Problem } from '../errors.ts';

export const MAX_SECONDS = 30 * 60;
/** With this format code, the real one follows later in the header. */
const EXTENSIBLE = 0xfffe;
const CONVERT = 'Convert it with "ffmpeg -i FILE out.wav".';

type ReadSample = (bytes: Buffer, at: number) => number;

/** A key is the format code and the number of bytes in a sample. */
const READERS: Record<string, ReadSample> = {
  '1/1': (bytes, at) => (bytes.readUInt8(at) - 128) / 128,
  '1/2': (bytes, at) => bytes.readInt16LE(at) / 2 ** 15,
  '1/3': (bytes, at) => bytes.readIntLE(at, 3) / 2 ** 23,
  '1/4': (bytes, at) => bytes.readInt32LE(at) / 2 ** 31,
  '3/4': (bytes, at) => bytes.readFloatLE(at),
  '3/8': (bytes, at) => bytes.readDoubleLE(at),
  '6/1': (bytes, at) => aLaw(bytes.readUInt8(at)),
  '7/1': (bytes, at) => muLaw(bytes.readUInt8(at)),
};

export function isWav(bytes: Buffer): boolean {
  return /^(RIFF|RF64).{4}WAVE$/s.test(bytes.toString('latin1', 0, 12));
}

/** Decodes to mono. A file that was cut off gives what it holds. */
export function decodeWav(bytes: Buffer, name: string): Sound {
  const invalid = (fault: string): Problem => new Problem(`${name} ${fault}`, Exit.invalidFile);
  if (bytes.length === 0) throw invalid('is empty.');
  if (!isWav(bytes)) throw invalid('is not a WAV file.');
  const { format, data } = chunksOf(bytes);
  const { rate, frameBytes, decode } = encodingOf(data && format, name);
  const length = Math.floor((data?.length ?? 0) / frameBytes);
  if (!data || length === 0) throw invalid('is empty: it holds no sound.');
  if (length > MAX_SECONDS * rate)
    throw invalid(`is over the limit of ${MAX_SECONDS / 60} minutes.`);
  return { samples: decode(data), rate };
}

interface Encoding {
  rate: number;
  /** One sample of each channel takes this many bytes. */
  frameBytes: number;
  decode: (data: Buffer) => Float32Array;
}

/** Reads the "fmt " chunk of a WAV file. */
export function encodingOf(format: Buffer | undefined, name: string): Encoding {
  const invalid = (fault: string): Problem => new Problem(`${name} ${fault}`, Exit.invalidFile);
  if (!format || format.length < 16) throw invalid('is damaged: its header is incomplete.');
  const tag = format.readUInt16LE(0);
  const code = tag === EXTENSIBLE && format.length >= 26 ? format.readUInt16LE(24) : tag;
  const channels = format.readUInt16LE(2);
  const rate = format.readUInt32LE(4);
  const width = Math.ceil(format.readUInt16LE(14) / 8);
  const read = READERS[`${code}/${width}`];
  if (!read) throw invalid(`has an encoding that Jarvis can't read. ${CONVERT}`);
  if (channels === 0 || rate < 4000 || rate > 384_000) {
    throw invalid(`is damaged: it claims ${channels} channels at ${rate} Hz.`);
  }
  return {
    rate,
    frameBytes: width * channels,
    decode: (data) => mixDown(data, read, width, channels),
  };
}

/** Decodes integer samples that have no header. */
export function decodePcm(data: Buffer, width: number, channels: number): Float32Array {
  const read = READERS[`1/${width}`];
  if (!read) throw new Problem(`Sound with ${width} bytes a sample can't be read.`);
  return mixDown(data, read, width, channels);
}

export function encodePcm(samples: Float32Array): Buffer {
  return Buffer.from(
    Int16Array.from(samples, (sample) => Math.round(clamp(sample) * 32767)).buffer,
  );
}

export function encodeWav({ samples, rate }: Sound): Buffer {
  const bytes = Buffer.alloc(44 + samples.length * 2);
  bytes.write('RIFF');
  bytes.writeUInt32LE(bytes.length - 8, 4);
  bytes.write('WAVEfmt ', 8);
  bytes.writeUInt32LE(16, 16);
  bytes.writeUInt16LE(1, 20);
  bytes.writeUInt16LE(1, 22);
  bytes.writeUInt32LE(rate, 24);
  bytes.writeUInt32LE(rate * 2, 28);
  bytes.writeUInt16LE(2, 32);
  bytes.writeUInt16LE(16, 34);
  bytes.write('data', 36);
  bytes.writeUInt32LE(samples.length * 2, 40);
  encodePcm(samples).copy(bytes, 44);
  return bytes;
}

function mixDown(data: Buffer, read: ReadSample, width: number, channels: number): Float32Array {
  const samples = new Float32Array(Math.floor(data.length / (width * channels)));
  for (let index = 0, at = 0; index < samples.length; index++) {
    let sum = 0;
    for (let channel = 0; channel < channels; channel++, at += width) sum += read(data, at);
    samples[index] = clamp(sum / channels);
  }
  return samples;
}

function chunksOf(bytes: Buffer): { format?: Buffer; data?: Buffer } {
  const found: { format?: Buffer; data?: Buffer } = {};
  for (let at = 12; at + 8 <= bytes.length;) {
    const id = bytes.toString('latin1', at, at + 4);
    const stated = bytes.readUInt32LE(at + 4);
    // A recorder that writes to a pipe can't go back to fill in the size.
    const size = id === 'data' && stated === 0 ? bytes.length : stated;
    const body = bytes.subarray(at + 8, at + 8 + size);
    if (id === 'fmt ') found.format ??= body;
    if (id === 'data') found.data ??= body;
    at += 8 + size + (size % 2);
  }
  return found;
}

function clamp(sample: number): number {
  return Math.max(-1, Math.min(1, sample || 0));
}

function muLaw(byte: number): number {
  const bits = ~byte;
  const size = ((((bits & 15) << 3) + 132) << ((bits >> 4) & 7)) - 132;
  return (bits & 128 ? -size : size) / 2 ** 15;
}

function aLaw(byte: number): number {
  const bits = byte ^ 0x55;
  const exponent = (bits >> 4) & 7;
  const step = ((bits & 15) << 4) + 8;
  const size = exponent === 0 ? step : (step + 256) << (exponent - 1);
  return (bits & 128 ? size : -size) / 2 ** 15;
}
