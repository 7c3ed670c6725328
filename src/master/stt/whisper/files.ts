import { z } from 'zod';
import { readJson } from '../../models/read-json.ts';
import { readTokenizer } from '../../models/tokenizer.ts';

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
  /** This token stands for 0 s, and each later one for 20 ms more. */
  firstTimestamp: number;
  /** These symbols, such as brackets and musical notes, occur only in captions of sounds. */
  suppressed: number[];
  /** A `hint` is text that seems to have been said before, which makes its words likelier. */
  prompt(language: string, hint?: string): number[];
  /** Gives the token of each language, by its code. An English-only model has none. */
  languages: ReadonlyMap<string, number>;
  start: number;
  decode(tokens: readonly number[]): string;
}

export function readShape(folder: string): WhisperShape {
  return readJson(folder, 'config.json', Config);
}

export function readTokens(folder: string): Tokens {
  const generation = readJson(folder, 'generation_config.json', Generation);
  // The clean-up would take the space from before a piece such as "'s", and pieces are decoded one by one.
  const tokenizer = readTokenizer(folder, { clean_up_tokenization_spaces: false });
  const startOfPrevious = generation.no_timestamps_token_id - 2;
  const encode = (text: string): number[] =>
    tokenizer.encode(text, { add_special_tokens: false }).ids;
  return {
    end: generation.eos_token_id,
    firstTimestamp: generation.no_timestamps_token_id + 1,
    suppressed: generation.suppress_tokens,
    prompt: (language, hint) =>
      [
        ...(hint ? [startOfPrevious, ...encode(` ${hint}`)] : []),
        generation.decoder_start_token_id,
        generation.lang_to_id &&
          (generation.lang_to_id[`<|${language}|>`] ?? unknownLanguage(language)),
        generation.task_to_id?.transcribe,
      ].filter((token) => token !== undefined),
    languages: new Map(
      Object.entries(generation.lang_to_id ?? {}).map(([tag, token]) => [tag.slice(2, -2), token]),
    ),
    start: generation.decoder_start_token_id,
    decode: (tokens) => (tokens.length === 0 ? '' : tokenizer.decode(tokens)),
  };
}

function unknownLanguage(language: string): never {
  throw new Error(
    `The recogniser doesn't know the language "${language}". Choose another in Settings, under Voice, or as "language" in config.yaml.`,
  );
}
