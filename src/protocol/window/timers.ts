import { z } from 'zod';
import { ById, Nothing } from './inputs.ts';

export interface TimerRow {
  id: string;
  kind: 'timer' | 'alarm' | 'reminder';
  /** This is its name, or what to be reminded of. It may be empty. */
  label: string;
  /** Names it within a sentence, as in "pasta timer". */
  name: string;
  /** Says when it rings, as in "tomorrow at 7:30 AM". */
  when: string;
  /** Only a timer has this. It has no `endsAt` while it is paused. */
  countdown?: { totalMs: number; leftMs: number; endsAt?: number };
}

export const timerMethods = {
  timers: { input: Nothing, output: z.custom<TimerRow[]>() },
  startTimer: { input: z.object({ minutes: z.int().min(1).max(1440) }), output: z.void() },
  pauseTimer: { input: ById.extend({ paused: z.boolean() }), output: z.void() },
  cancelTimer: { input: ById, output: z.void() },
};
