import { join } from 'node:path';
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { floatsOf, openSession } from '../../onnx/session.ts';
import { MAX_FRAMES, SAMPLES_PER_FRAME, type ParakeetShape } from './files.ts';

/** Runs Parakeet's encoder over one sound at a time. It keeps each layer's state, so that a pass can start part-way. */
export class Encoder {
  readonly #front: InferenceSession;
  readonly #parts: InferenceSession[];
  readonly #shape: ParakeetShape;
  /** Each has a row for every frame, after `reach` rows of zeros that stand for the time before the sound. */
  readonly #states = new Map<string, Float32Array>();

  private constructor(front: InferenceSession, parts: InferenceSession[], shape: ParakeetShape) {
    this.#front = front;
    this.#parts = parts;
    this.#shape = shape;
  }

  static async load(folder: string, shape: ParakeetShape): Promise<Encoder> {
    const parts: InferenceSession[] = [];
    for (const { file } of shape.encoderParts) parts.push(await openSession(join(folder, file)));
    return new Encoder(await openSession(join(folder, 'front.onnx')), parts, shape);
  }

  /**
   * Gives a vector for each whole frame from number `first` on, at a cost that follows their count. The frames before
   * it must be those of the same sound, from earlier calls.
   */
  async encode(sound: Float32Array, first: number, signal?: AbortSignal): Promise<Float32Array[]> {
    const count = Math.min(MAX_FRAMES, Math.floor(sound.length / SAMPLES_PER_FRAME)) - first;
    if (count <= 0) return [];
    const positions = positionsOf(first, count);
    let frames = await this.#framesOf(
      sound.subarray(0, (first + count) * SAMPLES_PER_FRAME),
      first,
    );
    for (const part of this.#parts) {
      signal?.throwIfAborted();
      const names = part.inputNames.flatMap((name) => /^past\.(.*)/.exec(name)?.[1] ?? []);
      const past = Object.fromEntries(
        names.map((name) => [`past.${name}`, this.#pastOf(name, first)]),
      );
      const outputs = await part.run({ input: this.#tensorOf(frames), ...positions, ...past });
      const { reach, width } = this.#shape;
      for (const name of names)
        this.#stateOf(name).set(floatsOf(outputs[`new.${name}`]), (reach + first) * width);
      frames = floatsOf(outputs.output);
    }
    const length = frames.length / count;
    return Array.from({ length: count }, (_, at) => frames.slice(at * length, (at + 1) * length));
  }

  async #framesOf(samples: Float32Array, first: number): Promise<Float32Array> {
    // A frame is made with some of the sound of the one before it.
    const margin = Math.min(1, first);
    const { output } = await this.#front.run({
      samples: new Tensor(samples, [1, 1, samples.length]),
      first: new Tensor(BigInt64Array.of(BigInt(first - margin))),
    });
    return floatsOf(output).subarray(margin * this.#shape.width);
  }

  /** Attention looks at all earlier frames, and a convolution only at the last few. */
  #pastOf(name: string, first: number): Tensor {
    const { reach, width } = this.#shape;
    const from = name.endsWith('.conv') ? first : reach;
    return this.#tensorOf(this.#stateOf(name).subarray(from * width, (reach + first) * width));
  }

  #stateOf(name: string): Float32Array {
    const { reach, width } = this.#shape;
    const state = this.#states.get(name) ?? new Float32Array((reach + MAX_FRAMES) * width);
    this.#states.set(name, state);
    return state;
  }

  #tensorOf(frames: Float32Array): Tensor {
    const { width } = this.#shape;
    return new Tensor(frames, [1, frames.length / width, width]);
  }
}

/** `distances` picks the keys that are needed. `pairs` finds each pair of frames among the new frames' scores by distance. */
function positionsOf(first: number, count: number): Record<string, Tensor> {
  const all = first + count;
  const span = all + count - 1;
  const distances = Int32Array.from({ length: span }, (_, at) => MAX_FRAMES - count + at);
  const pairs = Int32Array.from({ length: count * all }, (_, at) => {
    const [from, to] = [Math.floor(at / all), at % all];
    return from * span + (first + from - to + count - 1);
  });
  return { distances: new Tensor(distances), pairs: new Tensor(pairs, [1, count, all]) };
}
