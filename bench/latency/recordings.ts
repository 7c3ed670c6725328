import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { levelOf, resample } from '../../src/lib/audio/samples.ts';
import { readAudioFile } from '../../src/lib/audio/audio-file.ts';
import { Silero } from '../../src/master/stt/silero.ts';
import { FRAME_MS, HEARING_RATE } from '../../src/protocol/constants.ts';

export interface Recording {
  file: string;
  label: string;
  kind: string;
  samples: Float32Array;
  /** The speech lies between these two times. */
  startMs: number;
  endMs: number;
}

/** The speech is what lies within 26 dB of the loudest 10 ms, inside what the detector takes for speech. */
export async function readRecordings(folder: string): Promise<Recording[]> {
  const detector = await Silero.load(join(import.meta.dirname, '../../dist/silero-vad.onnx'));
  const rows = readFileSync(join(folder, 'MANIFEST.tsv'), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .map((line) => line.split('\t'));
  const recordings: Recording[] = [];
  for (const [file = '', label = '', kind = ''] of rows.filter(([path]) =>
    /^commands|noise/.test(path ?? ''),
  )) {
    const samples = resample(await readAudioFile(join(folder, file), process.env), HEARING_RATE);
    const chances = await detector.stream()(samples);
    // A click after the last word is no speech.
    const voiced = chances.map(
      (_, at) => at >= 2 && Math.min(...chances.slice(at - 2, at + 1)) >= 0.3,
    );
    const [from, to] = [
      (voiced.indexOf(true) - 5) * FRAME_MS,
      (voiced.lastIndexOf(true) + 1) * FRAME_MS,
    ];
    const levels = Array.from({ length: samples.length / 160 }, (_, at) =>
      at * 10 >= from && at * 10 < to ? levelOf(samples.subarray(at * 160, at * 160 + 160)) : 0,
    );
    const loud = levels.map((level) => level > Math.max(...levels) / 20);
    recordings.push({
      file,
      label,
      kind,
      samples,
      startMs: loud.indexOf(true) * 10,
      endMs: (loud.lastIndexOf(true) + 1) * 10,
    });
  }
  return recordings;
}
