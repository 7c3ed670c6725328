import { readText } from '../../lib/files/read-start.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { bestApplications } from '../launchers/application-names.ts';
import type { Applications } from '../launchers/applications.ts';
import { chosenApplications } from '../launchers/desktop-entry.ts';

const MAX_BYTES = 200_000;
const TAKES_PLAYLISTS = /^MimeType *=.*\baudio\/(?:x-)?mpegurl\b/im;

/** It is mpv with no window, or an application that is handed a playlist. */
export type MusicPlayer =
  | { kind: 'mpv'; name: string; program: string }
  | { kind: 'application'; name: string; entry: string };

/** Takes the player in the settings, or the one that the user chose to open MP3 files, or mpv, or any other. */
export async function findPlayer(
  { applications, programs }: { applications: Pick<Applications, 'list'>; programs: Programs },
  wanted: string | undefined,
): Promise<MusicPlayer> {
  const program = programs.find('mpv');
  const mpv = program ? ({ kind: 'mpv', name: 'mpv', program } as const) : undefined;
  if (wanted?.toLowerCase() === 'mpv') {
    if (mpv) return mpv;
    throw new Error(`mpv is not installed. ${howToInstall('mpv', 'mpv-mpris')}`);
  }
  if (wanted) {
    const [named] = bestApplications(wanted, await applications.list());
    if (named) return { kind: 'application', name: named.name, entry: named.path };
    throw new Error(
      `The music player ${wanted} is not installed. Choose another in Settings, under Skills.`,
    );
  }

  const chosen = (await chosenApplications(programs.env)).get('audio/mpeg');
  if (mpv && !chosen) return mpv;
  const others = [];
  for (const one of await applications.list()) {
    const plays = one.kinds.includes('Player') && one.id !== 'mpv.desktop';
    if (plays && TAKES_PLAYLISTS.test(await textOf(one.path))) others.push(one);
  }
  const other = others.find(({ id }) => id === chosen) ?? (mpv ? undefined : others[0]);
  if (other) return { kind: 'application', name: other.name, entry: other.path };
  if (mpv) return mpv;
  throw new Error(`No music player is installed. ${howToInstall('mpv', 'mpv-mpris')}`);
}

async function textOf(path: string): Promise<string> {
  return (await readText(path, MAX_BYTES).catch(() => '')) ?? '';
}
