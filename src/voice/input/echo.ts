import { levelOf } from '../../lib/audio/samples.ts';
import type { Captured } from '../../protocol/audio.ts';

// The coupling is the echo's usual level as a share of the speaker's. This value is assumed until it is measured.
const ASSUMED = 0.5;
/** Below this there is no echo to speak of, as with a headset. */
const NEGLIGIBLE = 0.06;
/** An echo whose peaks stay under this is kept out by its level alone, whatever the canceller does. */
const LOUD = 0.35;
const NONE = 0.015;
const [FEWEST_FRAMES, SURE_FRAMES, KEPT_FRAMES] = [25, 45, 150];
/** The echo may take this long to arrive, as through Bluetooth. Silence before then is no sign of a headset. */
const LATE_FRAMES = 12;
/** The estimate of the room's noise hardly rises at all, or speech would count as noise. */
const FOLLOW = { up: 0.005, down: 0.2 };
const MAX_FALSE_ALARMS = 2;
/** The canceller lets echo through for a moment at a time, so the user must be loud for most of this many frames. */
const SLIP_FRAMES = 5;
/** After the last word, the echo is over once the microphone has stayed under this share of the speaker's level. */
const DIED = { ratio: 0.03, frames: 4 };

/** Tells the user's voice from Jarvis's own while Jarvis speaks. */
export class EchoGuard {
  #ratios: number[] = [];
  #falseAlarms = 0;
  #room = 0;
  #loud: boolean[] = [];
  #playedFrames = 0;
  #quietFrames = 0;

  /** This is true when the echo can't be told from the user, so nothing is heard while Jarvis speaks. */
  get halfDuplex(): boolean {
    return this.#falseAlarms >= MAX_FALSE_ALARMS;
  }

  /**
   * Gives the sound to listen to, and whether it is more than an echo. The canceller is used only where there is an
   * echo, because otherwise it mutes the user. What leaks through it is seldom louder than the echo's usual level.
   */
  filter(
    { samples, cancelled, played }: Omit<Captured, 'at'>,
    { userSpeaks = false, hasFinished = false } = {},
  ): { samples: Float32Array; admitted: boolean } {
    const level = levelOf(samples);
    this.#playedFrames = played === 0 ? 0 : this.#playedFrames + 1;
    if (played === 0 || !hasFinished) this.#quietFrames = 0;
    if (played === 0) {
      this.#room += (level - this.#room) * (level > this.#room ? FOLLOW.up : FOLLOW.down);
      return { samples, admitted: true };
    }
    const ratio = Math.max(0, level - this.#room) / played;
    // A prompt answer needn't be louder than an echo that has already died away.
    if (this.#quietFrames >= DIED.frames) return { samples, admitted: true };
    this.#quietFrames = hasFinished && ratio < DIED.ratio ? this.#quietFrames + 1 : 0;
    if (!userSpeaks && this.#playedFrames > LATE_FRAMES)
      this.#ratios = [...this.#ratios.slice(1 - KEPT_FRAMES), ratio];
    const coupling = couplingOf(this.#ratios);
    const clean = coupling < NEGLIGIBLE ? undefined : cancelled;
    const peak = Math.max(NEGLIGIBLE, 2.5 * coupling);
    const caution = 2 ** this.#falseAlarms;
    const bar = (clean ? Math.min(peak, Math.max(LOUD, 0.7 * coupling)) : peak) * caution;
    // The canceller swallows the start of a word, and a voice that drowns the echo has no need of it.
    const heard = clean && ratio <= peak * caution ? clean : samples;
    this.#loud = [...this.#loud.slice(1 - SLIP_FRAMES), levelOf(heard) / played > bar];
    // Speech dips between syllables, so the frame after a loud one passes too.
    const loud = this.#loud.slice(-2).includes(true);
    const lasts = !clean || this.#loud.filter(Boolean).length > SLIP_FRAMES / 2;
    return { samples: heard, admitted: !this.halfDuplex && loud && lasts };
  }

  /** Records whether an interruption turned out to be Jarvis's own echo. */
  learn(wasEcho: boolean): void {
    this.#falseAlarms = wasEcho ? this.#falseAlarms + 1 : 0;
    // The headset may have just been unplugged.
    if (wasEcho) this.#ratios = [];
  }
}

function couplingOf(ratios: number[]): number {
  if (ratios.length < FEWEST_FRAMES) return ASSUMED;
  const sorted = ratios.toSorted((a, b) => a - b);
  const at = (share: number): number => sorted[Math.floor(share * sorted.length)] ?? 0;
  // An echo is there nearly all the time, so a sound that is often absent is the user or a noise.
  if (ratios.length >= SURE_FRAMES && at(0.4) < NONE) return 0;
  // The median would be too low, since the speaker's level is its recent peak and the echo dips between syllables.
  return at(0.7);
}
