import { z } from 'zod';

export const Repeat = z.object({
  unit: z.enum(['day', 'week', 'month', 'year']),
  every: z.int().positive(),
  /** Monday is 1. */
  weekdays: z.array(z.int()).optional(),
  /** The day of the month is kept, since a short month moves the 31st to its last day. */
  day: z.int().optional(),
  /** A series that rings more than once a day lists its times of day here, in order. */
  times: z.array(z.string()).optional(),
  /** The series ends with this time on the wall clock. */
  last: z.string().optional(),
});
export type Repeat = z.infer<typeof Repeat>;

/** Holds what the machine's clocks showed at one moment. A later reading tells whether the clock was set meanwhile. */
export const Reading = z.object({ ms: z.number(), uptimeMs: z.number(), boot: z.string() });
export type Reading = z.infer<typeof Reading>;

/** This is a time on the wall clock: in its own zone if it has one, and otherwise wherever the user is. */
const Wall = z.object({
  type: z.literal('wall'),
  local: z.string(),
  zone: z.string().optional(),
  repeat: Repeat.optional(),
  /** This is the first time of a series, if the user named a start. */
  from: z.string().optional(),
  /** `local` was worked out at this moment. */
  asOf: Reading.optional(),
  /** It rang then, by a clock that there was no reason to doubt. */
  rang: z.boolean().optional(),
  /** This is where the series stood when the clock was set back. */
  before: z.object({ ms: z.number(), local: z.string() }).optional(),
});
export type Wall = z.infer<typeof Wall>;

/**
 * This is a span of real time. Its end is in uptime, which setting the clock doesn't move, and in
 * `ms` for after a reboot.
 */
const Span = z.object({
  type: z.literal('span'),
  seconds: z.number(),
  ms: z.number(),
  uptimeMs: z.number(),
  boot: z.string(),
  repeats: z.boolean().optional(),
  /** This much was left when `ms` was worked out, and there can never be more. */
  mostMs: z.number().optional(),
});
export type Span = z.infer<typeof Span>;

const Paused = z.object({ type: z.literal('paused'), seconds: z.number(), leftMs: z.number() });

export const Due = z.discriminatedUnion('type', [Wall, Span, Paused]);
export type Due = z.infer<typeof Due>;

export const Entry = z.object({
  id: z.string(),
  kind: z.enum(['timer', 'alarm', 'reminder']),
  /** This is a timer's or an alarm's name, or what to be reminded of. */
  label: z.string(),
  /** The label was written after untrusted text. */
  untrusted: z.boolean().optional(),
  due: Due,
  /** It is over, but rang by a clock that may be wrong. It is kept for a while, in case that is corrected. */
  rangAt: Reading.optional(),
});
export type Entry = z.infer<typeof Entry>;
