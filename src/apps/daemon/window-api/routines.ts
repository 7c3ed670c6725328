import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { Projects } from '../../../services/projects/projects.ts';
import { editsFor } from '../../../services/routines/editing.ts';
import type { Routines } from '../../../services/routines/routines.ts';
import type { FileJournal } from '../../../store/file-journal.ts';
import { HOUSEKEEPING } from '../../../store/journal.ts';

const SHOWN_RUNS = 50;

export interface RoutineParts {
  routines: Pick<Routines, 'list' | 'latest' | 'run'>;
  projects: Pick<Projects, 'need'>;
  changes: Pick<FileJournal, 'write'>;
}

/** Serves the Routines page. */
export function routinesHandlers({
  routines,
  projects,
  changes,
}: RoutineParts): WindowHandlers<'routines' | 'runRoutine' | 'enableRoutine'> {
  return {
    routines: async () => ({ ...(await routines.list()), runs: routines.latest(SHOWN_RUNS) }),
    runRoutine: async ({ name, folder }) =>
      routines.run({ name, folder: await projects.need(folder) }),
    async enableRoutine({ name, folder, on }) {
      const { edits } = await editsFor(await projects.need(folder), { name, enabled: on });
      for (const { path, after } of edits) await changes.write(HOUSEKEEPING, path, after);
    },
  };
}
