import { z } from 'zod';

const TextPart = z.object({ text: z.string(), change: z.enum(['added', 'removed']).optional() });
export type TextPart = z.infer<typeof TextPart>;

const Sky = z.enum(['clear', 'fair', 'cloudy', 'fog', 'drizzle', 'rain', 'snow', 'storm']);
export type Sky = z.infer<typeof Sky>;

const Row = z.object({ name: z.string(), detail: z.string(), quote: z.string().optional() });

/**
 * A tool can show a card beside the reply. A card holds only facts. Its kind decides which buttons it has, what they
 * say and which tool they call, so no card can put a harmless label on another call. Cards are stored with their
 * turns, so a new field must be optional.
 */
export const Card = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('list'),
    title: z.string(),
    entries: z.array(Row),
    /** This many further entries were left out. */
    more: z.int(),
  }),
  z.object({
    kind: z.literal('files'),
    title: z.string(),
    /** The name of a folder ends in a slash, and each path is absolute. */
    entries: z.array(Row.extend({ path: z.string() })),
    more: z.int(),
  }),
  z.object({
    kind: z.literal('music'),
    title: z.string(),
    isPlaying: z.boolean(),
    /** The first is the track that the buttons act on. */
    entries: z.array(Row),
    more: z.int(),
  }),
  z.object({
    kind: z.literal('weather'),
    title: z.string(),
    /** A button asks about the town by this name. */
    place: z.string(),
    source: z.string(),
    unit: z.enum(['C', 'F']),
    now: z.object({ sky: Sky, words: z.string(), degrees: z.number(), wind: z.string() }),
    days: z.array(
      z.object({
        name: z.string(),
        sky: Sky,
        words: z.string(),
        low: z.number().optional(),
        high: z.number().optional(),
        rainChance: z.number().optional(),
        /** The user's question was about this day. */
        isAsked: z.boolean(),
      }),
    ),
  }),
  z.object({
    kind: z.literal('checklist'),
    title: z.string(),
    /** A tick names the list by this. */
    list: z.string(),
    entries: z.array(z.object({ text: z.string(), done: z.boolean() })),
    more: z.int(),
  }),
  z.object({
    kind: z.literal('memories'),
    title: z.string(),
    entries: z.array(z.object({ text: z.string(), source: z.string() })),
  }),
  z.object({
    kind: z.literal('sources'),
    title: z.string(),
    entries: z.array(z.object({ title: z.string(), url: z.string() })),
  }),
  z.object({
    kind: z.literal('timers'),
    title: z.string(),
    /** A running timer counts down to `endsAt`. */
    entries: z.array(
      z.object({
        id: z.string().optional(),
        name: z.string(),
        leftMs: z.number(),
        totalMs: z.number().optional(),
        endsAt: z.number().optional(),
      }),
    ),
  }),
  z.object({
    kind: z.literal('agenda'),
    title: z.string(),
    /** The events of one day stand together. */
    entries: z.array(
      z.object({ day: z.string(), time: z.string(), title: z.string(), place: z.string() }),
    ),
    more: z.int(),
  }),
  z.object({ kind: z.literal('level'), title: z.string(), percent: z.number() }),
  z.object({ kind: z.literal('text'), title: z.string(), text: z.string() }),
  z.object({ kind: z.literal('rewrite'), title: z.string(), parts: z.array(TextPart) }),
  z.object({ kind: z.literal('diff'), title: z.string(), diff: z.string() }),
]);
export type Card = z.infer<typeof Card>;
