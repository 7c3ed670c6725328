import { z } from 'zod';

export const Samples = z.custom<Float32Array>((value) => value instanceof Float32Array);

/** Mono sound, with samples from -1 to 1. */
export const Sound = z.object({ samples: Samples, rate: z.int().positive() });
export type Sound = z.infer<typeof Sound>;

/** A frame from the microphone. */
export const Captured = z.object({
  samples: Samples,
  /** How loud Jarvis's own voice has just been, or 0. */
  played: z.number(),
  /** The same frame through the echo canceller, while that runs and there is something to cancel. */
  cancelled: Samples.optional(),
});
export type Captured = z.infer<typeof Captured>;
