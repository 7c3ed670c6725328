import { z } from 'zod';
import { readJson } from '../../models/read-json.ts';

const Config = z
  .object({
    d_model: z.int(),
    num_mel_bins: z.int(),
    encoder_layers: z.int(),
    decoder_layers: z.int(),
    encoder_attention_heads: z.int(),
  })
  .transform((config) => ({
    mels: config.num_mel_bins,
    encoderLayers: config.encoder_layers,
    decoderLayers: config.decoder_layers,
    heads: config.encoder_attention_heads,
    headSize: config.d_model / config.encoder_attention_heads,
  }));
export type WhisperShape = z.infer<typeof Config>;

const Ids = z.record(z.string(), z.int());

const Generation = z.object({
  decoder_start_token_id: z.int(),
  eos_token_id: z.int(),
  no_timestamps_token_id: z.int(),
  suppress_tokens: z.array(z.int()),
  // English-only checkpoints have neither.
  lang_to_id: Ids.optional(),
  task_to_id: Ids.optional(),
});

export interface Tokens {
  end: number;
  /** The token for 0 s. Each later one stands for 20 ms more. */
  firstTimestamp: number;
  /** Symbols that only occur in captions of sounds, such as brackets and musical notes. */
  suppressed: number[];
  /** A `hint` is text that seems to have been said before, which makes its words likelier. */
  prompt(language: string, hint?: string): number[];
  decode(tokens: readonly number[]): string;
}

export function readShape(folder: string): WhisperShape {
  return readJson(folder, 'config.json', Config);
}

export function readTokens(folder: string): Tokens {
  const generation = readJson(folder, 'generation_config.json', Generation);
  const pieces: string[] = [];
  for (const [piece, id] of Object.entries(readJson(folder, 'vocab.json', Ids))) pieces[id] = piece;
  return {
    end: generation.eos_token_id,
    firstTimestamp: generation.no_timestamps_token_id + 1,
    suppressed: generation.suppress_tokens,
    prompt: (language, hint) =>
      [
        ...(hint ? [generation.no_timestamps_token_id - 2, ...encode(` ${hint}`, pieces)] : []),
        generation.decoder_start_token_id,
        generation.lang_to_id && (generation.lang_to_id[`<|${language}|>`] ?? unknown(language)),
        generation.task_to_id?.transcribe,
      ].filter((token) => token !== undefined),
    decode: (tokens) => {
      const text = tokens.map((token) => pieces[token] ?? '').join('');
      return Buffer.from(Array.from(text, byteOf)).toString();
    },
  };
}

/** GPT-2's vocabulary writes these bytes as the characters from U+0100 on, and the rest as themselves. */
const UNPRINTABLE = Array.from({ length: 174 }, (_, byte) => byte).filter(
  (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
);

/** By the longest piece first, which for a name comes to much the same as the tokeniser's merges. */
function encode(text: string, pieces: string[]): number[] {
  const tokens: number[] = [];
  const chars = Array.from(Buffer.from(text), (byte) =>
    String.fromCharCode(UNPRINTABLE.includes(byte) ? 256 + UNPRINTABLE.indexOf(byte) : byte),
  );
  for (let rest = chars.join(''); rest !== '';) {
    const piece = pieces.reduce(
      (longest, one) => (one.length > longest.length && rest.startsWith(one) ? one : longest),
      '',
    );
    tokens.push(pieces.indexOf(piece));
    rest = rest.slice(Math.max(1, piece.length));
  }
  return tokens;
}

function byteOf(char: string): number {
  const code = char.charCodeAt(0);
  return UNPRINTABLE[code - 256] ?? code;
}

function unknown(language: string): never {
  throw new Error(
    `The recogniser doesn't know the language "${language}". Check "language" in config.yaml.`,
  );
}
