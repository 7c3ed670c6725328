import { join } from 'node:path';
import { Tokenizer } from '@huggingface/tokenizers';
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { z } from 'zod';
import { readJson } from '../models/read-json.ts';
import { floatsOf, openSession } from '../onnx/session.ts';

/** The length that the model was trained on. */
const MAX_TOKENS = 128;

/** The library's own types don't resolve under Node's rules. */
interface Encoder {
  encode(text: string): { ids: number[] };
}
const Encoder = Tokenizer as unknown as new (model: object, config: object) => Encoder;

/** Sentence embeddings from a BERT model. */
export class MiniLm {
  readonly #session: InferenceSession;
  readonly #tokenizer: Encoder;

  private constructor(session: InferenceSession, folder: string) {
    const json = (name: string): object => readJson(folder, name, z.looseObject({}));
    this.#session = session;
    this.#tokenizer = new Encoder(json('tokenizer.json'), json('tokenizer_config.json'));
  }

  static async load(folder: string): Promise<MiniLm> {
    return new MiniLm(await openSession(join(folder, 'model.onnx'), 2), folder);
  }

  /** The sum of the tokens' vectors. Only its direction matters. */
  async embed(text: string): Promise<Float32Array> {
    const ids = this.#tokenizer.encode(text.slice(0, MAX_TOKENS * 10)).ids.slice(0, MAX_TOKENS);
    const row = (value: (id: number) => number): Tensor =>
      new Tensor(
        BigInt64Array.from(ids, (id) => BigInt(value(id))),
        [1, ids.length],
      );
    const outputs = await this.#session.run({
      input_ids: row((id) => id),
      attention_mask: row(() => 1),
      token_type_ids: row(() => 0),
    });
    const states = floatsOf(outputs.last_hidden_state);
    const sum = new Float32Array(states.length / ids.length);
    for (let at = 0; at < states.length; at++)
      sum[at % sum.length] = (sum[at % sum.length] ?? 0) + (states[at] ?? 0);
    return sum;
  }
}
