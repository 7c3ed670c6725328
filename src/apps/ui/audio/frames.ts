// An audio worklet: gathers the 128-sample blocks of Web Audio into frames.
import { FRAME } from '../../../protocol/constants.ts';

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

/** Its inputs are the microphone, and the same through the echo canceller. It is told how many frames to send at a time. */
class Frames extends AudioWorkletProcessor {
  #frames: (Float32Array | undefined)[] = [];
  #batch: unknown[] = [];
  #size = 1;
  #filled = 0;

  constructor() {
    super();
    this.port.onmessage = ({ data }: MessageEvent<number>) => (this.#size = data);
  }

  process([plain, cancelled]: Float32Array[][]): boolean {
    if (!plain?.[0]) return true;
    (this.#frames[0] ??= new Float32Array(FRAME)).set(plain[0], this.#filled);
    if (cancelled?.[0])
      (this.#frames[1] ??= new Float32Array(FRAME)).set(cancelled[0], this.#filled);
    this.#filled = (this.#filled + plain[0].length) % FRAME;
    if (this.#filled === 0 && this.#batch.push(this.#frames.splice(0)) >= this.#size)
      this.port.postMessage(this.#batch.splice(0));
    return true;
  }
}

registerProcessor('frames', Frames);
