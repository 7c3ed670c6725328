import { z } from 'zod';

export const Samples = z.custom<Float32Array>((value) => value instanceof Float32Array);

/** A sound is mono, with samples from -1 to 1. */
export const Sound = z.object({ samples: Samples, rate: z.int().positive() });
export type Sound = z.infer<typeof Sound>;

// Times are those of `Date.now()` between processes. The daemon turns them into its own steady clock on arrival.

/** Reports a stretch of a sound that the speaker will play or has played. A sound that was paused has several. */
export const Sounded = z.object({
  at: z.number(),
  /** The stretch starts this far into the sound. A later report with the same offset corrects an earlier one. */
  offsetMs: z.number(),
  lengthMs: z.number(),
});
export type Sounded = z.infer<typeof Sounded>;

/** Holds one frame from the microphone. */
export const Captured = z.object({
  samples: Samples,
  /** The frame began at this time. */
  at: z.number(),
  /** This is the recent level of Jarvis's own voice, or 0 if it has been silent. */
  played: z.number(),
  /**
   * This is the same frame after echo cancelling. It is set only while the canceller runs and has something to cancel.
   */
  cancelled: Samples.optional(),
});
export type Captured = z.infer<typeof Captured>;

/** Names the devices that the user has chosen. One that isn't named, or isn't plugged in, gives way to the desktop's default. */
export const ChosenDevices = z.object({
  microphone: z.string().optional(),
  speaker: z.string().optional(),
});
export type ChosenDevices = z.infer<typeof ChosenDevices>;

/** Names the devices that are plugged in. */
export const FoundDevices = z.object({
  type: z.literal('found_devices'),
  microphone: z.array(z.string()),
  speaker: z.array(z.string()),
});
export type FoundDevices = z.infer<typeof FoundDevices>;
