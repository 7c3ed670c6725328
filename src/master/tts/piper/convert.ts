import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, fromBinary, toBinary } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  AttributeProtoSchema,
  GraphProtoSchema,
  ModelProtoSchema,
  TensorProto_DataType as DataType,
  type GraphProto,
  type ModelProto,
  type ValueInfoProto,
} from 'onnx-buf';
import { InferenceSession } from 'onnxruntime-node';
import { valueInfo } from '../../onnx/graph.ts';

const FIRST_VOCODER_NODE = '/dec/conv_pre/Conv';

/**
 * Cuts a Piper voice in two. The first half plans a whole sentence. The vocoder, which takes most of the
 * time, can then make its sound a piece at a time, so that the first piece plays while the rest is made.
 */
export async function convertPiper(folder: string): Promise<void> {
  const source = join(folder, 'voice.onnx');
  const model = fromBinary(ModelProtoSchema, readFileSync(source));
  const { graph } = model;
  const planName = graph?.node.find(({ name }) => name === FIRST_VOCODER_NODE)?.input[0];
  if (!graph || planName === undefined)
    throw new Error(`${source} is not a Piper voice of the usual kind.`);
  seedNoise(graph);
  const plan = valueInfo(planName, DataType.FLOAT, [1, 'channels', 'frames']);
  await saveOptimised({ ...model, graph: subgraph(graph, [plan]) }, folder, 'planner.onnx');
  await saveOptimised(
    { ...model, graph: subgraph(graph, graph.output, [plan]) },
    folder,
    'vocoder.onnx',
  );
}

/** With its noise seeded, a voice says the same things the same way from one start to the next. */
function seedNoise(graph: GraphProto): void {
  for (const node of graph.node.filter(({ opType }) => opType.startsWith('Random')))
    node.attribute.push(
      create(AttributeProtoSchema, { name: 'seed', type: AttributeType.FLOAT, f: 1 }),
    );
}

/** Keeps only what is needed to compute `outputs`, when the values in `given` become inputs. */
function subgraph(
  graph: GraphProto,
  outputs: ValueInfoProto[],
  given: ValueInfoProto[] = [],
): GraphProto {
  const needed = new Set(outputs.map(({ name }) => name));
  const mustCompute = (value: string): boolean =>
    needed.has(value) && !given.some(({ name }) => name === value);
  // Nodes are stored in the order that they run, so one backward pass finds them all.
  const kept = graph.node.toReversed().filter(({ input, output }) => {
    if (!output.some(mustCompute)) return false;
    for (const value of input) needed.add(value);
    return true;
  });
  return create(GraphProtoSchema, {
    node: kept.reverse(),
    initializer: graph.initializer.filter(({ name }) => needed.has(name)),
    input: [...graph.input.filter(({ name }) => needed.has(name)), ...given],
    output: outputs,
  });
}

/** Saved as the runtime has folded it, with its weights beside it, a model loads in a fraction of the time and memory. */
async function saveOptimised(model: ModelProto, folder: string, name: string): Promise<void> {
  const session = await InferenceSession.create(toBinary(ModelProtoSchema, model), {
    logSeverityLevel: 3,
    graphOptimizationLevel: 'basic',
    optimizedModelFilePath: join(folder, name),
    extra: { session: { optimized_model_external_initializers_file_name: `${name}.data` } },
  });
  await session.release();
}
