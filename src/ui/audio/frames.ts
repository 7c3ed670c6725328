// An audio worklet: gathers the 128-sample blocks of Web Audio into frames.
import { FRAME } from '../../protocol/constants.ts';

declare class AudioWorkletProcessor {
  readonly port: MessagePort;
}
declare function registerProcessor(name: string, processor: typeof AudioWorkletProcessor): void;

/** Its inputs are the microphone, and the same through the echo canceller. */
class Frames extends AudioWorkletProcessor {
  readonly #frames = [new Float32Array(FRAME), new Float32Array(FRAME)];
  #filled = 0;

  process(inputs: Float32Array[][]): boolean {
    const blocks = inputs.flatMap((channels) => channels.slice(0, 1));
    if (!inputs[0]?.[0]) return true;
    blocks.forEach((block, input) => this.#frames[input]?.set(block, this.#filled));
    this.#filled = (this.#filled + inputs[0][0].length) % FRAME;
    if (this.#filled === 0) this.port.postMessage(this.#frames.slice(0, blocks.length));
    return true;
  }
}

registerProcessor('frames', Frames);
