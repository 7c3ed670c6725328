// How quickly `jarvis transcribe` subtitles a long MP3, how much memory it takes, and whether words and times are right.
// Usage: npm run bench:recording [-- MINUTES]. The default is an hour.
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { diffArrays } from 'diff';
import { encodePcm, decodeWav } from '../src/lib/audio/wav.ts';
import { attempt } from '../src/lib/errors.ts';
import { listProcesses } from '../src/lib/processes/processes.ts';
import { HEARING_RATE } from '../src/protocol/constants.ts';
import { normalise } from './word-errors.ts';

const WHO = [
  'The old farmer',
  'My younger sister',
  'Our new teacher',
  'The tired doctor',
  'A friendly driver',
];
const DID = [
  'painted the kitchen door',
  'carried a heavy basket',
  'found the missing letter',
  'opened every window',
  'cleaned the garden path',
  'bought some fresh bread',
  'closed the wooden gate',
];
const WHEN = [
  'before the rain started',
  'while the children were sleeping',
  'early in the morning',
];
const VOICES = ['rms', 'slt', 'awb'];
const DIFFERENT_SENTENCES = 60;
/** Most are as short as a breath, so that the joins are hard. */
const PAUSES = [0.1, 0.3, 0.1, 0.6, 0.1, 0.2, 1.5];
const PARTS = 6;
const AUDIBLE = 0.02;

const minutes = Number(process.argv[2] ?? 60);
if (!(minutes > 0)) throw new Error('Give the length in minutes.');
const folder = mkdtempSync(join(tmpdir(), 'jarvis-recording-'));
process.on('exit', () => {
  rmSync(folder, { recursive: true });
});
const path = (name: string): string => join(folder, name);
const pick = <T>(list: T[], index: number): T => list[index % list.length] as T;

const spoken = new Map<number, Float32Array>();
function speak(index: number): { text: string; samples: Float32Array } {
  const text = `${pick(WHO, index)} ${pick(DID, index)} ${pick(WHEN, index)}.`;
  let samples = spoken.get(index);
  if (!samples) {
    execFileSync('flite', [
      '-voice',
      pick(VOICES, Math.floor(index / 4)),
      '-t',
      text,
      '-o',
      path('one.wav'),
    ]);
    const whole = decodeWav(readFileSync(path('one.wav')), 'The speech').samples;
    const isAudible = (sample: number): boolean => Math.abs(sample) > AUDIBLE;
    samples = whole.slice(whole.findIndex(isAudible), whole.findLastIndex(isAudible));
    spoken.set(index, samples);
  }
  return { text, samples };
}

/** A word has a time if it starts a sentence that was said, or a cue. */
const timed = (text: string, start: number): { word: string; start?: number }[] =>
  normalise(text).map((word, index) => ({ word, start: index === 0 ? start : undefined }));

const said: ReturnType<typeof timed> = [];
let length = 0;
for (let index = 0; length < minutes * 60 * HEARING_RATE; index++) {
  const { text, samples } = speak(index % DIFFERENT_SENTENCES);
  const pause = new Float32Array(pick(PAUSES, index) * HEARING_RATE);
  said.push(...timed(text, length / HEARING_RATE));
  appendFileSync(path('all.raw'), Buffer.concat([encodePcm(samples), encodePcm(pause)]));
  length += samples.length + pause.length;
}
execFileSync('ffmpeg', [
  '-v',
  'error',
  '-f',
  's16le',
  '-ar',
  String(HEARING_RATE),
  '-i',
  path('all.raw'),
  '-ar',
  '44100',
  path('all.mp3'),
]);

const began = performance.now();
const jarvis = spawn(
  join(import.meta.dirname, '../bin/jarvis'),
  ['transcribe', path('all.mp3'), '--out', path('all.srt')],
  { stdio: 'inherit' },
);
const processorSeconds = new Map<number, number>();
const megabytes: number[] = [];
const watching = setInterval(() => {
  let total = 0;
  for (const { pid } of listProcesses().filter((each) =>
    [each.pid, each.parent].includes(jarvis.pid ?? 0),
  )) {
    const fields = attempt(() =>
      readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1]?.split(' '),
    );
    if (!fields) continue;
    processorSeconds.set(pid, (Number(fields[11]) + Number(fields[12])) / 100);
    total += (Number(fields[21]) * 4096) / 1e6;
  }
  megabytes.push(total);
}, 500);
await once(jarvis, 'exit');
clearInterval(watching);
const elapsed = (performance.now() - began) / 1000;
if (jarvis.exitCode !== 0) throw new Error('The recording could not be transcribed.');

const cues = readFileSync(path('all.srt'), 'utf8').matchAll(
  /^(\d+):(\d+):(\d+),(\d+) -->.*\n([^]*?)\n\n/gm,
);
const heard = [...cues].flatMap(([, hours, minute, second, ms, text = '']) =>
  timed(text, Number(hours) * 3600 + Number(minute) * 60 + Number(second) + Number(ms) / 1000),
);
const errors: number[] = [];
let [inSaid, inHeard, missing, extra] = [0, 0, 0, 0];
for (const { added, removed, count } of diffArrays(said, heard, {
  comparator: (a, b) => a.word === b.word,
})) {
  if (added) extra += count;
  else if (removed) missing += count;
  else
    for (let index = 0; index < count; index++) {
      const [real, shown] = [said[inSaid + index]?.start, heard[inHeard + index]?.start];
      if (real !== undefined && shown !== undefined) errors.push(Math.abs(shown - real));
    }
  if (!added) inSaid += count;
  if (!removed) inHeard += count;
}
errors.sort((a, b) => a - b);
const peaks = Array.from({ length: PARTS }, (_, part) => {
  const [from, to] = [part, part + 1].map((share) => (share * megabytes.length) / PARTS);
  return Math.round(Math.max(0, ...megabytes.slice(from, to)));
});
console.table({
  'Sound, s': Math.round(length / HEARING_RATE),
  'Elapsed, s': Math.round(elapsed),
  'Processor time, s': Math.round([...processorSeconds.values()].reduce((a, b) => a + b, 0)),
  'Peak memory in each sixth of the run, MB': peaks.join(' '),
  'Words said': said.length,
  'Words missing or misheard': missing,
  'Words added or misheard': extra,
  "Error of a cue's start, p50, ms": Math.round(1000 * (errors[errors.length >> 1] ?? NaN)),
  "Error of a cue's start, worst, ms": Math.round(1000 * (errors.at(-1) ?? NaN)),
});
