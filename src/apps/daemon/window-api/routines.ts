import { existsSync } from 'node:fs';
import { readUserFolders } from '../../../lib/files/user-folders.ts';
import { expandHome, tilde } from '../../../lib/places.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { routineMethods } from '../../../protocol/window/routines.ts';
import { RoutineEditor } from '../../../services/routines/editor.ts';
import { PROFILES } from '../../../services/routines/profiles.ts';
import { sayCron } from '../../../services/routines/wording.ts';
import type { Jarvis } from '../assemble.ts';

const SHOWN_RUNS = 50;

/** Serves the Routines page. */
export function routineHandlers({
  places,
  routines,
  projects,
  changes,
  timers,
}: Pick<Jarvis, 'places' | 'routines' | 'projects' | 'changes' | 'timers'>): WindowHandlers<
  keyof typeof routineMethods
> {
  const editor = new RoutineEditor({ places, projects, routines, changes, clock: timers.now });
  const usualFolders = async (): Promise<string[]> => {
    const named = await readUserFolders(places.userDirs);
    return [
      named.documents ?? '~/Documents',
      named.download ?? '~/Downloads',
      named.desktop ?? '~/Desktop',
    ].filter((path) => path !== '~/' && existsSync(expandHome(path, places.home)));
  };
  return {
    async routines() {
      const { routines: rows, problems } = await routines.list();
      const { zone } = timers.now();
      return {
        routines: rows.map((row) => ({
          ...row,
          when: sayCron(row.cron, row.timezone === zone ? undefined : row.timezone),
        })),
        problems,
        runs: routines.latest(SHOWN_RUNS),
        folders: (await projects.folders()).map((path) => ({
          path,
          shown: tilde(path, places.home),
        })),
        profiles: [...PROFILES].map(([value, { title }]) => ({ value, label: title })),
        usualFolders: await usualFolders(),
      };
    },
    routineFields: (named) => editor.fieldsOf(named),
    previewRoutine: (form) => editor.preview(form),
    saveRoutine: (form) => editor.save(form),
    deleteRoutine: (named) => editor.delete(named),
    enableRoutine: ({ on, ...named }) => editor.enable(named, on),
    runRoutine: async ({ name, folder }) =>
      routines.run({ name, folder: await projects.need(folder) }),
    stopRoutine(named) {
      routines.cancel(named);
    },
  };
}
