import { z } from 'zod';
import { Samples, Sound } from './audio.ts';

/** The jobs that a master worker does. `model` is the path of an installed model. */
export const jobs = {
  /** The chance of speech in each frame of the live microphone. `fresh` starts a new stream. */
  detectVoice: {
    input: z.object({ model: z.string(), samples: Samples, fresh: z.boolean() }),
    output: z.array(z.number()),
  },
  transcribe: {
    input: z.object({ model: z.string(), voiceModel: z.string(), samples: Samples }),
    output: z.string(),
  },
  speak: { input: z.object({ model: z.string(), text: z.string() }), output: Sound },
  convertWhisper: { input: z.object({ folder: z.string() }), output: z.null() },
};

export type Job = keyof typeof jobs;
export type JobInput<J extends Job> = z.infer<(typeof jobs)[J]['input']>;
export type JobOutput<J extends Job> = z.infer<(typeof jobs)[J]['output']>;

export const ToWorker = z.object({
  id: z.int(),
  job: z.enum(Object.keys(jobs) as Job[]),
  input: z.unknown(),
});

export const FromWorker = z.discriminatedUnion('type', [
  z.object({ type: z.literal('result'), id: z.int(), output: z.unknown() }),
  z.object({ type: z.literal('failure'), id: z.int(), message: z.string() }),
]);
export type FromWorker = z.infer<typeof FromWorker>;
