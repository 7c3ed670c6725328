import { z } from 'zod';
import { Samples, Sound } from './audio.ts';

const ChatLine = z.object({ role: z.enum(['system', 'user', 'assistant']), text: z.string() });
export type ChatLine = z.infer<typeof ChatLine>;

const LlamaOptions = z.object({ path: z.string(), gpu: z.boolean(), context: z.int() });
export type LlamaOptions = z.infer<typeof LlamaOptions>;

const Decoding = z.object({
  language: z.string(),
  hint: z.string().optional(),
  /** The least that is encoded. Less is quicker, and less accurate. */
  windowSeconds: z.number().optional(),
  maxTokens: z.int().optional(),
});
export type Decoding = z.infer<typeof Decoding>;

/** `confidence` is the chance of its least certain word piece. */
const Transcript = z.object({ text: z.string(), confidence: z.number() });
export type Transcript = z.infer<typeof Transcript>;

/** The path of an installed model. */
const model = z.string();

/** The jobs that a master worker does. */
export const jobs = {
  /** The chance of speech in each frame. A `live` stream goes on from the last call, or starts afresh. */
  detectVoice: {
    input: z.object({ model, samples: Samples, live: z.enum(['start', 'more']).optional() }),
    output: z.array(z.number()),
  },
  transcribe: {
    input: z.object({ model, decoding: Decoding, spans: z.array(Samples) }),
    output: z.array(Transcript),
  },
  /** Only warms the phonemiser. */
  rehearse: { input: z.object({ text: z.string() }), output: z.void() },
  /** Streams its sound. */
  speak: {
    input: z.object({
      model,
      text: z.string(),
      speed: z.number(),
      pronounce: z.string().optional(),
    }),
    output: z.void(),
  },
  embed: { input: z.object({ model, texts: z.array(z.string()) }), output: z.array(Samples) },
  /** Streams its text. */
  generate: {
    input: z.object({
      model: LlamaOptions,
      lines: z.array(ChatLine),
      grammar: z.string().optional(),
      maxTokens: z.int(),
    }),
    output: z.object({
      stop: z.enum(['end', 'max_tokens', 'context_full']),
      usage: z.object({ input: z.int(), cached: z.int(), output: z.int() }),
    }),
  },
  warm: { input: z.object({ model: LlamaOptions, lines: z.array(ChatLine) }), output: z.void() },
  convert: {
    input: z.object({
      folder: z.string(),
      conversion: z.enum(['whisper', 'piper', 'gguf-q4', 'gguf-q8']),
    }),
    output: z.void(),
  },
};

export type Job = keyof typeof jobs;
export type JobInput<J extends Job> = z.infer<(typeof jobs)[J]['input']>;
export type JobOutput<J extends Job> = z.infer<(typeof jobs)[J]['output']>;

export const ToWorker = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('job'),
    id: z.int(),
    job: z.enum(Object.keys(jobs) as Job[]),
    input: z.unknown(),
  }),
  z.object({ type: z.literal('cancel'), id: z.int() }),
]);
export type ToWorker = z.infer<typeof ToWorker>;

export const FromWorker = z.discriminatedUnion('type', [
  z.object({ type: z.literal('text'), id: z.int(), text: z.string() }),
  z.object({ type: z.literal('sound'), id: z.int(), sound: Sound }),
  z.object({ type: z.literal('result'), id: z.int(), output: z.unknown() }),
  z.object({ type: z.literal('failure'), id: z.int(), message: z.string() }),
]);
export type FromWorker = z.infer<typeof FromWorker>;
