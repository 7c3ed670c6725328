import { contentWords, shareFound } from 'agent-harness';
import { levelOf } from '../audio/samples.ts';
import type { Captured } from '../protocol/audio.ts';

// The coupling is the echo's usual level in the microphone, as a share of the speaker's.
const ASSUMED = 0.5;
/** Below this there is no echo to speak of, as with a headset. */
const NEGLIGIBLE = 0.06;
/** An echo whose peaks stay under this is kept out by its level alone, whatever the canceller does. */
const LOUD = 0.35;
const [FEWEST_FRAMES, KEPT_FRAMES] = [25, 60];
const MAX_FALSE_ALARMS = 2;
/** The canceller slips for a moment at a time, so the user must be loud for most of this many frames. */
const SLIP_FRAMES = 5;

/** Tells the user's voice from Jarvis's own while Jarvis speaks. */
export class EchoGuard {
  #ratios: number[] = [];
  #falseAlarms = 0;
  #loud: boolean[] = [];

  /** The echo can't be told apart here, so nothing is heard while Jarvis speaks. */
  get halfDuplex(): boolean {
    return this.#falseAlarms >= MAX_FALSE_ALARMS;
  }

  /**
   * The sound to listen to, and whether it is more than an echo. Where the canceller finds no echo it
   * mutes the user instead, so it is used only where there is one. Where it slips, what it lets through
   * is seldom louder than the echo's usual level.
   */
  filter(
    { samples, cancelled, played }: Captured,
    userSpeaks = false,
  ): { samples: Float32Array; admitted: boolean } {
    if (played === 0) return { samples, admitted: true };
    if (!userSpeaks)
      this.#ratios = [...this.#ratios.slice(1 - KEPT_FRAMES), levelOf(samples) / played];
    const sorted = this.#ratios.toSorted((a, b) => a - b);
    // Not the median: the echo comes late, so many of a reply's first frames have none.
    const coupling =
      sorted.length < FEWEST_FRAMES ? ASSUMED : (sorted[Math.floor(0.7 * sorted.length)] ?? 0);
    const clean = coupling < NEGLIGIBLE ? undefined : cancelled;
    const peak = Math.max(NEGLIGIBLE, 2.5 * coupling);
    const bar =
      (clean ? Math.min(peak, Math.max(LOUD, 0.7 * coupling)) : peak) * 2 ** this.#falseAlarms;
    this.#loud = [...this.#loud.slice(1 - SLIP_FRAMES), levelOf(clean ?? samples) / played > bar];
    // Speech dips between syllables, so the frame after a loud one passes too.
    const loud = this.#loud.slice(-2).includes(true);
    const lasts = !clean || this.#loud.filter(Boolean).length > SLIP_FRAMES / 2;
    return { samples: clean ?? samples, admitted: !this.halfDuplex && loud && lasts };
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
