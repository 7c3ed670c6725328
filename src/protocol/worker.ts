import { z } from 'zod';
import { Samples, Sound } from './audio.ts';
import type { InputOf, OutputOf } from './rpc.ts';

const ChatLine = z.object({ role: z.enum(['system', 'user', 'assistant']), text: z.string() });
export type ChatLine = z.infer<typeof ChatLine>;

const LlamaOptions = z.object({
  path: z.string(),
  gpu: z.boolean(),
  context: z.int(),
  /** The evaluated start of the prompt is kept in this folder. */
  cache: z.string(),
});
export type LlamaOptions = z.infer<typeof LlamaOptions>;

/** In a call of this tool the `opening` follows the name. What comes after that, or after the brace if it is empty, fits the rule "rest". */
const CallForm = z.object({ name: z.string(), opening: z.string(), rules: z.string() });
export type CallForm = z.infer<typeof CallForm>;

/** With no forms, the reply is words only. One that must start with `a choice` makes a call, or says that it needs none. */
const ReplyRules = z.object({
  forms: z.array(CallForm),
  oneCall: z.boolean(),
  start: z.enum(['any', 'a choice', 'a call or nothing']),
  /** These words are made less likely in a call's input. */
  avoid: z.array(z.string()),
});
export type ReplyRules = z.infer<typeof ReplyRules>;

/** The first `fixedLines` hold nothing of the user's, and are the same in every conversation. */
const Prompt = z.object({ model: LlamaOptions, lines: z.array(ChatLine), fixedLines: z.int() });

const Decoding = z.object({
  language: z.string(),
  hint: z.string().optional(),
  /** These words and phrases are preferred where they fit the sound almost as well as others. */
  vocabulary: z.array(z.string()).optional(),
  /** The speaker is still going on, and the words are only for show, so they may be read less exactly. */
  isPartial: z.boolean().optional(),
  /** Shorter sound is padded to this length. A short window is quicker, and less accurate. */
  windowSeconds: z.number().optional(),
  maxTokens: z.int().optional(),
  /** The sound is known to hold speech, so the text may not be empty. */
  hasWords: z.boolean().optional(),
});
export type Decoding = z.infer<typeof Decoding>;

/** `confidence` is the chance of its least certain word piece. Unclear text is guesswork throughout. */
const Transcript = z.object({
  text: z.string(),
  confidence: z.number(),
  isUnclear: z.boolean().optional(),
  /** A recogniser that knows when each word was said gives that, in seconds. */
  words: z.array(z.object({ text: z.string(), start: z.number(), end: z.number() })).optional(),
});
export type Transcript = z.infer<typeof Transcript>;

/** A model is named by the path at which it is installed. */
const model = z.string();

/** The master calls these methods on a worker. */
export const workerMethods = {
  /** Gives the chance of speech in each frame. A `live` stream goes on from the last call, or starts afresh. */
  detectVoice: {
    input: z.object({ model, samples: Samples, live: z.enum(['start', 'more']).optional() }),
    output: z.array(z.number()),
  },
  transcribe: {
    input: z.object({
      model,
      engine: z.enum(['parakeet', 'whisper']),
      decoding: Decoding,
      spans: z.array(Samples),
    }),
    output: z.array(Transcript),
  },
  /** Warms up the phonemiser, and makes no sound. */
  rehearse: { input: z.object({ text: z.string() }), output: z.void() },
  speak: {
    input: z.object({
      model,
      text: z.string(),
      speed: z.number(),
      pronounce: z.string().optional(),
    }),
    progress: Sound,
    output: z.void(),
  },
  embed: { input: z.object({ model, texts: z.array(z.string()) }), output: z.array(Samples) },
  generate: {
    input: Prompt.extend({ rules: ReplyRules, maxTokens: z.int() }),
    progress: z.string(),
    output: z.object({
      stop: z.enum(['end', 'max_tokens', 'context_full']),
      calls: z.array(z.object({ name: z.string(), input: z.string() })),
      usage: z.object({ input: z.int(), cached: z.int(), output: z.int() }),
    }),
  },
  warm: { input: Prompt, output: z.void() },
  convert: {
    input: z.object({
      folder: z.string(),
      conversion: z.enum(['parakeet', 'whisper', 'piper', 'gguf-q4', 'gguf-q8']),
    }),
    output: z.void(),
  },
};

export type WorkerMethods = typeof workerMethods;
export type WorkerMethod = keyof WorkerMethods;
export type WorkerInput<M extends WorkerMethod> = InputOf<WorkerMethods[M]>;
export type WorkerOutput<M extends WorkerMethod> = OutputOf<WorkerMethods[M]>;
