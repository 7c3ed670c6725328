import { z } from 'zod';
import type { ActivityRow } from '../queries.ts';
import { Nothing } from './inputs.ts';

export interface UsageRow {
  /** The day is in local time, written as YYYY-MM-DD. */
  day: string;
  /** It is null for tokens that were spent in conversation. */
  routine: string | null;
  tokens: number;
}

export const activityMethods = {
  activity: {
    input: Nothing,
    output: z.custom<{ rows: ActivityRow[]; undoable: string | undefined }>(),
  },
  undo: { input: Nothing, output: z.string() },
  usage: { input: Nothing, output: z.custom<{ days: string[]; rows: UsageRow[] }>() },
};
