import { concatenate } from '../../lib/audio/samples.ts';
import {
  MIN_VOICED_FRAMES,
  speechSpans,
  VOICE_OFF,
  VOICE_ON,
} from '../../master/stt/speech-spans.ts';
import { FRAME, FRAME_MS } from '../../protocol/constants.ts';

/** The recogniser expects this much after the last word. Waiting for it would be slow, so it is made up. */
const TAIL_FRAMES = 19;

export interface Frame {
  samples: Float32Array;
  /** Of speech. */
  chance: number;
}

/** The sound from just before someone began to speak. Time is counted in frames, so a slow machine hears the same. */
export class Utterance<F extends Frame = Frame> {
  readonly #frames: F[];
  ms = 0;
  /** The length of the pause that it now ends in. */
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

  get frames(): F[] {
    return [...this.#frames];
  }

  /** From the first frame of speech to the last. */
  get voiced(): F[] {
    const { length } = this.#frames;
    const start = length - this.ms / FRAME_MS - MIN_VOICED_FRAMES;
    return this.#frames.slice(start, length - this.quietMs / FRAME_MS);
  }

  /** The last `ms` of it, or all. */
  sound(ms = Infinity): Float32Array {
    const tail = Math.max(0, TAIL_FRAMES - Math.round(this.quietMs / FRAME_MS));
    return concatenate([
      ...this.#frames.slice(-ms / FRAME_MS).map(({ samples }) => samples),
      new Float32Array(tail * FRAME),
    ]);
  }

  /** In pieces that each fit the recogniser's window. */
  spans(): Float32Array[] {
    const sound = this.sound();
    const spans = speechSpans(this.#frames.map(({ chance }) => chance));
    return spans.length > 1
      ? spans.map(({ start, end }) => sound.slice(start, end))
      : [sound.slice(0, spans[0]?.end)];
  }
}
