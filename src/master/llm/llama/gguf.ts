import { closeSync, openSync, writeFileSync } from 'node:fs';

export type Value = string | boolean | { u32: number } | { f32: number } | string[] | Int32Array;

/** These are ggml's ids for the tensor types. */
export const TYPES = { f32: 0, q4: 2, q8: 8 } as const;
export type TensorType = keyof typeof TYPES;

export interface TensorSource {
  name: string;
  /** The outermost size comes first, as in PyTorch. */
  shape: number[];
  type: TensorType;
  /** This is called once, so that only one tensor is in memory at a time. */
  read: () => Float32Array;
}

const ALIGNMENT = 32;
const BLOCK = 32;
const BLOCK_BYTES = { f32: BLOCK * 4, q4: 2 + BLOCK / 2, q8: 2 + BLOCK };

/** Writes version 3 of llama.cpp's file format. */
export function writeGguf(
  path: string,
  metadata: Record<string, Value>,
  tensors: TensorSource[],
): void {
  const header = [
    Buffer.from('GGUF'),
    u32(3),
    u64(tensors.length),
    u64(Object.keys(metadata).length),
  ];
  for (const [key, value] of Object.entries(metadata)) header.push(string(key), typed(value));
  let offset = 0;
  for (const { name, shape, type } of tensors) {
    header.push(
      string(name),
      u32(shape.length),
      ...shape.toReversed().map(u64),
      u32(TYPES[type]),
      u64(offset),
    );
    offset += aligned((shape.reduce((a, b) => a * b) / BLOCK) * BLOCK_BYTES[type]);
  }
  const file = openSync(path, 'w');
  const write = (bytes: Uint8Array): void => {
    writeFileSync(file, bytes);
    writeFileSync(file, new Uint8Array(aligned(bytes.length) - bytes.length));
  };
  try {
    write(Buffer.concat(header));
    for (const { type, read } of tensors) write(encode(read(), type));
  } finally {
    closeSync(file);
  }
}

/** A quantised block is a 16-bit scale and 32 small integers. */
function encode(weights: Float32Array, type: TensorType): Uint8Array {
  if (type === 'f32') return new Uint8Array(weights.buffer, weights.byteOffset, weights.byteLength);
  const bytes = new Uint8Array((weights.length / BLOCK) * BLOCK_BYTES[type]);
  const view = new DataView(bytes.buffer);
  for (let from = 0, at = 0; from < weights.length; from += BLOCK, at += BLOCK_BYTES[type]) {
    let extreme = 0;
    for (let i = from; i < from + BLOCK; i++) {
      const weight = weights[i] ?? 0;
      if (Math.abs(weight) > Math.abs(extreme)) extreme = weight;
    }
    const scale = type === 'q8' ? Math.abs(extreme) / 127 : extreme / -8;
    const inverse = scale === 0 ? 0 : 1 / scale;
    view.setFloat16(at, scale, true);
    for (let i = 0; i < BLOCK; i++) {
      const level = Math.round((weights[from + i] ?? 0) * inverse);
      if (type === 'q8') bytes[at + 2 + i] = level;
      // The first half of a block goes in the low four bits, and the second in the high.
      else
        bytes[at + 2 + (i & 15)] =
          (bytes[at + 2 + (i & 15)] ?? 0) | (Math.min(15, level + 8) << (4 * (i >> 4)));
    }
  }
  return bytes;
}

function typed(value: Value): Buffer {
  if (typeof value === 'string') return Buffer.concat([u32(8), string(value)]);
  if (typeof value === 'boolean') return Buffer.concat([u32(7), Buffer.of(Number(value))]);
  if (Array.isArray(value))
    return Buffer.concat([u32(9), u32(8), u64(value.length), ...value.map(string)]);
  if (value instanceof Int32Array)
    return Buffer.concat([u32(9), u32(5), u64(value.length), Buffer.from(value.buffer)]);
  if ('u32' in value) return Buffer.concat([u32(4), u32(value.u32)]);
  return Buffer.concat([u32(6), Buffer.from(Float32Array.of(value.f32).buffer)]);
}

const aligned = (bytes: number): number => Math.ceil(bytes / ALIGNMENT) * ALIGNMENT;
const u32 = (value: number): Buffer => Buffer.from(Uint32Array.of(value).buffer);
const u64 = (value: number): Buffer => Buffer.from(BigUint64Array.of(BigInt(value)).buffer);
const string = (text: string): Buffer =>
  Buffer.concat([u64(Buffer.byteLength(text)), Buffer.from(text)]);
