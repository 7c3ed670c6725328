import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { BinaryReader, BinaryWriter, WireType } from '@bufbuild/protobuf/wire';
import { InferenceSession } from 'onnxruntime-node';
import { DataType, message, valueInfo } from '../../onnx/graph.ts';

// Field numbers of onnx.proto.
const MODEL = { graph: 7 };
const GRAPH = { node: 1, initializer: 5, input: 11, output: 12 };
const NODE = { input: 1, output: 2, name: 3, type: 4, attribute: 5 };
const TENSOR = { name: 8 };

interface Field {
  number: number;
  /** With its tag. */
  whole: Uint8Array;
  value: Uint8Array;
}

/**
 * Cuts a Piper voice in two. The first half plans a whole sentence. The vocoder, which takes most of the
 * time, can then make its sound a piece at a time, so that the first piece plays while the rest is made.
 */
export async function convertPiper(folder: string): Promise<void> {
  const source = join(folder, 'voice.onnx');
  const model = fieldsOf(readFileSync(source));
  const graph = fieldsOf(only(model, MODEL.graph)[0]?.value ?? new Uint8Array());
  const nodes = only(graph, GRAPH.node).map(({ value }) => ({ value, fields: fieldsOf(value) }));
  const start = nodes.find(({ fields }) => texts(fields, NODE.name)[0] === '/dec/conv_pre/Conv');
  const [plan] = texts(start?.fields ?? [], NODE.input);
  if (plan === undefined) throw new Error(`${source} is not a Piper voice of the usual kind.`);
  const planInfo = valueInfo(plan, DataType.float, [1, 'channels', 'frames']);

  const half = async (
    name: string,
    result: string,
    given: string | undefined,
    ends: Uint8Array[],
  ): Promise<void> => {
    const needed = new Set([result]);
    // Nodes are stored in the order that they run.
    const kept = nodes.toReversed().filter(({ fields }) => {
      if (!texts(fields, NODE.output).some((output) => output !== given && needed.has(output)))
        return false;
      for (const input of texts(fields, NODE.input)) needed.add(input);
      return true;
    });
    const used = (number: number, nameField: number): Uint8Array[] =>
      only(graph, number)
        .filter(({ value }) => needed.has(texts(fieldsOf(value), nameField)[0] ?? ''))
        .map(({ whole }) => whole);
    const body = Buffer.concat([
      ...kept.reverse().map(({ value, fields }) => message([GRAPH.node, seeded(value, fields)])),
      ...used(GRAPH.initializer, TENSOR.name),
      ...used(GRAPH.input, 1),
      ...ends,
    ]);
    const rest = model.filter(({ number }) => number !== MODEL.graph).map(({ whole }) => whole);
    // Saved as the runtime has folded it, with its weights beside it, it loads in a fraction of the time and memory.
    const session = await InferenceSession.create(
      Buffer.concat([...rest, message([MODEL.graph, body])]),
      {
        logSeverityLevel: 3,
        graphOptimizationLevel: 'basic',
        optimizedModelFilePath: join(folder, name),
        extra: { session: { optimized_model_external_initializers_file_name: `${name}.data` } },
      },
    );
    await session.release();
  };
  await half('planner.onnx', plan, undefined, [message([GRAPH.output, planInfo])]);
  await half('vocoder.onnx', 'output', plan, [
    message([GRAPH.input, planInfo]),
    ...only(graph, GRAPH.output).map(({ whole }) => whole),
  ]);
  rmSync(source);
}

/** With its noise seeded, a voice says the same things the same way from one start to the next. */
function seeded(node: Uint8Array, fields: Field[]): Uint8Array {
  if (!texts(fields, NODE.type)[0]?.startsWith('Random')) return node;
  const value = new BinaryWriter().tag(2, WireType.Bit32).float(1).finish();
  return Buffer.concat([
    node,
    message([NODE.attribute, Buffer.concat([message([1, 'seed'], [20, 1]), value])]),
  ]);
}

function fieldsOf(bytes: Uint8Array): Field[] {
  const fields: Field[] = [];
  for (const reader = new BinaryReader(bytes); reader.pos < reader.len;) {
    const start = reader.pos;
    const [number, type] = reader.tag();
    const value = type === WireType.LengthDelimited ? reader.bytes() : reader.skip(type);
    fields.push({ number, value, whole: bytes.subarray(start, reader.pos) });
  }
  return fields;
}

const only = (fields: Field[], wanted: number): Field[] =>
  fields.filter(({ number }) => number === wanted);
const texts = (fields: Field[], number: number): string[] =>
  only(fields, number).map(({ value }) => Buffer.from(value).toString());
