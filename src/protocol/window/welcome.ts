import { z } from 'zod';
import { Nothing } from './inputs.ts';

export const welcomeMethods = {
  finishWelcome: { input: Nothing, output: z.void() },
};
