import { closeSync, fsyncSync, openSync, renameSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { create, toBinary, type MessageInitShape } from '@bufbuild/protobuf';
import {
  AttributeProto_AttributeType as AttributeType,
  GraphProtoSchema,
  ModelProtoSchema,
  NodeProtoSchema,
  TensorProto_DataLocation as DataLocation,
  TensorProto_DataType as DataType,
  TensorProtoSchema,
  ValueInfoProtoSchema,
  type AttributeProtoSchema,
  type StringStringEntryProtoSchema,
  type ValueInfoProto,
} from 'onnx-buf';

type Data = Float32Array | Int8Array | BigInt64Array;
type Attributes = Record<string, number | number[]>;
/** A string names a size that is known only when the model runs. */
type Shape = (number | string)[];

const IR_VERSION = 9n;
const OPSET_VERSION = 20n;
const MICROSOFT_DOMAIN = 'com.microsoft';
const MICROSOFT_OPS = new Set(['MultiHeadAttention', 'DynamicQuantizeMatMul']);
const PAGE_BYTES = 4096;

/**
 * Writes an ONNX model. Weights go straight to a second file, so that the runtime can map them and
 * the writer never holds a whole model. Each method returns the name of the value that it adds.
 */
export class OnnxGraph {
  readonly #path: string;
  readonly #weightsFile: number;
  readonly #graph = create(GraphProtoSchema);
  #weightsLength = 0;
  #valueCount = 0;

  constructor(path: string) {
    this.#path = path;
    this.#graph.name = basename(path);
    this.#weightsFile = openSync(`${path}.data`, 'w');
  }

  input(name: string, type: DataType, shape: Shape): string {
    this.#graph.input.push(valueInfo(name, type, shape));
    return name;
  }

  output(name: string, value: string, shape: Shape): void {
    this.#addNode('Identity', [value], [name], {});
    this.#graph.output.push(valueInfo(name, DataType.FLOAT, shape));
  }

  constant(data: Data, shape: number[] = [data.length]): string {
    const name = this.#newName();
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const storage =
      bytes.length < PAGE_BYTES
        ? { rawData: bytes.slice() }
        : { dataLocation: DataLocation.EXTERNAL, externalData: this.#appendWeights(bytes) };
    this.#graph.initializer.push(
      create(TensorProtoSchema, {
        name,
        dims: shape.map(BigInt),
        dataType: typeOf(data),
        ...storage,
      }),
    );
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  op(type: string, inputs: string[], attributes: Attributes = {}): string {
    const output = this.#newName();
    this.#addNode(type, inputs, [output], attributes);
    return output;
  }

  /** A size of 0 keeps the one that the value has, and -1 takes what is left. */
  reshape(value: string, ...shape: number[]): string {
    return this.op('Reshape', [value, this.integers(...shape)]);
  }

  /** Takes a stretch of the last axis. */
  columns(value: string, first: number, count: number): string {
    const bounds = [first, first + count, -1].map((bound) => this.integers(bound));
    return this.op('Slice', [value, ...bounds]);
  }

  opWithThreeOutputs(
    type: string,
    inputs: string[],
    attributes: Attributes,
  ): [string, string, string] {
    const outputs: [string, string, string] = [this.#newName(), this.#newName(), this.#newName()];
    this.#addNode(type, inputs, outputs, attributes);
    return outputs;
  }

  /** The model gets its name only once it and its weights are whole. */
  finish(): void {
    fsyncSync(this.#weightsFile);
    closeSync(this.#weightsFile);
    const model = create(ModelProtoSchema, {
      irVersion: IR_VERSION,
      graph: this.#graph,
      opsetImport: [{ version: OPSET_VERSION }, { domain: MICROSOFT_DOMAIN, version: 1n }],
    });
    writeFileSync(`${this.#path}.new`, toBinary(ModelProtoSchema, model), { flush: true });
    renameSync(`${this.#path}.new`, this.#path);
  }

  #newName(): string {
    return `v${this.#valueCount++}`;
  }

  #addNode(opType: string, input: string[], output: string[], attributes: Attributes): void {
    this.#graph.node.push(
      create(NodeProtoSchema, {
        opType,
        input,
        output,
        attribute: Object.entries(attributes).map(([name, value]) => attribute(name, value)),
        domain: MICROSOFT_OPS.has(opType) ? MICROSOFT_DOMAIN : '',
      }),
    );
  }

  /** Each tensor starts on a page, because the runtime maps whole pages. */
  #appendWeights(bytes: Uint8Array): MessageInitShape<typeof StringStringEntryProtoSchema>[] {
    const offset = this.#weightsLength;
    const padding = new Uint8Array((PAGE_BYTES - (bytes.length % PAGE_BYTES)) % PAGE_BYTES);
    writeFileSync(this.#weightsFile, bytes);
    writeFileSync(this.#weightsFile, padding);
    this.#weightsLength += bytes.length + padding.length;
    return [
      { key: 'location', value: `${basename(this.#path)}.data` },
      { key: 'offset', value: String(offset) },
      { key: 'length', value: String(bytes.length) },
    ];
  }
}

/** Describes a tensor that a graph takes or gives. */
export function valueInfo(name: string, elemType: DataType, shape: Shape): ValueInfoProto {
  const dim = shape.map((size) => ({
    value:
      typeof size === 'number'
        ? { case: 'dimValue' as const, value: BigInt(size) }
        : { case: 'dimParam' as const, value: size },
  }));
  return create(ValueInfoProtoSchema, {
    name,
    type: { value: { case: 'tensorType', value: { elemType, shape: { dim } } } },
  });
}

function attribute(
  name: string,
  value: number | number[],
): MessageInitShape<typeof AttributeProtoSchema> {
  return typeof value === 'number'
    ? { name, type: AttributeType.INT, i: BigInt(value) }
    : { name, type: AttributeType.INTS, ints: value.map(BigInt) };
}

function typeOf(data: Data): DataType {
  if (data instanceof Float32Array) return DataType.FLOAT;
  return data instanceof Int8Array ? DataType.INT8 : DataType.INT64;
}
