import { join } from 'node:path';
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { z } from 'zod';
import { concatenate } from '../../audio/samples.ts';
import type { Sound } from '../../protocol/audio.ts';
import { readJson } from '../models/read-json.ts';
import { floatsOf, openSession } from './onnx.ts';
import { phonemesOf } from './phonemes.ts';

const Voice = z.object({
  audio: z.object({ sample_rate: z.int() }),
  espeak: z.object({ voice: z.string() }),
  inference: z.object({ noise_scale: z.number(), length_scale: z.number(), noise_w: z.number() }),
  num_speakers: z.int(),
  phoneme_id_map: z.record(z.string(), z.array(z.int())),
});
type Voice = z.infer<typeof Voice>;

/** The breath between two sentences. */
const PAUSE_SECONDS = 0.12;

export class Piper {
  readonly #session: InferenceSession;
  readonly #voice: Voice;

  private constructor(session: InferenceSession, voice: Voice) {
    this.#session = session;
    this.#voice = voice;
  }

  static async load(folder: string): Promise<Piper> {
    const voice = readJson(folder, 'voice.json', Voice);
    return new Piper(await openSession(join(folder, 'voice.onnx')), voice);
  }

  async speak(sentence: string, language?: string): Promise<Sound> {
    const { audio, espeak, inference, phoneme_id_map: idsOf } = this.#voice;
    const rate = audio.sample_rate;
    const phonemes = await phonemesOf(sentence, language ?? espeak.voice);
    const known = Array.from(phonemes.normalize('NFD')).filter((symbol) => symbol in idsOf);
    // Piper's symbols for start, padding and end.
    const symbols = [...['^', ...known].flatMap((symbol) => [symbol, '_']), '$'];
    const ids = symbols.flatMap((symbol) => idsOf[symbol] ?? []);
    const { noise_scale: noise, length_scale: length, noise_w: rhythm } = inference;
    const { output } = await this.#session.run({
      input: new Tensor(BigInt64Array.from(ids, BigInt), [1, ids.length]),
      input_lengths: new Tensor(BigInt64Array.of(BigInt(ids.length))),
      scales: new Tensor(Float32Array.of(noise, length, rhythm)),
      ...(this.#voice.num_speakers > 1 && { sid: new Tensor(BigInt64Array.of(0n)) }),
    });
    const pause = new Float32Array(Math.round(rate * PAUSE_SECONDS));
    return { samples: concatenate([floatsOf(output), pause]), rate };
  }
}
