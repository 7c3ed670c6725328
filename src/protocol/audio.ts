import { z } from 'zod';

export const Samples = z.custom<Float32Array>((value) => value instanceof Float32Array);

/** Mono sound, with samples from -1 to 1. */
export const Sound = z.object({ samples: Samples, rate: z.int().positive() });
export type Sound = z.infer<typeof Sound>;
