import { z } from 'zod';
import { Nothing } from './inputs.ts';

export const MAX_KEPT_DAYS = 36_500;

/** Each is the space that it takes on the disk, in bytes. */
export type SpaceUsed = Record<
  'history' | 'undo' | 'models' | 'memory' | 'caches' | 'logs',
  number
>;

/**
 * Says how a clean-up ended. It is `postponed` while Jarvis is at work, and a large database `shrinks at next start`
 * so that Jarvis doesn't pause for it.
 */
export type CleanUpEnding = 'done' | 'postponed' | 'shrinks at next start';

const OlderThan = z.object({ days: z.int().min(1).max(MAX_KEPT_DAYS) });

export const storageMethods = {
  spaceUsed: { input: Nothing, output: z.custom<SpaceUsed>() },
  /** These two count what a clean-up would remove, and remove nothing. */
  oldHistory: { input: OlderThan, output: z.custom<{ conversations: number; calls: number }>() },
  oldUndoCopies: { input: OlderThan, output: z.custom<{ copies: number; bytes: number }>() },
  /** Removes what is older than the settings allow. */
  cleanUp: { input: Nothing, output: z.custom<CleanUpEnding>() },
  clearCaches: { input: Nothing, output: z.void() },
  /** Gives the path of the folder that it wrote. */
  exportData: { input: Nothing, output: z.string() },
  eraseData: { input: Nothing, output: z.void() },
};
