import { z } from 'zod';
import { Switch } from './inputs.ts';

export const voiceMethods = {
  /** While it is on, the window gets `level` messages. */
  testMicrophone: { input: Switch, output: z.void() },
};
