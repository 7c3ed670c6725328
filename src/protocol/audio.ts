import { z } from 'zod';

export const Samples = z.custom<Float32Array>((value) => value instanceof Float32Array);

/** Mono sound, with samples from -1 to 1. */
export const Sound = z.object({ samples: Samples, rate: z.int().positive() });
export type Sound = z.infer<typeof Sound>;

// Times are those of `Date.now()` between processes. The daemon turns them into its own steady clock on arrival.

/** A stretch of a sound that the speaker is to play or has played. A sound that was paused has several. */
export const Sounded = z.object({
  at: z.number(),
  /** How far into the sound it starts. A later report with the same offset corrects an earlier one. */
  offsetMs: z.number(),
  lengthMs: z.number(),
});
export type Sounded = z.infer<typeof Sounded>;

/** A frame from the microphone. */
export const Captured = z.object({
  samples: Samples,
  /** When it began. */
  at: z.number(),
  /** How loud Jarvis's own voice has just been, or 0. */
  played: z.number(),
  /** The same frame through the echo canceller, while that runs and there is something to cancel. */
  cancelled: Samples.optional(),
});
export type Captured = z.infer<typeof Captured>;
