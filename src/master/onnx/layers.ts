import { TensorProto_DataType as DataType } from 'onnx-buf';
import type { Safetensors, Weights } from '../models/safetensors.ts';
import type { OnnxGraph } from './graph.ts';

/** Weights use seven bits, because AVX2's 8-bit multiply adds pairs in 16 bits and full-range weights would saturate it. */
const WEIGHT_RANGE = 63;

/** Adds a checkpoint's layers to a graph, with 8-bit matrices. Weights are found by their names after `prefix`. */
export class Layers {
  readonly graph: OnnxGraph;
  readonly #weights: Safetensors;
  readonly #prefix: string;

  constructor(graph: OnnxGraph, weights: Safetensors, prefix = '') {
    this.graph = graph;
    this.#weights = weights;
    this.#prefix = prefix;
  }

  read(name: string): Weights {
    return this.#weights.get(this.#prefix + name);
  }

  float(name: string): string {
    const { data, shape } = this.read(name);
    return this.graph.constant(data, shape);
  }

  weightAndBias(name: string): string[] {
    return [this.float(`${name}.weight`), this.float(`${name}.bias`)];
  }

  linear(x: string, name: string): string {
    const hasBias = this.#weights.has(`${this.#prefix}${name}.bias`);
    return this.product(x, `${name}.weight`, hasBias ? `${name}.bias` : undefined);
  }

  /** Works like `linear`, for tensors that aren't named in the usual way. */
  product(x: string, weight: string, bias?: string): string {
    const { graph } = this;
    const { values, scales, rows, columns } = quantise(this.read(weight));
    return graph.op('DynamicQuantizeMatMul', [
      x,
      graph.constant(transpose(values, rows, columns), [columns, rows]),
      graph.constant(scales),
      ...(bias ? ['', this.float(bias)] : []),
    ]);
  }

  embedding(tokens: string, name: string): string {
    const { graph } = this;
    const { values, scales, rows, columns } = quantise(this.read(`${name}.weight`));
    const picked = graph.op('Gather', [graph.constant(values, [rows, columns]), tokens]);
    const scale = graph.op('Gather', [graph.constant(scales, [rows, 1]), tokens]);
    return graph.op('Mul', [graph.op('Cast', [picked], { to: DataType.FLOAT }), scale]);
  }

  norm(x: string, name: string): string {
    return this.graph.op('LayerNormalization', [x, ...this.weightAndBias(name)]);
  }
}

interface Quantised {
  values: Int8Array;
  /** Each row has its own scale. */
  scales: Float32Array;
  rows: number;
  columns: number;
}

// These two loop by index, since they run over 600 million weights.
function quantise({ data, shape: [rows = 1, columns = 1] }: Weights): Quantised {
  const values = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const [from, to] = [row * columns, (row + 1) * columns];
    let largest = 1e-9;
    for (let at = from; at < to; at++) largest = Math.max(largest, Math.abs(data[at] ?? 0));
    const scale = (scales[row] = largest / WEIGHT_RANGE);
    for (let at = from; at < to; at++) values[at] = Math.floor((data[at] ?? 0) / scale + 0.5);
  }
  return { values, scales, rows, columns };
}

function transpose(values: Int8Array, rows: number, columns: number): Int8Array {
  const transposed = new Int8Array(values.length);
  // A band of rows at a time stays in the processor's cache.
  for (let band = 0; band < rows; band += 8) {
    const end = Math.min(rows, band + 8);
    for (let column = 0; column < columns; column++)
      for (let row = band; row < end; row++)
        transposed[column * rows + row] = values[row * columns + column] ?? 0;
  }
  return transposed;
}
