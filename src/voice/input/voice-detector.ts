import { concatenate, levelOf } from '../../lib/audio/samples.ts';
import type { Master } from '../../master/master.ts';
import { VOICE_OFF } from '../../master/stt/speech-spans.ts';
import { FRAME_MS } from '../../protocol/constants.ts';

/** The model grows deaf over a long quiet, so it starts afresh now and then. */
const FRESH_AFTER_MS = 5000;
/** It also stays tuned to the last speaker, and misses a softer or noisier voice, so it starts afresh soon after speech. */
const FRESH_AFTER_SPEECH_MS = 900;
const DOZE_AFTER_MS = 400;
/** This factor is 4 dB. A voice that adds less to the room's level is hardly louder than the noise. */
const STIR = 1.6;
/** This is 55 dB below full scale, which is too faint to recognise however silent the room is. */
const FAINT = 0.0018;
/** The estimate of the room's level rises slowly, so that a slammed door doesn't deafen the detector. */
const FOLLOW = { up: 0.01, down: 0.03 };
const PRIMING_FRAMES = 4;

/** Gives the probability of speech in each frame of one stream. */
export class VoiceDetector {
  readonly #master: Pick<Master, 'detectVoice'>;
  #quietMs = 0;
  #freshMs = Infinity;
  #room: number | undefined;
  #skipped: Float32Array[] = [];

  constructor(master: Pick<Master, 'detectVoice'>) {
    this.#master = master;
  }

  /** While it may doze, the model isn't asked about frames that are no louder than the room. */
  async chancesOf(frames: Float32Array[], mayDoze = false): Promise<number[]> {
    const stirs = frames.map((frame) => this.#stirs(levelOf(frame))).includes(true);
    if (mayDoze && !stirs && this.#quietMs >= DOZE_AFTER_MS) {
      this.#skipped = [...this.#skipped, ...frames].slice(-PRIMING_FRAMES);
      this.#freshMs += frames.length * FRAME_MS;
      return frames.map(() => 0);
    }
    const fresh = this.#freshMs >= FRESH_AFTER_MS;
    if (fresh) this.#freshMs = 0;
    const sound = concatenate([...this.#skipped.splice(0), ...frames]);
    const chances = (await this.#master.detectVoice(sound, fresh)).slice(-frames.length);
    for (const chance of chances) {
      this.#quietMs = chance < VOICE_OFF ? this.#quietMs + FRAME_MS : 0;
      this.#freshMs =
        chance < VOICE_OFF ? this.#freshMs + FRAME_MS : FRESH_AFTER_MS - FRESH_AFTER_SPEECH_MS;
    }
    return chances;
  }

  #stirs(level: number): boolean {
    const room = this.#room ?? level;
    if (this.#quietMs > 0)
      this.#room = room + (level - room) * FOLLOW[level > room ? 'up' : 'down'];
    return level > Math.max(FAINT, STIR * room);
  }
}
