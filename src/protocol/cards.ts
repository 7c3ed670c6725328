import { z } from 'zod';

const TextPart = z.object({ text: z.string(), change: z.enum(['added', 'removed']).optional() });
export type TextPart = z.infer<typeof TextPart>;

/** A tool can show a card in the HUD beside the reply. */
export const Card = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('list'),
    title: z.string(),
    entries: z.array(
      z.object({ name: z.string(), detail: z.string(), quote: z.string().optional() }),
    ),
    /** This many further entries were left out. */
    more: z.int(),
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
      z.object({ name: z.string(), leftMs: z.number(), endsAt: z.number().optional() }),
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
