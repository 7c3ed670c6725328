import { z } from 'zod';
import { Nothing } from './inputs.ts';

export const storageMethods = {
  /** Gives the path of the folder that it wrote. */
  exportData: { input: Nothing, output: z.string() },
  eraseData: { input: Nothing, output: z.void() },
};
