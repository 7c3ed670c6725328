import { join } from 'node:path';
import { throwIfBug } from 'agent-harness';
import { sweepDrafts } from '../../lib/files/atomic-write.ts';
import type { Places } from '../../lib/places.ts';
import type { Undo } from '../../services/undo/undo.ts';

/** A command that doesn't hold the data folder may be saving the settings. */
const SETTINGS_SAVED_MS = 60_000;

/** Finishes or takes back the changes that a crash cut off, and removes the temporary files that they left. */
export async function recoverFromCrash(undo: Undo, places: Places): Promise<void> {
  if (!(await undo.recover())) return;
  const { workspace, undo: copies, decisions, state, config } = places;
  await Promise.all([
    ...[workspace, join(workspace, 'memory'), copies, decisions, state].map((folder) =>
      sweepDrafts(folder),
    ),
    sweepDrafts(config, SETTINGS_SAVED_MS),
  ]).catch(throwIfBug);
}
