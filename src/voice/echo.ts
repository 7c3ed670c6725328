import { contentWords, shareFound } from 'agent-harness';
import { levelOf } from '../audio/samples.ts';
import type { Captured } from '../protocol/audio.ts';

// The coupling is the echo's usual level in the microphone, as a share of the speaker's.
const ASSUMED = 0.5;
/** Below this there is no echo to speak of, as with a headset. */
const NEGLIGIBLE = 0.06;
const [FEWEST_FRAMES, KEPT_FRAMES] = [15, 60];
const MAX_FALSE_ALARMS = 2;

/** Tells the user's voice from Jarvis's own while Jarvis speaks. */
export class EchoGuard {
  #ratios: number[] = [];
  #falseAlarms = 0;
  #loud = false;

  /** The echo can't be told apart here, so nothing is heard while Jarvis speaks. */
  get halfDuplex(): boolean {
    return this.#falseAlarms >= MAX_FALSE_ALARMS;
  }

  /**
   * The sound to listen to, and whether it is more than an echo. Where the canceller finds no echo it
   * mutes the user instead, so it is used only where there is one. Where it slips, what it lets through
   * is seldom louder than the echo's usual level.
   */
  filter({ samples, cancelled, played }: Captured): { samples: Float32Array; admitted: boolean } {
    if (played === 0) return { samples, admitted: true };
    this.#ratios = [...this.#ratios.slice(1 - KEPT_FRAMES), levelOf(samples) / played];
    const coupling =
      this.#ratios.length < FEWEST_FRAMES
        ? ASSUMED
        : (this.#ratios.toSorted((a, b) => a - b)[this.#ratios.length >> 1] ?? 0);
    const clean = coupling < NEGLIGIBLE ? undefined : cancelled;
    const bar = Math.max(NEGLIGIBLE, coupling * (clean ? 0.8 : 3)) * 2 ** this.#falseAlarms;
    // Speech dips between syllables, so the frame after a loud one passes too.
    const [was, is] = [this.#loud, levelOf(clean ?? samples) / played > bar];
    this.#loud = is;
    return { samples: clean ?? samples, admitted: !this.halfDuplex && (was || is) };
  }

  /** Whether what interrupted Jarvis turned out to be its own echo. */
  learn(wasEcho: boolean): void {
    this.#falseAlarms = wasEcho ? this.#falseAlarms + 1 : 0;
    // The headset may have just been unplugged.
    if (wasEcho) this.#ratios = [];
  }
}

/** Whether the words are those that Jarvis has just been saying. */
export function isOwnVoice(heard: string, spoken: string): boolean {
  if (contentWords(heard).length > 0) return shareFound(heard, spoken) >= 0.6;
  const words = (text: string): string =>
    ` ${
      text
        .toLowerCase()
        .match(/[\p{L}']+/gu)
        ?.join(' ') ?? ''
    } `;
  return words(spoken).includes(words(heard));
}
