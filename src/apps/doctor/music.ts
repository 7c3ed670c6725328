import { readdir } from 'node:fs/promises';
import { explain } from '../../lib/errors.ts';
import { readUserFolders } from '../../lib/files/user-folders.ts';
import { expandHome, type Places } from '../../lib/places.ts';
import type { Desktop } from '../../platform/desktop.ts';
import { INSTALL_MPV_PLUGIN, mpvLacksPlugin } from '../../platform/sound/mpv-plugin.ts';
import { findPlayer } from '../../platform/sound/music-player.ts';
import type { Check } from './check.ts';
import { ok, warning, type Result } from './results.ts';

interface MusicParts {
  places: Places;
  settings: { readonly current: object };
  desktop: Pick<Desktop, 'applications' | 'programs'>;
}

interface MusicSettings {
  folder?: string;
  more_folders?: string[];
  player?: string;
}

const CHOOSE_A_PLAYER = 'Install a music player, or choose another in Settings, under Skills.';

export const MUSIC: Check = { run: checkMusic, isOptional: true };

/** Music counts as set up when the settings name a folder or a player, or the Music folder holds something. */
async function checkMusic({ places, settings, desktop }: MusicParts): Promise<Result | undefined> {
  // The music skill's declaration has the loader parse these.
  const { music = {} } = settings.current as { music?: MusicSettings };
  const named = [music.folder ?? [], music.more_folders ?? []].flat();
  const list = (folder: string): Promise<string[] | undefined> =>
    readdir(expandHome(folder, places.home)).catch(() => undefined);
  if (named.length === 0 && music.player === undefined) {
    const { music: usual } = await readUserFolders(places.userDirs);
    if (!(await list(usual && !/^~\/?$/.test(usual) ? usual : '~/Music'))?.length) return undefined;
  }
  const judge = async (): Promise<Result> => {
    const player = await findPlayer(desktop, music.player);
    if (player.kind === 'mpv' && (await mpvLacksPlugin(desktop.programs)))
      return warning(
        "mpv doesn't load its MPRIS plug-in, so music won't play.",
        INSTALL_MPV_PLUGIN,
      );
    for (const folder of named)
      if (!(await list(folder)))
        return warning(
          `The music folder ${folder} can't be opened.`,
          'Connect its disk, or choose another folder in Settings, under Skills.',
        );
    return ok(`${player.name} plays the music.`);
  };
  return judge().catch((error: unknown) => {
    // The message about a missing player ends in its own advice.
    const [, problem = explain(error), fix = CHOOSE_A_PLAYER] =
      /^(.* installed\.) (.+)$/s.exec(explain(error)) ?? [];
    return warning(problem, fix);
  });
}
