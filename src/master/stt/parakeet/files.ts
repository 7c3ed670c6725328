import { z } from 'zod';
import { readJson } from '../../models/read-json.ts';

/** The encoder gives a frame for every 80 ms of sound. */
export const SAMPLES_PER_FRAME = 1280;
/** This is a little more than the 28 s that a recogniser is given at once. */
export const MAX_FRAMES = 360;
/** The encoder is stored in parts, so that both a conversion and a pass can stop between them. */
const LAYERS_PER_PART = 3;

const Config = z
  .object({
    blank_token_id: z.int(),
    decoder_hidden_size: z.int(),
    num_decoder_layers: z.int(),
    encoder_config: z.object({
      conv_kernel_size: z.int(),
      hidden_size: z.int(),
      num_attention_heads: z.int(),
      num_hidden_layers: z.int(),
      num_mel_bins: z.int(),
    }),
  })
  .transform(({ encoder_config: encoder, ...config }) => ({
    mels: encoder.num_mel_bins,
    width: encoder.hidden_size,
    /** A layer's convolution looks this many frames to each side. */
    reach: (encoder.conv_kernel_size - 1) / 2,
    heads: encoder.num_attention_heads,
    encoderParts: Array.from({ length: encoder.num_hidden_layers / LAYERS_PER_PART }, (_, at) => ({
      file: `encoder-${at}.onnx`,
      layers: Array.from({ length: LAYERS_PER_PART }, (_, layer) => at * LAYERS_PER_PART + layer),
    })),
    decoderWidth: config.decoder_hidden_size,
    decoderLayers: config.num_decoder_layers,
    /** The blank is the last token. The scores after it are those of moving on by 0, 1, 2 and more frames. */
    blank: config.blank_token_id,
  }));
export type ParakeetShape = z.infer<typeof Config>;

export function readShape(folder: string): ParakeetShape {
  return readJson(folder, 'config.json', Config);
}

const Tokenizer = z.object({ model: z.object({ vocab: z.record(z.string(), z.int()) }) });

/** Gives each token's text, in which a space starts a word. Markers such as <unk> have none. */
export function readPieces(folder: string): string[] {
  const pieces: string[] = [];
  const { vocab } = readJson(folder, 'tokenizer.json', Tokenizer).model;
  for (const [piece, token] of Object.entries(vocab))
    pieces[token] = /^<.+>$/.test(piece) ? '' : piece.replace('▁', ' ');
  return pieces;
}
