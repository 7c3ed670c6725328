// These functions add the blocks of Parakeet's encoder, a FastConformer, to a graph. Frames are [1, frames, width].
import { TensorProto_DataType as DataType } from 'onnx-buf';
import type { Weights } from '../../models/safetensors.ts';
import type { Layers } from '../../onnx/layers.ts';
import { melEnergy } from '../spectrogram.ts';
import { MAX_FRAMES, type ParakeetShape } from './files.ts';

const PRE_EMPHASIS = 0.97;
const SPECTRA_PER_FRAME = 8;
const BATCH_NORM_EPSILON = 1e-5;

/** Names the inputs that say how far each frame is from each other one. `positionsOf` in encoder.ts fills them. */
interface Positions {
  distances: string;
  pairs: string;
}

/** Gives the frames from number `first` on. All the sound counts towards the level of each band. */
export function soundToFrames(
  layers: Layers,
  samples: string,
  first: string,
  { mels }: ParakeetShape,
): string {
  const { graph } = layers;
  const emphasis = graph.constant(Float32Array.of(-PRE_EMPHASIS, 1), [1, 1, 2]);
  const emphasised = graph.op('Conv', [samples, emphasis], { pads: [1, 0] });
  const energy = melEnergy(graph, emphasised, { mels, transformLength: 512, window: 'symmetric' });
  const bands = graph.op('InstanceNormalization', [
    graph.op('Log', [graph.op('Add', [energy, graph.scalar(2 ** -24)])]),
    graph.constant(new Float32Array(mels).fill(1)),
    graph.constant(new Float32Array(mels)),
  ]);
  const name = (index: number): string => `encoder.subsampling.layers.${index}`;
  const halve = (x: string, index: number, group: number): string =>
    graph.op('Conv', [x, ...layers.weightAndBias(name(index))], {
      strides: [2, 2],
      pads: [1, 1, 1, 1],
      group,
    });
  const [channels = 1] = layers.read(`${name(0)}.bias`).shape;
  const start = graph.op('Mul', [first, graph.integers(SPECTRA_PER_FRAME)]);
  const wanted = graph.op('Slice', [bands, start, graph.integers(2 ** 31), graph.integers(2)]);
  const byTime = graph.op('Transpose', [wanted], { perm: [0, 2, 1] });
  let x = graph.op('Relu', [halve(graph.reshape(byTime, 1, 1, -1, mels), 0, 1)]);
  for (const index of [2, 5]) {
    const mixed = graph.op('Conv', [
      halve(x, index, channels),
      ...layers.weightAndBias(name(index + 1)),
    ]);
    x = graph.op('Relu', [mixed]);
  }
  const frames = graph.op('Transpose', [x], { perm: [0, 2, 1, 3] });
  return layers.linear(graph.reshape(frames, 1, 0, -1), 'encoder.subsampling.linear');
}

export function conformerLayer(
  layers: Layers,
  input: string,
  layer: string,
  positions: Positions,
  shape: ParakeetShape,
): string {
  const { graph } = layers;
  let x = input;
  const add = (norm: string, block: (normed: string) => string): void => {
    x = graph.op('Add', [x, block(layers.norm(x, `${layer}.norm_${norm}`))]);
  };
  add('feed_forward1', (normed) => halfFeedForward(layers, normed, `${layer}.feed_forward1`));
  add('self_att', (normed) => attention(layers, normed, `${layer}.self_attn`, positions, shape));
  add('conv', (normed) => convolution(layers, normed, `${layer}.conv`, shape));
  add('feed_forward2', (normed) => halfFeedForward(layers, normed, `${layer}.feed_forward2`));
  return layers.norm(x, `${layer}.norm_out`);
}

/** Gives the values out, and puts those of earlier frames in front of them, so that a pass can go on from the last. */
function withPast({ graph }: Layers, values: string, name: string, width: number): string {
  graph.output(`new.${name}`, values, [1, 'frames', width]);
  const past = graph.input(`past.${name}`, DataType.FLOAT, [1, `past.${name}`, width]);
  return graph.op('Concat', [past, values], { axis: 1 });
}

function swish({ graph }: Layers, x: string): string {
  return graph.op('Mul', [x, graph.op('Sigmoid', [x])]);
}

function halfFeedForward(layers: Layers, x: string, name: string): string {
  const { graph } = layers;
  const widened = swish(layers, layers.linear(x, `${name}.linear1`));
  return graph.op('Mul', [layers.linear(widened, `${name}.linear2`), graph.scalar(0.5)]);
}

/** Each pair of frames scores by what they hold and, as a bias, by how far apart they are. */
function attention(
  layers: Layers,
  x: string,
  name: string,
  { distances, pairs }: Positions,
  { heads, width }: ParakeetShape,
): string {
  const { graph } = layers;
  const query = layers.linear(x, `${name}.q_proj`);
  const queryWith = (bias: string): string =>
    graph.op('Add', [query, graph.constant(layers.read(`${name}.${bias}`).data)]);
  const byHead = (value: string, perm: number[]): string =>
    graph.op('Transpose', [graph.reshape(value, -1, heads, width / heads)], { perm });
  const table = distanceKeys(layers.read(`${name}.relative_k_proj.weight`), width, heads);
  const keys = graph.op('Gather', [graph.constant(table, [2 * MAX_FRAMES - 1, width]), distances]);
  const byDistance = graph.op('MatMul', [
    byHead(queryWith('bias_v'), [1, 0, 2]),
    byHead(keys, [1, 2, 0]),
  ]);
  const byPair = graph.op('Gather', [graph.reshape(byDistance, heads, -1), pairs], { axis: 1 });
  const attended = graph.op(
    'MultiHeadAttention',
    [
      queryWith('bias_u'),
      withPast(layers, layers.linear(x, `${name}.k_proj`), `${name}.keys`, width),
      withPast(layers, layers.linear(x, `${name}.v_proj`), `${name}.values`, width),
      '',
      '',
      graph.reshape(byPair, 1, heads, 0, 0),
    ],
    { num_heads: heads },
  );
  return layers.linear(attended, `${name}.o_proj`);
}

/**
 * Gives the scaled key of each distance, from 1 - MAX_FRAMES upwards. They don't depend on the sound, and working them
 * out in each pass would take a twelfth of its time.
 */
function distanceKeys({ data }: Weights, width: number, heads: number): Float32Array {
  const keys = new Float32Array((2 * MAX_FRAMES - 1) * width);
  const scale = Math.sqrt(heads / width);
  for (let distance = 0; distance < MAX_FRAMES; distance++) {
    const waves = Float32Array.from({ length: width }, (_, at) =>
      (at % 2 === 0 ? Math.sin : Math.cos)(distance / 10_000 ** ((at - (at % 2)) / width)),
    );
    for (let row = 0; row < width; row++) {
      let sines = 0;
      let cosines = 0;
      for (let at = 0, from = row * width; at < width; at += 2) {
        sines += (data[from + at] ?? 0) * (waves[at] ?? 0);
        cosines += (data[from + at + 1] ?? 0) * (waves[at + 1] ?? 0);
      }
      keys[(MAX_FRAMES - 1 + distance) * width + row] = scale * (cosines + sines);
      keys[(MAX_FRAMES - 1 - distance) * width + row] = scale * (cosines - sines);
    }
  }
  return keys;
}

function convolution(
  layers: Layers,
  x: string,
  name: string,
  { width, reach }: ParakeetShape,
): string {
  const { graph } = layers;
  const doubled = layers.linear(x, `${name}.pointwise_conv1`);
  const gate = graph.op('Sigmoid', [graph.columns(doubled, width, width)]);
  const gated = withPast(
    layers,
    graph.op('Mul', [graph.columns(doubled, 0, width), gate]),
    name,
    width,
  );
  // The runtime has a quick depthwise convolution only for images, so the frames become one that is a pixel high.
  const image = graph.op('Transpose', [graph.reshape(gated, 1, 1, -1, width)], {
    perm: [0, 3, 1, 2],
  });
  const { kernel, bias } = withBatchNorm(layers, name);
  const convolved = graph.op(
    'Conv',
    [image, graph.constant(kernel, [width, 1, 1, 2 * reach + 1]), graph.constant(bias)],
    { group: width, pads: [0, 0, 0, reach] },
  );
  const frames = graph.op('Transpose', [convolved], { perm: [0, 2, 3, 1] });
  return layers.linear(
    swish(layers, graph.reshape(frames, 1, -1, width)),
    `${name}.pointwise_conv2`,
  );
}

/** Folds the batch normalisation that follows the depthwise convolution into its weights. */
function withBatchNorm(layers: Layers, name: string): { kernel: Float32Array; bias: Float32Array } {
  const norm = (part: string): Float32Array => layers.read(`${name}.norm.${part}`).data;
  const [mean, variance] = [norm('running_mean'), norm('running_var')];
  const gain = norm('weight').map(
    (weight, at) => weight / Math.sqrt((variance[at] ?? 1) + BATCH_NORM_EPSILON),
  );
  const { data } = layers.read(`${name}.depthwise_conv.weight`);
  const length = data.length / gain.length;
  return {
    kernel: data.map((weight, at) => weight * (gain[Math.floor(at / length)] ?? 1)),
    bias: norm('bias').map((bias, at) => bias - (mean[at] ?? 0) * (gain[at] ?? 1)),
  };
}
