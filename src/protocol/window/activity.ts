import { z } from 'zod';
import type { CallFacts } from '../call-wording.ts';
import type { Decision } from '../events.ts';
import { Nothing } from './inputs.ts';

/** Undo is either offered, or would be if the undo copy were still there. */
export type UndoOffer = 'offered' | 'copy removed';

/** Holds the calls of one turn, job or run of a routine. */
export interface ActivityEntry {
  turn: string;
  /** Its latest call was made at this time. */
  at: number;
  /** Says how the request arrived, such as by voice. */
  source: string;
  routine?: string;
  /** The oldest comes first. */
  calls: (CallFacts & { decision: Decision })[];
  undo?: UndoOffer;
  hasConversation: boolean;
}

export interface UsageRow {
  /** The day is in local time, written as YYYY-MM-DD. */
  day: string;
  /** It is null for tokens that were spent in conversation. */
  routine: string | null;
  tokens: number;
}

export const activityMethods = {
  /** Gives the latest entries, the newest first. Asking again with `older` as `from` gives some more. */
  activity: {
    input: z.object({ from: z.int().optional() }),
    output: z.custom<{ entries: ActivityEntry[]; older: number | undefined }>(),
  },
  /** Reverses that turn and no other, and says what was done. */
  undo: { input: z.object({ turn: z.string().max(100) }), output: z.string() },
  usage: { input: Nothing, output: z.custom<{ days: string[]; rows: UsageRow[] }>() },
};
