import { z } from 'zod';
import { Nothing } from './inputs.ts';

export const welcomeMethods = {
  finishWelcome: { input: Nothing, output: z.void() },
  /** An empty name stands for Jarvis. */
  renameAssistant: { input: z.object({ name: z.string() }), output: z.void() },
};
