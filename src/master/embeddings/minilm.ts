import { join } from 'node:path';
import { Tensor, type InferenceSession } from 'onnxruntime-node';
import { z } from 'zod';
import { readJson } from '../models/read-json.ts';
import { readTokenizer, type Tokenizer } from '../models/tokenizer.ts';
import { floatsOf, openSession } from '../onnx/session.ts';

/** The model was trained on texts of this length. */
const MAX_TOKENS = 128;

/** Makes sentence embeddings with a BERT model. */
export class MiniLm {
  readonly #session: InferenceSession;
  readonly #tokenizer: Tokenizer;

  private constructor(session: InferenceSession, folder: string) {
    const config = readJson(folder, 'tokenizer_config.json', z.looseObject({}));
    this.#session = session;
    this.#tokenizer = readTokenizer(folder, config);
  }

  static async load(folder: string): Promise<MiniLm> {
    return new MiniLm(await openSession(join(folder, 'model.onnx'), 2), folder);
  }

  /** Returns the sum of the tokens' vectors, since only the direction matters. */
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
