import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { TensorProto_DataType as DataType } from 'onnx-buf';
import { Safetensors } from '../../models/safetensors.ts';
import { OnnxGraph } from '../../onnx/graph.ts';
import { Layers } from '../../onnx/layers.ts';
import { conformerLayer, soundToFrames } from './conformer.ts';
import { readShape, type ParakeetShape } from './files.ts';

/**
 * Turns a Parakeet TDT checkpoint in Hugging Face's layout into 8-bit ONNX graphs, in the same folder. It holds one
 * tensor at a time, and keeps the graphs that an interrupted conversion has finished.
 */
export function convertParakeet(folder: string): void {
  const shape = readShape(folder);
  const weights = new Safetensors(join(folder, 'model.safetensors'));
  const write = (name: string, build: (layers: Layers) => void): void => {
    if (existsSync(join(folder, name))) return;
    const graph = new OnnxGraph(join(folder, name));
    build(new Layers(graph, weights));
    graph.finish();
  };
  try {
    write('front.onnx', (layers) => {
      addFront(layers, shape);
    });
    for (const [index, { file }] of shape.encoderParts.entries())
      write(file, (layers) => {
        addEncoderPart(layers, shape, index);
      });
    write('predictor.onnx', (layers) => {
      addPredictor(layers, shape);
    });
    write('joint.onnx', (layers) => {
      addJoint(layers, shape);
    });
  } finally {
    weights.close();
  }
}

function addFront(layers: Layers, shape: ParakeetShape): void {
  const { graph } = layers;
  const samples = graph.input('samples', DataType.FLOAT, [1, 1, 'samples']);
  const first = graph.input('first', DataType.INT64, [1]);
  graph.output('output', soundToFrames(layers, samples, first, shape), [1, 'frames', shape.width]);
}

/** Each part takes the frames that the one before it gave. */
function addEncoderPart(layers: Layers, shape: ParakeetShape, index: number): void {
  const { graph } = layers;
  const positions = {
    distances: graph.input('distances', DataType.INT32, ['distances']),
    pairs: graph.input('pairs', DataType.INT32, [1, 'frames', 'all']),
  };
  let x = graph.input('input', DataType.FLOAT, [1, 'frames', shape.width]);
  for (const layer of shape.encoderParts[index]?.layers ?? [])
    x = conformerLayer(layers, x, `encoder.layers.${layer}`, positions, shape);
  if (index === shape.encoderParts.length - 1) x = layers.linear(x, 'encoder_projector');
  graph.output('output', x, [1, 'frames', 'width']);
}

/** The predictor is an LSTM that reads one token, and sums up the text so far. */
function addPredictor(layers: Layers, { decoderLayers, decoderWidth }: ParakeetShape): void {
  const { graph } = layers;
  const row = [1, decoderWidth];
  let x = layers.embedding(graph.input('token', DataType.INT32, [1]), 'decoder.embedding');
  for (let layer = 0; layer < decoderLayers; layer++) {
    const hidden = graph.input(`past.hidden.${layer}`, DataType.FLOAT, row);
    const cell = graph.input(`past.cell.${layer}`, DataType.FLOAT, row);
    const product = (of: string, kind: string): string =>
      layers.product(
        of,
        `decoder.lstm.weight_${kind}_l${layer}`,
        `decoder.lstm.bias_${kind}_l${layer}`,
      );
    const gates = graph.op('Add', [product(x, 'ih'), product(hidden, 'hh')]);
    // PyTorch's order is the input gate, the forget gate, the new value and the output gate.
    const gate = (at: number, activation = 'Sigmoid'): string =>
      graph.op(activation, [graph.columns(gates, at * decoderWidth, decoderWidth)]);
    const nextCell = graph.op('Add', [
      graph.op('Mul', [gate(1), cell]),
      graph.op('Mul', [gate(0), gate(2, 'Tanh')]),
    ]);
    x = graph.op('Mul', [gate(3), graph.op('Tanh', [nextCell])]);
    graph.output(`next.hidden.${layer}`, x, row);
    graph.output(`next.cell.${layer}`, nextCell, row);
  }
  graph.output('text', layers.linear(x, 'decoder.decoder_projector'), row);
}

/** The joint scores the next token and its duration, from one frame and the text so far. */
function addJoint(layers: Layers, { decoderWidth }: ParakeetShape): void {
  const { graph } = layers;
  const inputs = ['frame', 'text'].map((name) =>
    graph.input(name, DataType.FLOAT, [1, decoderWidth]),
  );
  const joined = graph.op('Relu', [graph.op('Add', inputs)]);
  graph.output('scores', layers.linear(joined, 'joint.head'), [1, 'scores']);
}
