// This file transcribes a recording of any length. It holds about a minute of sound at a time, and cuts that in pauses.
import type { Block } from '../../lib/audio/audio-file.ts';
import { concatenate } from '../../lib/audio/samples.ts';
import type { TimedWord } from '../../lib/audio/transcript.ts';
import { FRAME, HEARING_RATE } from '../../protocol/constants.ts';
import type { Transcript } from '../../protocol/worker.ts';
import { QUIET_FRAMES, quietestFrame, speechSpans, VOICE_OFF } from './speech-spans.ts';
import { timeWords } from './word-times.ts';

const frames = (seconds: number): number => Math.round((seconds * HEARING_RATE) / FRAME);

/** A piece is cut off between these lengths. The longest still fits the recogniser's window. */
const PIECE = { shortest: frames(10), longest: frames(26) };
const GATHERED = frames(30);
/** The voice detector starts afresh on each call, so it first hears this much again. */
const RUN_UP = frames(2);

export interface Progress {
  seconds: number;
  totalSeconds?: number;
}

export interface RecordingParts {
  /** Gives the chance of speech in each frame. */
  detectVoice: (samples: Float32Array) => Promise<number[]>;
  /** `isAll` says that the recording has no other speech. */
  recognise: (
    span: Float32Array,
    isAll: boolean,
  ) => Promise<Pick<Transcript, 'text' | 'words' | 'isUnclear'>>;
  onProgress: (progress: Progress) => void;
}

export interface RecordedWords {
  words: TimedWord[];
  /** There was speech, and the recogniser could only guess at all of it. */
  isUnclear: boolean;
}

interface Piece {
  samples: Float32Array;
  chances: number[];
  totalSeconds?: number;
  isLast?: boolean;
}

export async function transcribeRecording(
  blocks: AsyncIterable<Block>,
  { detectVoice, recognise, onProgress }: RecordingParts,
): Promise<RecordedWords> {
  const words: TimedWord[] = [];
  let isUnclear: boolean | undefined;
  let done = 0;
  for await (const { samples, chances, totalSeconds, isLast = false } of piecesOf(
    blocks,
    detectVoice,
  )) {
    if (done === 0) onProgress({ seconds: 0, totalSeconds });
    const spans = speechSpans(chances);
    for (const { start, end } of spans) {
      const heard = await recognise(
        samples.slice(start, end),
        done === 0 && isLast && spans.length === 1,
      );
      isUnclear = (isUnclear ?? true) && heard.isUnclear === true;
      const offset = (done + start) / HEARING_RATE;
      for (const word of timeWords(heard, chances.slice(start / FRAME, end / FRAME)))
        words.push({ text: word.text, start: offset + word.start, end: offset + word.end });
    }
    done += samples.length;
    onProgress({ seconds: done / HEARING_RATE, totalSeconds });
  }
  return { words, isUnclear: isUnclear ?? false };
}

/** Each sample is in exactly one piece, so no word can be heard twice. */
async function* piecesOf(
  blocks: AsyncIterable<Block>,
  detectVoice: RecordingParts['detectVoice'],
): AsyncGenerator<Piece> {
  let samples: Float32Array = new Float32Array();
  let chances: number[] = [];
  let gathered: Float32Array[] = [];
  let totalSeconds: number | undefined;

  async function* cut(): AsyncGenerator<Piece> {
    samples = concatenate([samples, ...gathered]);
    gathered = [];
    const from = Math.max(0, chances.length - RUN_UP);
    chances = chances.concat(
      (await detectVoice(samples.slice(from * FRAME))).slice(chances.length - from),
    );
    while (chances.length > PIECE.longest) {
      const at = bestCut(chances, samples);
      yield {
        samples: samples.subarray(0, at * FRAME),
        chances: chances.slice(0, at),
        totalSeconds,
      };
      [samples, chances] = [samples.subarray(at * FRAME), chances.slice(at)];
    }
  }

  let length = 0;
  for await (const block of blocks) {
    ({ totalSeconds } = block);
    gathered.push(block.samples);
    if ((length += block.samples.length) < GATHERED * FRAME) continue;
    length = 0;
    yield* cut();
  }
  yield* cut();
  yield { samples, chances, totalSeconds, isLast: true };
}

/** Gives the frame in the middle of the longest pause. Where the voice never stops, it is the quietest moment. */
function bestCut(chances: readonly number[], samples: Float32Array): number {
  let best = { at: 0, length: 0 };
  for (let at = PIECE.shortest, length = 0; at < PIECE.longest; at++) {
    length = (chances[at] ?? 0) < VOICE_OFF ? length + 1 : 0;
    if (length > best.length) best = { at: at - Math.floor(length / 2), length };
  }
  if (best.length >= QUIET_FRAMES) return best.at;
  return quietestFrame(samples, PIECE.shortest, PIECE.longest);
}
