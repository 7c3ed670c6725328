import { z } from 'zod';
import { ByName, Nothing } from './inputs.ts';

export type SavedFile =
  /** A `contested` line is the user's version of one that was changed or forgotten meanwhile. */
  | { type: 'saved'; wasMerged: boolean; contested: string[] }
  /** The settings aren't valid with both changes, so the editor gets the merged text to put right. */
  | { type: 'invalid'; text: string; was: string; problem: string };

export const fileMethods = {
  files: { input: Nothing, output: z.array(z.string()) },
  readFile: { input: ByName, output: z.string() },
  /** `was` is the text that the editor started from. Whatever has changed since then is merged in. */
  saveFile: {
    input: ByName.extend({ text: z.string(), was: z.string() }),
    output: z.custom<SavedFile>(),
  },
};
