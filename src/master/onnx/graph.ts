import { closeSync, openSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { BinaryWriter, WireType } from '@bufbuild/protobuf/wire';

/** TensorProto.DataType in onnx.proto. */
export const DataType = { float: 1, int8: 3, int32: 6, int64: 7 } as const;
type DataType = (typeof DataType)[keyof typeof DataType];

type Data = Float32Array | Int8Array | BigInt64Array;
type Attribute = number | number[];
type Shape = (number | string)[];
type Field = [number: number, value: number | string | Uint8Array];

const MICROSOFT_DOMAIN = 'com.microsoft';
const MICROSOFT_OPS = new Set(['MultiHeadAttention', 'DynamicQuantizeMatMul']);
const PAGE = 4096;

/**
 * Writes an ONNX model. Weights go straight to a second file, so that the runtime can map them and
 * the writer never holds a whole model. Field numbers are those of onnx.proto.
 */
export class OnnxGraph {
  readonly #path: string;
  readonly #weights: number;
  readonly #fields: Field[] = [];
  #offset = 0;
  #names = 0;

  constructor(path: string) {
    this.#path = path;
    this.#weights = openSync(`${path}.data`, 'w');
  }

  input(name: string, type: DataType, shape: Shape): string {
    this.#fields.push([11, valueInfo(name, type, shape)]);
    return name;
  }

  output(name: string, value: string, shape: Shape): void {
    this.#node('Identity', [value], [name], {});
    this.#fields.push([12, valueInfo(name, DataType.float, shape)]);
  }

  constant(data: Data, shape: number[] = [data.length]): string {
    const name = this.#name();
    const bytes = new Uint8Array(data.buffer, data.byteOffset, data.byteLength);
    const storage: Field[] = bytes.length < PAGE ? [[9, bytes]] : this.#external(bytes);
    const dims = shape.map((size): Field => [1, size]);
    this.#fields.push([5, message(...dims, [2, typeOf(data)], [8, name], ...storage)]);
    return name;
  }

  integers(...values: number[]): string {
    return this.constant(BigInt64Array.from(values, BigInt));
  }

  scalar(value: number): string {
    return this.constant(Float32Array.of(value), []);
  }

  op(type: string, inputs: string[], attributes: Record<string, Attribute> = {}): string {
    const output = this.#name();
    this.#node(type, inputs, [output], attributes);
    return output;
  }

  /** An operator with three results. */
  op3(
    type: string,
    inputs: string[],
    attributes: Record<string, Attribute>,
  ): [string, string, string] {
    const outputs: [string, string, string] = [this.#name(), this.#name(), this.#name()];
    this.#node(type, inputs, outputs, attributes);
    return outputs;
  }

  finish(): void {
    closeSync(this.#weights);
    const graph = message([2, basename(this.#path)], ...this.#fields);
    const opsets: Field[] = [
      [8, message([2, 20])],
      [8, message([1, MICROSOFT_DOMAIN], [2, 1])],
    ];
    writeFileSync(this.#path, message([1, 9], [7, graph], ...opsets));
  }

  #name(): string {
    return `v${this.#names++}`;
  }

  #node(type: string, inputs: string[], outputs: string[], attrs: Record<string, Attribute>): void {
    const node = message(
      ...inputs.map((name): Field => [1, name]),
      ...outputs.map((name): Field => [2, name]),
      [4, type],
      ...Object.entries(attrs).map(([name, value]): Field => [5, attribute(name, value)]),
      [7, MICROSOFT_OPS.has(type) ? MICROSOFT_DOMAIN : ''],
    );
    this.#fields.push([1, node]);
  }

  #external(bytes: Uint8Array): Field[] {
    const place = {
      location: `${basename(this.#path)}.data`,
      offset: this.#offset,
      length: bytes.length,
    };
    const padding = new Uint8Array((PAGE - (bytes.length % PAGE)) % PAGE);
    writeFileSync(this.#weights, bytes);
    writeFileSync(this.#weights, padding);
    this.#offset += bytes.length + padding.length;
    const entries = Object.entries(place).map(([key, value]): Field => [
      13,
      message([1, key], [2, String(value)]),
    ]);
    return [...entries, [14, 1]];
  }
}

export function message(...fields: Field[]): Uint8Array {
  const writer = new BinaryWriter();
  for (const [number, value] of fields) {
    if (typeof value === 'number') writer.tag(number, WireType.Varint).int64(value);
    else if (typeof value === 'string') writer.tag(number, WireType.LengthDelimited).string(value);
    else writer.tag(number, WireType.LengthDelimited).bytes(value);
  }
  return writer.finish();
}

function attribute(name: string, value: Attribute): Uint8Array {
  if (typeof value === 'number') return message([1, name], [3, value], [20, 2]);
  return message([1, name], ...value.map((n): Field => [8, n]), [20, 7]);
}

export function valueInfo(name: string, type: DataType, shape: Shape): Uint8Array {
  const dims = shape.map((size): Field => [1, message([typeof size === 'number' ? 1 : 2, size])]);
  return message([1, name], [2, message([1, message([1, type], [2, message(...dims)])])]);
}

function typeOf(data: Data): DataType {
  if (data instanceof Float32Array) return DataType.float;
  return data instanceof Int8Array ? DataType.int8 : DataType.int64;
}
