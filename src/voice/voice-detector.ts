import { concatenate } from '../audio/samples.ts';
import type { Master } from '../master/master.ts';
import { VOICE_OFF } from '../master/speech-spans.ts';
import { FRAME_MS } from '../protocol/constants.ts';

/** The model grows deaf over a long quiet, so it starts afresh now and then. */
const FRESH_AFTER_MS = 5000;

/** The chance of speech in each frame of one stream. */
export class VoiceDetector {
  readonly #master: Pick<Master, 'detectVoice'>;
  #quietMs = Infinity;

  constructor(master: Pick<Master, 'detectVoice'>) {
    this.#master = master;
  }

  async chancesOf(frames: Float32Array[]): Promise<number[]> {
    const fresh = this.#quietMs >= FRESH_AFTER_MS;
    const chances = await this.#master.detectVoice(concatenate(frames), fresh);
    this.#quietMs = chances.reduce(
      (ms, chance) => (chance < VOICE_OFF ? ms + FRAME_MS : 0),
      fresh ? 0 : this.#quietMs,
    );
    return chances;
  }
}
