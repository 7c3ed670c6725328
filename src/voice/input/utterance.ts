import { concatenate } from '../../lib/audio/samples.ts';
import {
  isClatter,
  MIN_VOICED_FRAMES,
  QUIET_FRAMES,
  quietestFrame,
  speechSpans,
  VOICE_OFF,
  VOICE_ON,
} from '../../master/stt/speech-spans.ts';
import { FRAME, FRAME_MS } from '../../protocol/constants.ts';

/** The recogniser expects this much silence after the last word. Padding with zeros is quicker than waiting. */
const TAIL_FRAMES = 19;
const CLOSE_TAIL_FRAMES = 7;
const CLOSE_LEAD_FRAMES = 13;
/** Speech with no pause is cut within its last ten seconds, which nearly always hold a gap between two phrases. */
const CUT_WITHIN_FRAMES = 310;

export interface Frame {
  samples: Float32Array;
  /** This is the probability that the frame holds speech. */
  chance: number;
}

/**
 * Collects the sound from just before someone began to speak. It counts time in frames, so a slow machine hears the
 * same.
 */
export class Utterance<F extends Frame = Frame> {
  readonly #frames: F[];
  ms = 0;
  /** The speaker has now been quiet for this long. */
  quietMs = 0;

  constructor(lead: NoInfer<F>[]) {
    this.#frames = lead;
  }

  add(frame: F): void {
    this.#frames.push(frame);
    this.ms += FRAME_MS;
    // Once a pause has begun, only clear speech ends it.
    const voiced = frame.chance >= (this.quietMs > 0 ? VOICE_ON : VOICE_OFF);
    this.quietMs = voiced ? 0 : this.quietMs + FRAME_MS;
  }

  /** Ends this utterance at its quietest recent moment, and gives the rest as another. Each frame is in just one of them. */
  cut(): Utterance<F> {
    const pause = this.quietMs / FRAME_MS;
    const recent = this.#frames.slice(pause >= QUIET_FRAMES ? -pause : -CUT_WITHIN_FRAMES);
    const sound = concatenate(recent.map(({ samples }) => samples));
    const count = recent.length - 1 - quietestFrame(sound, 0, recent.length);
    const rest = new Utterance<F>([]);
    for (const frame of this.#frames.splice(this.#frames.length - count)) rest.add(frame);
    rest.quietMs = Math.min(rest.ms, this.quietMs);
    this.ms -= rest.ms;
    this.quietMs -= rest.quietMs;
    return rest;
  }

  get isClatter(): boolean {
    return isClatter(this.voiced.map(({ chance }) => chance));
  }

  get frames(): F[] {
    return [...this.#frames];
  }

  /** Gives the frames from the start of the speech to its end, without the quiet around it. */
  get voiced(): F[] {
    const { length } = this.#frames;
    const start = length - this.ms / FRAME_MS - MIN_VOICED_FRAMES;
    return this.#frames.slice(Math.max(0, start), length - this.quietMs / FRAME_MS);
  }

  /** Gives the last `ms` of the sound, or all of it by default. */
  sound(ms = Infinity, tailFrames = TAIL_FRAMES): Float32Array {
    const tail = Math.max(0, tailFrames - Math.round(this.quietMs / FRAME_MS));
    return concatenate([
      ...this.#frames.slice(-ms / FRAME_MS).map(({ samples }) => samples),
      new Float32Array(tail * FRAME),
    ]);
  }

  /** Gives the same pieces with less of the quiet around them, for a recogniser whose time follows their length. */
  closeSpans(): Float32Array[] {
    const [first = new Float32Array(), ...others] = this.spans(CLOSE_TAIL_FRAMES);
    const spare = Math.max(0, this.#frames.length - this.ms / FRAME_MS - CLOSE_LEAD_FRAMES);
    return [first.slice(spare * FRAME), ...others];
  }

  /** Splits the sound into pieces that each fit the recogniser's window. */
  spans(tailFrames = TAIL_FRAMES): Float32Array[] {
    const sound = this.sound(Infinity, tailFrames);
    const spans = speechSpans(this.#frames.map(({ chance }) => chance));
    return spans.length > 1
      ? spans.map(({ start, end }) => sound.slice(start, end))
      : [sound.slice(0, spans[0]?.end)];
  }
}
