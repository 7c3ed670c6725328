import { z } from 'zod';
import { ById, Nothing } from './inputs.ts';

export const timerMethods = {
  timers: { input: Nothing, output: z.custom<{ id: string; name: string; due: string }[]>() },
  cancelTimer: { input: ById, output: z.void() },
};
