import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { TensorProto_DataType as DataType } from 'onnx-buf';
import { readShape, type WhisperShape } from './files.ts';
import { OnnxGraph } from '../../onnx/graph.ts';
import { Safetensors, type Weights } from '../../models/safetensors.ts';
import { logMel } from './spectrogram.ts';

/** Weights use seven bits, because AVX2's 8-bit multiply adds pairs in 16 bits and full-range weights would saturate it. */
const WEIGHT_RANGE = 63;

/**
 * Turns a Whisper checkpoint in Hugging Face's layout into two 8-bit ONNX graphs, in the same folder.
 * Unlike the usual exports, the encoder takes sound of any length, so a short command costs little.
 */
export function convertWhisper(folder: string): void {
  const shape = readShape(folder);
  const source = join(folder, 'model.safetensors');
  const weights = new Safetensors(source);
  try {
    writeEncoder(new Layers(new OnnxGraph(join(folder, 'encoder.onnx')), weights), shape);
    writeDecoder(new Layers(new OnnxGraph(join(folder, 'decoder.onnx')), weights), shape);
  } finally {
    weights.close();
  }
  rmSync(source);
}

/** The encoder turns sound into the keys and values that each decoder layer attends to. */
function writeEncoder(layers: Layers, shape: WhisperShape): void {
  const { graph } = layers;
  const { heads, headSize } = shape;
  const samples = graph.input('samples', DataType.FLOAT, [1, 1, 'samples']);
  let x = logMel(graph, samples, shape.mels);
  x = layers.convolution(layers.convolution(x, 'encoder.conv1', 1), 'encoder.conv2', 2);
  x = layers.withPositions(graph.op('Transpose', [x], { perm: [0, 2, 1] }), 'encoder');
  for (let index = 0; index < shape.encoderLayers; index++) {
    const layer = `encoder.layers.${index}`;
    const attended = graph.op('MultiHeadAttention', layers.selfProjections(x, layer), {
      num_heads: heads,
    });
    x = layers.feedForward(layers.addBack(x, attended, `${layer}.self_attn`), layer);
  }
  x = layers.norm(x, 'encoder.layer_norm');
  for (let index = 0; index < shape.decoderLayers; index++) {
    for (const part of ['k', 'v']) {
      const projected = layers.linear(x, `decoder.layers.${index}.encoder_attn.${part}_proj`);
      const split = graph.op('Reshape', [projected, graph.integers(1, -1, heads, headSize)]);
      const byHead = graph.op('Transpose', [split], { perm: [0, 2, 1, 3] });
      graph.output(`audio.${part}.${index}`, byHead, [1, heads, 'frames', headSize]);
    }
  }
  graph.finish();
}

/** The decoder takes new tokens and the cache of earlier ones, and scores the next token. */
function writeDecoder(layers: Layers, shape: WhisperShape): void {
  const { graph } = layers;
  const { heads, headSize } = shape;
  const pair = (name: string, index: number): string[] =>
    ['k', 'v'].map((part) =>
      graph.input(`${name}.${part}.${index}`, DataType.FLOAT, [1, heads, name, headSize]),
    );
  const tokens = graph.input('tokens', DataType.INT32, [1, 'length']);
  let x = layers.withPositions(layers.embedding(tokens, 'decoder.embed_tokens'), 'decoder');
  for (let index = 0; index < shape.decoderLayers; index++) {
    const layer = `decoder.layers.${index}`;
    const [attended, keys, values] = graph.opWithThreeOutputs(
      'MultiHeadAttention',
      [...layers.selfProjections(x, layer), '', '', '', ...pair('past', index)],
      { num_heads: heads, unidirectional: 1 },
    );
    graph.output(`next.k.${index}`, keys, [1, heads, 'next', headSize]);
    graph.output(`next.v.${index}`, values, [1, heads, 'next', headSize]);
    x = layers.addBack(x, attended, `${layer}.self_attn`);

    const cross = `${layer}.encoder_attn`;
    const query = layers.linear(layers.norm(x, `${cross}_layer_norm`), `${cross}.q_proj`);
    const heard = graph.op('MultiHeadAttention', [query, ...pair('audio', index)], {
      num_heads: heads,
    });
    x = layers.feedForward(layers.addBack(x, heard, cross), layer);
  }
  const last = layers.norm(
    graph.op('Gather', [x, graph.integers(-1)], { axis: 1 }),
    'decoder.layer_norm',
  );
  graph.output('logits', layers.linear(last, 'decoder.embed_tokens'), [1, 1, 'vocabulary']);
  graph.finish();
}

/** Adds the building blocks of a transformer to a graph, finding their weights by the checkpoint's names. */
class Layers {
  readonly graph: OnnxGraph;
  readonly #weights: Safetensors;

  constructor(graph: OnnxGraph, weights: Safetensors) {
    this.graph = graph;
    this.#weights = weights;
  }

  linear(x: string, name: string): string {
    const { values, scales, rows, columns } = quantise(this.#weights.get(`model.${name}.weight`));
    const transposed = new Int8Array(values.length);
    values.forEach((value, at) => {
      transposed[(at % columns) * rows + Math.floor(at / columns)] = value;
    });
    const bias = this.#weights.has(`model.${name}.bias`) ? ['', this.#float(`${name}.bias`)] : [];
    const matrix = this.graph.constant(transposed, [columns, rows]);
    return this.graph.op('DynamicQuantizeMatMul', [
      x,
      matrix,
      this.graph.constant(scales),
      ...bias,
    ]);
  }

  embedding(tokens: string, name: string): string {
    const { graph } = this;
    const { values, scales, rows, columns } = quantise(this.#weights.get(`model.${name}.weight`));
    const picked = graph.op('Gather', [graph.constant(values, [rows, columns]), tokens]);
    const scale = graph.op('Gather', [graph.constant(scales, [rows, 1]), tokens]);
    return graph.op('Mul', [graph.op('Cast', [picked], { to: DataType.FLOAT }), scale]);
  }

  withPositions(x: string, side: string): string {
    const positions = this.graph.input('positions', DataType.INT32, ['length']);
    const table = this.#float(`${side}.embed_positions.weight`);
    return this.graph.op('Add', [x, this.graph.op('Gather', [table, positions])]);
  }

  convolution(x: string, name: string, stride: number): string {
    const inputs = [x, ...this.#weightAndBias(name)];
    const convolved = this.graph.op('Conv', inputs, { pads: [1, 1], strides: [stride] });
    return this.graph.op('Gelu', [convolved]);
  }

  norm(x: string, name: string): string {
    return this.graph.op('LayerNormalization', [x, ...this.#weightAndBias(name)]);
  }

  selfProjections(x: string, layer: string): string[] {
    const normed = this.norm(x, `${layer}.self_attn_layer_norm`);
    return ['q', 'k', 'v'].map((part) => this.linear(normed, `${layer}.self_attn.${part}_proj`));
  }

  addBack(x: string, attended: string, attention: string): string {
    return this.graph.op('Add', [x, this.linear(attended, `${attention}.out_proj`)]);
  }

  feedForward(x: string, layer: string): string {
    const widened = this.linear(this.norm(x, `${layer}.final_layer_norm`), `${layer}.fc1`);
    return this.graph.op('Add', [x, this.linear(this.graph.op('Gelu', [widened]), `${layer}.fc2`)]);
  }

  #weightAndBias(name: string): string[] {
    return [this.#float(`${name}.weight`), this.#float(`${name}.bias`)];
  }

  #float(name: string): string {
    const { data, shape } = this.#weights.get(`model.${name}`);
    return this.graph.constant(data, shape);
  }
}

interface Quantised {
  values: Int8Array;
  /** Each row has its own scale. */
  scales: Float32Array;
  rows: number;
  columns: number;
}

function quantise({ data, shape: [rows = 1, columns = 1] }: Weights): Quantised {
  const values = new Int8Array(data.length);
  const scales = new Float32Array(rows);
  for (let row = 0; row < rows; row++) {
    const weights = data.subarray(row * columns, (row + 1) * columns);
    const scale = weights.reduce((most, w) => Math.max(most, Math.abs(w)), 1e-9) / WEIGHT_RANGE;
    scales[row] = scale;
    values.set(
      weights.map((weight) => Math.round(weight / scale)),
      row * columns,
    );
  }
  return { values, scales, rows, columns };
}
