import { overlaps, type Period } from '../../lib/audio/periods.ts';
import { concatenate, levelOf, resample } from '../../lib/audio/samples.ts';
import type { Captured, Sound, Sounded } from '../../protocol/audio.ts';
import { FRAME_MS, HEARING_RATE } from '../../protocol/constants.ts';
import { LIKENESS, LIKENESS_RATE, likenessOf, type Likeness } from '../input/likeness.ts';

/** This covers the longest utterance, and the time before it from which an echo could come. */
const KEPT_MS = 70_000;
/** Below this, a voice has died away. */
const VOICE_LEVEL = 0.01;
/** This is longer than the silence between two sentences. */
const NEXT_SENTENCE_MS = 1000;
/** An echo is looked for between these delays. The negative one allows for the error of the clocks. */
const DELAY_MS = { least: -200, most: 2800 };
/** The start of an utterance shows whose it is, and comparing more would delay the answer. */
const COMPARED_MS = 4000;

/** Pairs one of Jarvis's sentences with a period during which some of it was playing. */
export interface Said extends Period {
  text: string;
}

type Frames = readonly Pick<Captured, 'at' | 'samples'>[];

interface Stretch extends Said {
  sound: Sound;
  /** Caches the sound resampled to `LIKENESS_RATE`. */
  thinned?: Float32Array;
}

/** Records what really came out of the speaker, and when. Speech that was cut off before it played is left out. */
export class Played {
  readonly #stretches = new Set<Stretch>();
  #cues: Period[] = [];

  /** Gives the function that takes the speaker's reports on this sound. A later one corrects an earlier one. */
  track({ samples, rate }: Sound, text: string): (report: Sounded) => void {
    const byOffset = new Map<number, Stretch>();
    const sampleAt = (ms: number): number => Math.round((ms * rate) / 1000);
    return ({ at, offsetMs, lengthMs }) => {
      const earlier = byOffset.get(offsetMs);
      for (const old of this.#stretches)
        if (old === earlier || old.to < at - KEPT_MS) this.#stretches.delete(old);
      if (lengthMs <= 0) return;
      const part = samples.subarray(sampleAt(offsetMs), sampleAt(offsetMs + lengthMs));
      const stretch = { from: at, to: at + lengthMs, text, sound: { samples: part, rate } };
      byOffset.set(offsetMs, stretch);
      this.#stretches.add(stretch);
    };
  }

  addCue(period: Period): void {
    this.#cues = [...this.#cues.filter(({ to }) => to > period.from - KEPT_MS), period];
  }

  /** Gives every period in which speech or a cue was played. */
  get periods(): Period[] {
    return [...this.#stretches, ...this.#cues].map(({ from, to }) => ({ from, to }));
  }

  /** Gives the sentences in order, with the silence before and after each trimmed off. */
  saidDuring(period: Period): Said[] {
    return this.#during(period).flatMap((stretch) => {
      const voiced = framesOf(stretch).filter(({ level }) => level > VOICE_LEVEL);
      const [first, last] = [voiced[0], voiced.at(-1)];
      const said = first && last && { text: stretch.text, from: first.from, to: last.to };
      return said && overlaps(said, period) ? said : [];
    });
  }

  /** Checks that Jarvis's last word was over by then, with no more about to be played. */
  hadFinished(at: number): boolean {
    return this.saidDuring({ from: at, to: at + NEXT_SENTENCE_MS }).length === 0;
  }

  /** Gives the level of the loudest frame. */
  peakDuring(period: Period): number {
    const frames = this.#during(period).flatMap((stretch) => framesOf(stretch, period));
    return Math.max(0, ...frames.map(({ level }) => level));
  }

  /**
   * Compares an utterance with what was played shortly before, both alone and with the sound around it. The lower score
   * counts.
   */
  likenessTo(voiced: Frames, all: Frames): Likeness {
    const alone = this.#compare(voiced);
    if (alone.score < LIKENESS.other) return alone;
    const surrounded = this.#compare(all);
    return { ...surrounded, score: Math.min(alone.score, surrounded.score) };
  }

  #compare(frames: Frames): Likeness {
    const from = frames[0]?.at ?? -Infinity;
    const samples = concatenate(frames.slice(0, COMPARED_MS / FRAME_MS).map((one) => one.samples));
    const lengthMs = (1000 * samples.length) / HEARING_RATE;
    const window = { from: from - DELAY_MS.most, to: from + lengthMs - DELAY_MS.least };
    const stretches = this.#during(window);
    if (stretches.length === 0) return { score: 0, delayMs: 0, gain: 0 };

    const placeOf = (at: number): number => Math.round(((at - window.from) * LIKENESS_RATE) / 1000);
    const played = new Float32Array(placeOf(window.to));
    for (const stretch of stretches) {
      stretch.thinned ??= resample(stretch.sound, LIKENESS_RATE);
      const start = placeOf(stretch.from);
      const part = stretch.thinned.subarray(Math.max(0, -start), played.length - start);
      played.set(part, Math.max(0, start));
    }
    const heard = resample({ samples, rate: HEARING_RATE }, LIKENESS_RATE);
    const likeness = likenessOf(heard, played, DELAY_MS.most - DELAY_MS.least);
    return { ...likeness, delayMs: likeness.delayMs + DELAY_MS.least };
  }

  #during(period: Period): Stretch[] {
    return [...this.#stretches]
      .filter((stretch) => overlaps(stretch, period))
      .sort((one, other) => one.from - other.from);
  }
}

function framesOf(stretch: Stretch, period: Period = stretch): (Period & { level: number })[] {
  const { samples, rate } = stretch.sound;
  const size = Math.round((rate * FRAME_MS) / 1000);
  return Array.from({ length: Math.ceil(samples.length / size) }).flatMap((_, at) => {
    const from = stretch.from + at * FRAME_MS;
    const frame = { from, to: Math.min(stretch.to, from + FRAME_MS) };
    if (!overlaps(frame, period)) return [];
    return { ...frame, level: levelOf(samples.subarray(at * size, (at + 1) * size)) };
  });
}
