import type { Period } from '../../lib/audio/periods.ts';
import type { Likeness } from './likeness.ts';

/** An echo that comes sooner is left to the canceller and the echo guard. */
const LATE_MS = 400;
/** Allows for the error of the clocks, and after a sound also for the room's ringing. */
const MARGIN_MS = { before: 100, after: 250 };
/** A voice must be this many times as loud as the echo to be heard over it. */
const OVER = 2;
/** Quieter speech than this says little about whether its echo comes. */
const LOUD = 0.03;
/** This is longer than any gap between words plus the margins, so the echo must really have gone. */
const MISSING_FRAMES = 20;

/**
 * Once an echo has been found to come late, as through a television or a network speaker, this expects the next.
 * Otherwise each sentence would pause Jarvis, and run into the user's answer.
 */
export class LateEcho {
  readonly #peakDuring: (period: Period) => number;
  #known: Pick<Likeness, 'delayMs' | 'gain'> | undefined;
  #missing = 0;

  constructor(peakDuring: (period: Period) => number) {
    this.#peakDuring = peakDuring;
  }

  /** Stores an echo's delay and gain. Gives true if it is late and no late echo was expected. */
  learn({ delayMs, gain }: Likeness): boolean {
    const wasKnown = this.#known !== undefined;
    this.#known = delayMs < LATE_MS ? undefined : { delayMs, gain };
    this.#missing = 0;
    return !wasKnown && this.#known !== undefined;
  }

  /** Says whether the frame that began at this time holds no late echo, only the echo, or a louder sound over it. */
  judge(at: number, level: number): 'none' | 'echo' | 'louder' {
    if (!this.#known) return 'none';
    const then = at - this.#known.delayMs;
    const peak = this.#peakDuring({ from: then - MARGIN_MS.after, to: then + MARGIN_MS.before });
    if (peak === 0) return 'none';
    const expected = peak * this.#known.gain;
    if (peak > LOUD) this.#missing = level < expected / 10 ? this.#missing + 1 : 0;
    // The echo has stopped coming, as when a headset is plugged in.
    if (this.#missing >= MISSING_FRAMES) this.#known = undefined;
    return level > OVER * expected ? 'louder' : 'echo';
  }
}
