import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { storageMethods } from '../../../protocol/window/storage.ts';
import type { Jarvis } from '../assemble.ts';
import { exportData } from './export/export.ts';

/** Serves the Storage page. */
export function storageHandlers(
  {
    database,
    places,
    redact,
    skills,
    territory,
  }: Pick<Jarvis, 'database' | 'places' | 'redact' | 'skills' | 'territory'>,
  erase: () => Promise<void>,
): WindowHandlers<keyof typeof storageMethods> {
  return {
    exportData: () => exportData({ places, skills, database, territory, redact }),
    eraseData: erase,
  };
}
