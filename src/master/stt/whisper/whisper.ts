import { join } from 'node:path';
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { HEARING_RATE } from '../../../protocol/constants.ts';
import type { Decoding, Transcript } from '../../../protocol/worker.ts';
import { indexOfLargest } from '../scores.ts';
import { withoutLoop } from '../transcript.ts';
import { readShape, readTokens, type Tokens, type WhisperShape } from './files.ts';
import { floatsOf, openSession, zeros } from '../../onnx/session.ts';

/** The encoder gives 50 frames a second, and a timestamp token counts them. */
const FRAMES_PER_SECOND = 50;
const SAMPLES_PER_FRAME = HEARING_RATE / FRAMES_PER_SECOND;
/** Whisper was trained on 30 s windows. On much shorter ones than this it mishears more. */
const WINDOW_SECONDS = 8;
const MAX_FRAMES = 30 * FRAMES_PER_SECOND;
const TRAILING_FRAMES = 2 * FRAMES_PER_SECOND;
/** A segment that ends this close to the end of the sound is the last. */
const END_SLACK_FRAMES = 0.85 * FRAMES_PER_SECOND;
const ECHO_FRAMES = 1.5 * FRAMES_PER_SECOND;
/** Ending a segment too soon loses words, so that takes more than even odds. */
const TIMESTAMP_ODDS = 4;
/** This is well above fast speech. A decoder that passes it is repeating itself. */
const MAX_TOKENS_PER_SECOND = 12;

/** A word or two is too little to tell a language by. */
const FRAMES_FOR_LANGUAGE = 2.5 * FRAMES_PER_SECOND;
const SURE_OF_LANGUAGE = 0.9;

/** A piece that scores this far below the chosen one adds nothing to the sum of chances. */
const NEGLIGIBLE_GAP = -12;

type Tensors = Record<string, Tensor>;

export class Whisper {
  readonly #encoder: InferenceSession;
  readonly #decoder: InferenceSession;
  readonly #shape: WhisperShape;
  readonly #tokens: Tokens;

  private constructor(folder: string, encoder: InferenceSession, decoder: InferenceSession) {
    this.#encoder = encoder;
    this.#decoder = decoder;
    this.#shape = readShape(folder);
    this.#tokens = readTokens(folder);
  }

  static async load(folder: string): Promise<Whisper> {
    const encoder = await openSession(join(folder, 'encoder.onnx'));
    return new Whisper(folder, encoder, await openSession(join(folder, 'decoder.onnx')));
  }

  /**
   * Transcribes up to 28 s that end just after the speech does. It decodes with timestamps, because on a
   * short window the model often misses the end of the text, yet still knows the time.
   */
  async transcribe(
    speech: Float32Array,
    decoding: Decoding,
    signal?: AbortSignal,
  ): Promise<Transcript> {
    const { hint, windowSeconds = WINDOW_SECONDS, maxTokens = 400, hasWords } = decoding;
    const { end, firstTimestamp } = this.#tokens;
    const frames = Math.ceil(speech.length / SAMPLES_PER_FRAME);
    const audio = await this.#encode(
      speech,
      Math.max(windowSeconds * FRAMES_PER_SECOND, frames + TRAILING_FRAMES),
    );
    const language =
      (frames >= FRAMES_FOR_LANGUAGE && (await this.#languageOf(audio))) || decoding.language;
    const step = this.#decoding(audio);
    const limit = Math.min(maxTokens, 12 + (MAX_TOKENS_PER_SECOND * frames) / FRAMES_PER_SECOND);
    const segments: { start: number; tokens: number[] }[] = [{ start: firstTimestamp, tokens: [] }];
    let next = [...this.#tokens.prompt(language, hint), firstTimestamp];
    let confidence = 1;
    let count = 0;
    for (let open; (open = segments.at(-1)) && count < limit; count++) {
      signal?.throwIfAborted();
      const scores = await step(next);
      if (hasWords && count === 0) scores[end] = -Infinity;
      const token = this.#choose(scores, open.tokens.length === 0, open.start);
      if (token === end || token - firstTimestamp >= frames - END_SLACK_FRAMES) break;
      if (token < end && /[\p{L}\p{N}]/u.test(this.#tokens.decode([token])))
        confidence = Math.min(confidence, this.#chanceOf(token, scores));
      if (token < end) open.tokens.push(token);
      else segments.push({ start: token, tokens: [] });
      // One timestamp closes a segment, and a second opens the next.
      next = token < end ? [token] : [token, token];
    }
    const text = segments
      .reduce((text, { start, tokens }) => {
        const words = this.#tokens.decode(tokens);
        // Asked to go on when only a breath is left, the model starts the sentence again.
        const echo = start - firstTimestamp > frames - ECHO_FRAMES && text.includes(words);
        return echo ? text : text + words;
      }, '')
      .trim();
    // Out of tokens, it was cut short or was saying one sentence over and over.
    return count < limit ? { text, confidence } : { text: withoutLoop(text), confidence: 0 };
  }

  #encode(speech: Float32Array, wanted: number): Promise<Tensors> {
    const frames = Math.min(MAX_FRAMES, wanted);
    const samples = new Float32Array(frames * SAMPLES_PER_FRAME);
    samples.set(speech);
    return this.#encoder.run({
      samples: new Tensor(samples, [1, 1, samples.length]),
      positions: positions(0, frames),
    });
  }

  /** Gives the language only when it is plain. Told the wrong one, Whisper makes up a sentence in it. */
  async #languageOf(audio: Tensors): Promise<string | undefined> {
    const { languages, start } = this.#tokens;
    if (languages.size === 0) return undefined;
    const scores = await this.#decoding(audio)([start]);
    const odds = [...languages].map(([code, token]) => ({
      code,
      odds: Math.exp(scores[token] ?? 0),
    }));
    const total = odds.reduce((sum, one) => sum + one.odds, 0);
    return odds.find((one) => one.odds > SURE_OF_LANGUAGE * total)?.code;
  }

  /** Gives a function that takes the next tokens and returns the scores of the one after them. */
  #decoding(audio: Tensors): (tokens: number[]) => Promise<Float32Array> {
    const { heads, headSize } = this.#shape;
    const names = this.#decoder.inputNames.filter((name) => name.startsWith('past.'));
    const past = Object.fromEntries(names.map((name) => [name, zeros(1, heads, 0, headSize)]));
    let length = 0;
    return async (tokens) => {
      const outputs = await this.#decoder.run({
        ...audio,
        ...past,
        tokens: new Tensor(Int32Array.from(tokens), [1, tokens.length]),
        positions: positions(length, tokens.length),
      });
      length += tokens.length;
      for (const [name, tensor] of Object.entries(outputs)) {
        if (name.startsWith('next.')) past[name.replace('next.', 'past.')] = tensor;
      }
      return floatsOf(outputs.logits);
    };
  }

  /** Gives a token's chance among the word pieces. One that differs only in its capitals is no rival. */
  #chanceOf(token: number, scores: Float32Array): number {
    const spell = (piece: number): string => this.#tokens.decode([piece]).toLowerCase();
    const top = scores[token] ?? 0;
    let [same, all] = [0, 0];
    for (let other = 0; other < this.#tokens.end; other++) {
      const gap = (scores[other] ?? 0) - top;
      if (gap < NEGLIGIBLE_GAP) continue;
      all += Math.exp(gap);
      if (gap > NEGLIGIBLE_GAP / 3 && spell(other) === spell(token)) same += Math.exp(gap);
    }
    return same / all;
  }

  /** Picks the best word piece, unless the timestamps together are far likelier. */
  #choose(scores: Float32Array, opensSegment: boolean, segmentStart: number): number {
    for (const token of this.#tokens.suppressed) scores[token] = -Infinity;
    const word = indexOfLargest(scores, 0, this.#tokens.end + 1);
    if (opensSegment) return word;
    const wordScore = scores[word] ?? 0;
    const later = scores.subarray(segmentStart + 1);
    const odds = later.reduce((sum, score) => sum + Math.exp(score - wordScore), 0);
    return odds > TIMESTAMP_ODDS ? indexOfLargest(scores, segmentStart + 1) : word;
  }
}

function positions(first: number, length: number): Tensor {
  return new Tensor(Int32Array.from({ length }, (_, index) => first + index));
}
