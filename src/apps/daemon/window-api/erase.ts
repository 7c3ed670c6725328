import { rm } from 'node:fs/promises';
import { autostartFile } from '../../../platform/launchers/integration.ts';
import { recordFiles, userFiles } from '../../../store/own-files.ts';
import { Reserve } from '../../../store/reserve.ts';
import type { Places } from '../../../lib/places.ts';

/**
 * Deletes the user's data for good, once the database is closed. The models stay, and so does
 * whatever a link leads to.
 */
export async function eraseData(places: Places): Promise<void> {
  for (const path of [
    ...userFiles(places),
    ...recordFiles(places),
    places.keys,
    places.promptCache,
    places.skillCaches,
    autostartFile(places),
  ])
    await rm(path, { recursive: true, force: true });
  new Reserve(places.data).release();
}
