import { z } from 'zod';
import { Card } from './cards.ts';
import { RecentDictation } from './dictation.ts';
import { Job, WaitingTurn } from './jobs.ts';

export const State = z.enum(['idle', 'listening', 'thinking', 'speaking', 'confirming', 'acting']);
export type State = z.infer<typeof State>;

export const Source = z.enum(['voice', 'text', 'dbus', 'cli', 'routine']);
export type Source = z.infer<typeof Source>;

export const Outcome = z.enum(['done', 'cancelled', 'failed', 'budget']);
export type Outcome = z.infer<typeof Outcome>;

export const CallStatus = z.enum(['ok', 'error', 'denied']);
export type CallStatus = z.infer<typeof CallStatus>;

/** Records how the gate decided. A call that was invalid or cancelled never reached it. */
export const Decision = z.enum([
  'allowed',
  'confirmed',
  'approved_earlier',
  'denied',
  'not_judged',
]);
export type Decision = z.infer<typeof Decision>;

export const Route = z.enum(['model', 'instant']);
export type Route = z.infer<typeof Route>;

const OfTurn = z.object({ turn: z.string() });

export const TurnEvent = z.discriminatedUnion('type', [
  OfTurn.extend({ type: z.literal('turn_started'), source: Source, route: Route }),
  /** `files` names those that were attached. */
  OfTurn.extend({
    type: z.literal('heard'),
    text: z.string(),
    files: z.array(z.string()).optional(),
  }),
  /** Names the model that is answering. It is sent again when another takes over. */
  OfTurn.extend({ type: z.literal('model'), name: z.string() }),
  /** Counts the tokens of one model request. */
  OfTurn.extend({
    type: z.literal('usage'),
    input: z.number(),
    cached: z.number(),
    output: z.number(),
  }),
  OfTurn.extend({ type: z.literal('reply_delta'), text: z.string() }),
  /** Carries a sentence of the reply in its spoken form, even if it isn't spoken. */
  OfTurn.extend({ type: z.literal('sentence'), text: z.string() }),
  OfTurn.extend({
    type: z.literal('tool_started'),
    call: z.string(),
    name: z.string(),
    input: z.unknown(),
    summary: z.string(),
    decision: Decision,
    /** Says why the call was denied. */
    reason: z.string().optional(),
  }),
  /** A long call is still running. `output` is the end of what it has printed, and replaces the last report. */
  OfTurn.extend({
    type: z.literal('tool_progress'),
    call: z.string(),
    startedAt: z.number(),
    output: z.string(),
  }),
  OfTurn.extend({
    type: z.literal('tool_finished'),
    call: z.string(),
    name: z.string(),
    status: CallStatus,
    card: Card.optional(),
    /** The tool did nothing, and asks which of several things was meant. */
    asks: z.boolean().optional(),
  }),
  OfTurn.extend({ type: z.literal('confirmation_requested'), summary: z.string() }),
  /** Says why the turn is ending early, and gives the matching exit code. */
  OfTurn.extend({ type: z.literal('problem'), message: z.string(), exit: z.int() }),
  OfTurn.extend({
    type: z.literal('turn_finished'),
    outcome: Outcome,
    /** Holds all the text that was shown, including any problem. */
    reply: z.string(),
    /** This is true when the turn changed something that undo can reverse. */
    undoable: z.boolean(),
    /** These earlier turns have just been undone. */
    undone: z.array(z.string()).optional(),
    /** If the turn was sent to the background, the job with this id carries on its work. */
    job: z.string().optional(),
  }),
]);
export type TurnEvent = z.infer<typeof TurnEvent>;

export const Progress = z.object({ label: z.string(), done: z.number(), total: z.number() });
export type Progress = z.infer<typeof Progress>;

export const PendingFile = z.object({ id: z.int(), name: z.string(), isRead: z.boolean() });
export type PendingFile = z.infer<typeof PendingFile>;

export const AssistantEvent = z.discriminatedUnion('type', [
  ...TurnEvent.options,
  z.object({ type: z.literal('status'), state: State, muted: z.boolean(), wakeWord: z.boolean() }),
  /** Gives the name that the assistant goes by, at the start and whenever it changes. */
  z.object({ type: z.literal('name'), name: z.string() }),
  /** Lists things that the user could say, for a window that has nothing else to show. */
  z.object({ type: z.literal('suggestions'), phrases: z.array(z.string()) }),
  /** Jarvis has been called, and waits for the words. */
  z.object({ type: z.literal('attending'), dictation: z.boolean() }),
  /** Carries the words that have been recognised so far. */
  z.object({ type: z.literal('partial'), text: z.string() }),
  /** Dictated text couldn't be typed, and is offered to the user. */
  z.object({
    type: z.literal('dictation_kept'),
    id: z.string(),
    reason: z.string(),
    text: z.string(),
  }),
  /** Lists the dictations that can be used again, with the newest first. */
  z.object({ type: z.literal('dictations'), recent: z.array(RecentDictation) }),
  z.object({ type: z.literal('notice'), level: z.enum(['info', 'problem']), text: z.string() }),
  /** A timer, an alarm or a reminder is due. */
  z.object({ type: z.literal('ring'), id: z.string(), text: z.string() }),
  z.object({ type: z.literal('computer_use'), active: z.boolean(), stepsLeft: z.int() }),
  /** Lists all that waits or runs in the background. It is sent whole each time that any of it changes. */
  z.object({ type: z.literal('backlog'), waiting: z.array(WaitingTurn), jobs: z.array(Job) }),
  /** Lists the files that will go with the next request from the HUD or by voice. */
  z.object({ type: z.literal('attachments'), files: z.array(PendingFile) }),
  /** A job has ended, and this is the quiet moment at which the user is told. */
  z.object({ type: z.literal('job_finished'), title: z.string(), job: Job }),
  /** A routine has run, with this result. */
  z.object({ type: z.literal('routine'), title: z.string(), text: z.string() }),
  Progress.extend({ type: z.literal('progress') }),
]);
export type AssistantEvent = z.infer<typeof AssistantEvent>;

/** These events tell the user about something that happens outside any turn. */
export type News = Extract<AssistantEvent, { type: 'notice' | 'progress' }>;
