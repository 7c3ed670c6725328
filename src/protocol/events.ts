import { z } from 'zod';

export const State = z.enum(['idle', 'listening', 'thinking', 'speaking', 'confirming', 'acting']);
export type State = z.infer<typeof State>;

export const Source = z.enum(['voice', 'text', 'dbus', 'cli']);
export type Source = z.infer<typeof Source>;

export const Outcome = z.enum(['done', 'cancelled', 'failed', 'budget']);
export type Outcome = z.infer<typeof Outcome>;

export const CallStatus = z.enum(['ok', 'error', 'denied']);
export type CallStatus = z.infer<typeof CallStatus>;

/** What a tool shows in the HUD beside the reply. */
export const Card = z.discriminatedUnion('kind', [
  z.object({
    kind: z.literal('files'),
    title: z.string(),
    entries: z.array(z.object({ name: z.string(), detail: z.string() })),
    /** How many further entries were left out. */
    more: z.int(),
  }),
  z.object({
    kind: z.literal('memories'),
    title: z.string(),
    entries: z.array(z.object({ text: z.string(), source: z.string() })),
  }),
  z.object({ kind: z.literal('diff'), title: z.string(), diff: z.string() }),
]);
export type Card = z.infer<typeof Card>;

const OfTurn = z.object({ turn: z.string() });

export const TurnEvent = z.discriminatedUnion('type', [
  OfTurn.extend({ type: z.literal('turn_started'), source: Source }),
  OfTurn.extend({ type: z.literal('heard'), text: z.string() }),
  /** The model that is answering. It comes again when another takes over. */
  OfTurn.extend({ type: z.literal('model'), name: z.string() }),
  /** The tokens of one model request. */
  OfTurn.extend({
    type: z.literal('usage'),
    input: z.number(),
    cached: z.number(),
    output: z.number(),
  }),
  OfTurn.extend({ type: z.literal('reply_delta'), text: z.string() }),
  /** A sentence of the reply as it is spoken, or would be. */
  OfTurn.extend({ type: z.literal('sentence'), text: z.string() }),
  OfTurn.extend({
    type: z.literal('tool_started'),
    call: z.string(),
    name: z.string(),
    input: z.unknown(),
    summary: z.string(),
  }),
  OfTurn.extend({
    type: z.literal('tool_finished'),
    call: z.string(),
    name: z.string(),
    status: CallStatus,
    card: Card.optional(),
  }),
  OfTurn.extend({ type: z.literal('confirmation_requested'), summary: z.string() }),
  /** Why the turn is ending early, and the exit code that fits. */
  OfTurn.extend({ type: z.literal('problem'), message: z.string(), exit: z.int() }),
  OfTurn.extend({
    type: z.literal('turn_finished'),
    outcome: Outcome,
    /** All that was shown, the problem included. */
    reply: z.string(),
  }),
]);
export type TurnEvent = z.infer<typeof TurnEvent>;

export const Progress = z.object({ label: z.string(), done: z.number(), total: z.number() });
export type Progress = z.infer<typeof Progress>;

export const AssistantEvent = z.discriminatedUnion('type', [
  ...TurnEvent.options,
  z.object({ type: z.literal('status'), state: State, muted: z.boolean() }),
  z.object({ type: z.literal('notice'), level: z.enum(['info', 'problem']), text: z.string() }),
  Progress.extend({ type: z.literal('progress') }),
]);
export type AssistantEvent = z.infer<typeof AssistantEvent>;

/** What goes on outside any turn, and is worth telling. */
export type News = Extract<AssistantEvent, { type: 'notice' | 'progress' }>;
