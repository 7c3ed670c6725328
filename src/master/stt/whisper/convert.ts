import { join } from 'node:path';
import { TensorProto_DataType as DataType } from 'onnx-buf';
import { readShape, type WhisperShape } from './files.ts';
import { OnnxGraph } from '../../onnx/graph.ts';
import { Layers } from '../../onnx/layers.ts';
import { Safetensors } from '../../models/safetensors.ts';
import { melEnergy } from '../spectrogram.ts';

/**
 * Turns a Whisper checkpoint in Hugging Face's layout into two 8-bit ONNX graphs, in the same folder.
 * Unlike the usual exports, the encoder takes sound of any length, so a short command costs little.
 */
export function convertWhisper(folder: string): void {
  const shape = readShape(folder);
  const weights = new Safetensors(join(folder, 'model.safetensors'));
  const layersOf = (name: string): WhisperLayers =>
    new WhisperLayers(new OnnxGraph(join(folder, name)), weights, 'model.');
  try {
    writeEncoder(layersOf('encoder.onnx'), shape);
    writeDecoder(layersOf('decoder.onnx'), shape);
  } finally {
    weights.close();
  }
}

/** The encoder turns sound into the keys and values that each decoder layer attends to. */
function writeEncoder(layers: WhisperLayers, shape: WhisperShape): void {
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
      const split = graph.reshape(projected, 1, -1, heads, headSize);
      const byHead = graph.op('Transpose', [split], { perm: [0, 2, 1, 3] });
      graph.output(`audio.${part}.${index}`, byHead, [1, heads, 'frames', headSize]);
    }
  }
  graph.finish();
}

/** The decoder takes new tokens and the cache of earlier ones, and scores the next token. */
function writeDecoder(layers: WhisperLayers, shape: WhisperShape): void {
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

function logMel(graph: OnnxGraph, samples: string, mels: number): string {
  const energy = melEnergy(graph, samples, { mels, transformLength: 400, window: 'periodic' });
  const natural = graph.op('Log', [graph.op('Max', [energy, graph.scalar(1e-10)])]);
  const log = graph.op('Mul', [natural, graph.scalar(Math.LOG10E)]);
  const floor = graph.op('Sub', [graph.op('ReduceMax', [log]), graph.scalar(8)]);
  const scaled = graph.op('Mul', [graph.op('Max', [log, floor]), graph.scalar(0.25)]);
  return graph.op('Add', [scaled, graph.scalar(1)]);
}

/** Adds the blocks that Whisper's encoder and decoder share. */
class WhisperLayers extends Layers {
  withPositions(x: string, side: string): string {
    const positions = this.graph.input('positions', DataType.INT32, ['length']);
    const table = this.float(`${side}.embed_positions.weight`);
    return this.graph.op('Add', [x, this.graph.op('Gather', [table, positions])]);
  }

  convolution(x: string, name: string, stride: number): string {
    const inputs = [x, ...this.weightAndBias(name)];
    const convolved = this.graph.op('Conv', inputs, { pads: [1, 1], strides: [stride] });
    return this.graph.op('Gelu', [convolved]);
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
}
