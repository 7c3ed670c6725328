import { closeSync, openSync, readSync } from 'node:fs';
import { z } from 'zod';

const Entry = z.object({
  dtype: z.enum(['F32', 'F16', 'BF16']),
  shape: z.array(z.int()),
  data_offsets: z.tuple([z.int(), z.int()]),
});

export interface Weights {
  data: Float32Array;
  shape: number[];
}

/** Reads the tensors of a .safetensors file one at a time, as 32-bit floats. */
export class Safetensors {
  readonly #file: number;
  readonly #header: Record<string, unknown>;
  readonly #start: number;

  constructor(path: string) {
    this.#file = openSync(path, 'r');
    const length = Number(new DataView(this.#read(0, 8)).getBigUint64(0, true));
    const header: unknown = JSON.parse(Buffer.from(this.#read(8, length)).toString());
    this.#header = z.record(z.string(), z.unknown()).parse(header);
    this.#start = 8 + length;
  }

  has(name: string): boolean {
    return name in this.#header;
  }

  shapeOf(name: string): number[] {
    return Entry.parse(this.#header[name]).shape;
  }

  get(name: string): Weights {
    if (!this.has(name)) throw new Error(`The weights have no tensor named ${name}.`);
    const { dtype, shape, data_offsets: span } = Entry.parse(this.#header[name]);
    const bytes = this.#read(this.#start + span[0], span[1] - span[0]);
    if (dtype === 'F32') return { shape, data: new Float32Array(bytes) };
    if (dtype === 'F16') return { shape, data: new Float32Array(new Float16Array(bytes)) };
    const widened = new Uint32Array(new Uint16Array(bytes));
    for (let at = 0; at < widened.length; at++) widened[at] = (widened[at] ?? 0) << 16;
    return { shape, data: new Float32Array(widened.buffer) };
  }

  close(): void {
    closeSync(this.#file);
  }

  #read(position: number, length: number): ArrayBuffer {
    const bytes = new Uint8Array(length);
    if (readSync(this.#file, bytes, 0, length, position) < length) {
      throw new Error('The weights file is cut off.');
    }
    return bytes.buffer;
  }
}
