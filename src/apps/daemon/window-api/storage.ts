import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { storageMethods } from '../../../protocol/window/storage.ts';
import { clearCaches, spaceUsed } from '../../../services/storage/space.ts';
import type { Jarvis } from '../assemble.ts';
import { exportData } from './export/export.ts';

/** Serves the Storage page. */
export function storageHandlers(
  {
    cleanUp,
    database,
    places,
    redact,
    skills,
    territory,
  }: Pick<Jarvis, 'cleanUp' | 'database' | 'places' | 'redact' | 'skills' | 'territory'>,
  erase: () => Promise<void>,
): WindowHandlers<keyof typeof storageMethods> {
  return {
    spaceUsed: () => spaceUsed(places),
    oldHistory: ({ days }) => cleanUp.countHistory(days),
    oldUndoCopies: ({ days }) => cleanUp.countUndoCopies(days),
    cleanUp: () => cleanUp.run(),
    clearCaches: () => clearCaches(places),
    exportData: () => exportData({ places, skills, database, territory, redact }),
    eraseData: erase,
  };
}
