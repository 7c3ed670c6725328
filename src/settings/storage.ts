import { z } from 'zod';
import { MAX_KEPT_DAYS } from '../protocol/window/storage.ts';

const Days = z.int().min(1).max(MAX_KEPT_DAYS);

/** With no value, which is the default, things are kept for ever. */
export const StorageSettings = z.strictObject({
  keep_history_days: Days.optional(),
  keep_undo_days: Days.optional(),
});
