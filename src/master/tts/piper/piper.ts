import { join } from 'node:path';
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { z } from 'zod';
import type { Sound } from '../../../protocol/audio.ts';
import { readJson } from '../../models/read-json.ts';
import { floatsOf, openSession } from '../../onnx/session.ts';
import { phonemeIds } from './phoneme-ids.ts';
import { phonemesOf, Unpronounceable } from './phonemes.ts';

const Voice = z.object({
  audio: z.object({ sample_rate: z.int() }),
  espeak: z.object({ voice: z.string() }),
  inference: z.object({ noise_scale: z.number(), length_scale: z.number(), noise_w: z.number() }),
  phoneme_id_map: z.record(z.string(), z.array(z.int())),
  vowel_clusters: z.array(z.array(z.string())).nullish(),
});
type Voice = z.infer<typeof Voice>;

/** Without this pause, one sentence would run into the next. */
const PAUSE_SECONDS = 0.12;
/** A frame lasts 12 ms. The first piece is short so that it comes soon, and each plays for longer than the next takes to make. */
const PIECE_FRAMES = [24, 48, 96];
/** The vocoder looks this far to each side. With this much overlap, the pieces join as if made in one. */
const OVERLAP_FRAMES = 12;

export interface Utterance {
  text: string;
  speed: number;
  /** This names the text's language when it isn't the voice's own. */
  pronounce?: string;
}

export class Piper {
  readonly #planner: InferenceSession;
  readonly #vocoder: InferenceSession;
  readonly #voice: Voice;

  private constructor(planner: InferenceSession, vocoder: InferenceSession, voice: Voice) {
    this.#planner = planner;
    this.#vocoder = vocoder;
    this.#voice = voice;
  }

  static async load(folder: string): Promise<Piper> {
    const open = (name: string): Promise<InferenceSession> => openSession(join(folder, name));
    return new Piper(
      await open('planner.onnx'),
      await open('vocoder.onnx'),
      readJson(folder, 'voice.json', Voice),
    );
  }

  async *speak(utterance: Utterance): AsyncGenerator<Sound> {
    const rate = this.#voice.audio.sample_rate;
    const plan = await this.#plan(utterance);
    const frames = plan?.dims[2] ?? 0;
    for (let start = 0, piece = 0; start < frames; piece++) {
      const end = Math.min(frames, start + (PIECE_FRAMES[piece] ?? Math.max(...PIECE_FRAMES)));
      yield { samples: await this.#vocode(floatsOf(plan), frames, start, end), rate };
      start = end;
    }
    yield { samples: new Float32Array(Math.round((rate * PAUSE_SECONDS) / utterance.speed)), rate };
  }

  async #plan({ text, speed, pronounce }: Utterance): Promise<Tensor | undefined> {
    const { espeak, inference, phoneme_id_map: idsOf, vowel_clusters: clusters } = this.#voice;
    const phonemes = await phonemesOf(text, pronounce ?? espeak.voice).catch((error: unknown) => {
      // A strong accent is better than silence.
      if (error instanceof Unpronounceable && pronounce) return phonemesOf(text, espeak.voice);
      throw error;
    });
    const ids = phonemeIds(phonemes, idsOf, clusters ?? []);
    const { noise_scale: noise, length_scale: length, noise_w: rhythm } = inference;
    const outputs = await this.#planner.run({
      input: new Tensor(BigInt64Array.from(ids, BigInt), [1, ids.length]),
      input_lengths: new Tensor(BigInt64Array.of(BigInt(ids.length))),
      scales: new Tensor(Float32Array.of(noise, length / speed, rhythm)),
      ...speakerFor(this.#planner),
    });
    return Object.values(outputs)[0];
  }

  async #vocode(
    plan: Float32Array,
    frames: number,
    start: number,
    end: number,
  ): Promise<Float32Array> {
    const [from, to] = [
      Math.max(0, start - OVERLAP_FRAMES),
      Math.min(frames, end + OVERLAP_FRAMES),
    ];
    const channels = plan.length / frames;
    const part = new Float32Array(channels * (to - from));
    for (let channel = 0; channel < channels; channel++) {
      part.set(
        plan.subarray(channel * frames + from, channel * frames + to),
        channel * (to - from),
      );
    }
    const name = this.#vocoder.inputNames.find((input) => input !== 'sid') ?? '';
    const { output } = await this.#vocoder.run({
      [name]: new Tensor(part, [1, channels, to - from]),
      ...speakerFor(this.#vocoder),
    });
    const perFrame = floatsOf(output).length / (to - from);
    return floatsOf(output).slice((start - from) * perFrame, (end - from) * perFrame);
  }
}

/** A voice with several speakers must be told which to use, and Jarvis takes the first. */
function speakerFor(session: InferenceSession): Record<string, Tensor> {
  return session.inputNames.includes('sid') ? { sid: new Tensor(BigInt64Array.of(0n)) } : {};
}
