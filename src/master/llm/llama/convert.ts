import { join } from 'node:path';
import { z } from 'zod';
import { readJson } from '../../models/read-json.ts';
import { Safetensors } from '../../models/safetensors.ts';
import { writeGguf, type TensorSource, type TensorType, type Value } from './gguf.ts';

const Config = z.object({
  hidden_size: z.int(),
  intermediate_size: z.int(),
  num_hidden_layers: z.int(),
  num_attention_heads: z.int(),
  num_key_value_heads: z.int(),
  max_position_embeddings: z.int(),
  rms_norm_eps: z.number(),
  rope_theta: z.number(),
  bos_token_id: z.int(),
  eos_token_id: z.int(),
});
type Config = z.infer<typeof Config>;

const Tokenizer = z.object({
  added_tokens: z.array(z.object({ id: z.int() })),
  model: z.object({ vocab: z.record(z.string(), z.int()), merges: z.array(z.string()) }),
});

/** Maps llama.cpp's name for each of a layer's tensors to the checkpoint's. */
const LAYER = {
  attn_norm: 'input_layernorm',
  attn_q: 'self_attn.q_proj',
  attn_k: 'self_attn.k_proj',
  attn_v: 'self_attn.v_proj',
  attn_output: 'self_attn.o_proj',
  ffn_norm: 'post_attention_layernorm',
  ffn_gate: 'mlp.gate_proj',
  ffn_up: 'mlp.up_proj',
  ffn_down: 'mlp.down_proj',
};
const TOKEN_TYPE = { normal: 1, control: 3 };

/** Turns a SmolLM2 checkpoint in Hugging Face's layout into `model.gguf`, in the same folder. */
export function convertToGguf(folder: string, type: TensorType): void {
  const config = readJson(folder, 'config.json', Config);
  const weights = new Safetensors(join(folder, 'model.safetensors'));
  const headSize = config.hidden_size / config.num_attention_heads;
  const tensor = (name: string, from: string, wanted = type): TensorSource => {
    const shape = weights.shapeOf(`model.${from}.weight`);
    const read = (): Float32Array => {
      const { data } = weights.get(`model.${from}.weight`);
      return /attn_[qk]$/.test(name) ? interleave(data, config.hidden_size, headSize) : data;
    };
    return { name: `${name}.weight`, shape, type: shape.length === 1 ? 'f32' : wanted, read };
  };
  const layers = Array.from({ length: config.num_hidden_layers }, (_, index) =>
    Object.entries(LAYER).map(([name, from]) =>
      tensor(`blk.${index}.${name}`, `layers.${index}.${from}`),
    ),
  );
  try {
    // The embeddings also give the output's scores, where rounding hurts most.
    const tensors = [
      tensor('token_embd', 'embed_tokens', 'q8'),
      tensor('output_norm', 'norm'),
      ...layers.flat(),
    ];
    writeGguf(join(folder, 'model.gguf'), metadataOf(folder, config), tensors);
  } finally {
    weights.close();
  }
}

function metadataOf(folder: string, config: Config): Record<string, Value> {
  const { added_tokens: added, model } = readJson(folder, 'tokenizer.json', Tokenizer);
  const { chat_template: template } = readJson(
    folder,
    'tokenizer_config.json',
    z.object({ chat_template: z.string() }),
  );
  const tokens: string[] = [];
  for (const [piece, id] of Object.entries(model.vocab)) tokens[id] = piece;
  const types = new Int32Array(tokens.length).fill(TOKEN_TYPE.normal);
  for (const { id } of added) types[id] = TOKEN_TYPE.control;
  return {
    'general.architecture': 'llama',
    'llama.block_count': { u32: config.num_hidden_layers },
    'llama.context_length': { u32: config.max_position_embeddings },
    'llama.embedding_length': { u32: config.hidden_size },
    'llama.feed_forward_length': { u32: config.intermediate_size },
    'llama.attention.head_count': { u32: config.num_attention_heads },
    'llama.attention.head_count_kv': { u32: config.num_key_value_heads },
    'llama.attention.layer_norm_rms_epsilon': { f32: config.rms_norm_eps },
    'llama.rope.freq_base': { f32: config.rope_theta },
    'tokenizer.ggml.model': 'gpt2',
    'tokenizer.ggml.pre': 'smollm',
    'tokenizer.ggml.tokens': tokens,
    'tokenizer.ggml.token_type': types,
    'tokenizer.ggml.merges': model.merges,
    'tokenizer.ggml.bos_token_id': { u32: config.bos_token_id },
    'tokenizer.ggml.eos_token_id': { u32: config.eos_token_id },
    'tokenizer.ggml.add_bos_token': false,
    'tokenizer.chat_template': template,
  };
}

/** The checkpoint rotates each row of a head with the one half a head away. llama.cpp rotates neighbours. */
function interleave(weights: Float32Array, width: number, headSize: number): Float32Array {
  const result = new Float32Array(weights.length);
  for (let row = 0; row < weights.length / width; row++) {
    const inHead = row % headSize;
    const from = row - inHead + (inHead >> 1) + (inHead % 2) * (headSize / 2);
    result.set(weights.subarray(from * width, (from + 1) * width), row * width);
  }
  return result;
}
