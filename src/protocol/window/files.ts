import { z } from 'zod';
import { ByName, Nothing } from './inputs.ts';

export const fileMethods = {
  files: { input: Nothing, output: z.array(z.string()) },
  readFile: { input: ByName, output: z.string() },
  /** `was` is the text that the editor started from. */
  saveFile: { input: ByName.extend({ text: z.string(), was: z.string() }), output: z.void() },
};
