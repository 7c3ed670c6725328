import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { routineMethods } from '../../../protocol/window/routines.ts';
import { editsFor } from '../../../services/routines/editing.ts';
import { HOUSEKEEPING } from '../../../store/journal.ts';
import type { Jarvis } from '../assemble.ts';

const SHOWN_RUNS = 50;

/** Serves the Routines page. */
export function routineHandlers({
  routines,
  projects,
  changes,
}: Pick<Jarvis, 'routines' | 'projects' | 'changes'>): WindowHandlers<keyof typeof routineMethods> {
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
