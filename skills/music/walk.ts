import { readdirSync, realpathSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, isSecret, nameOf, onDisk } from '../../src/skills/job-api.ts';

export const MAX_FILES = 100_000;
const MAX_ENTRIES = 500_000;
const MAX_DEPTH = 12;
const MUSIC = /\.(?:mp3|flac|og[ga]|opus|m4a|aac|wav|aiff?|wma|wv|ape|mka)$/i;
const PLAYLIST = /\.m3u8?$/i;

export interface MusicFile {
  path: string;
  /** These are the folders below the music folder, and then the file's name. */
  parts: string[];
  size: number;
  /** It changes whenever the file does. */
  stamp: string;
}

export interface Walked {
  music: MusicFile[];
  playlists: MusicFile[];
  /** These folders don't exist, or can't be read. */
  closed: string[];
  isCut: boolean;
}

/** Lists the music in some folders. Links are followed, since a collection often lies on another disk. */
export function walk(roots: string[], secrets: string[]): Walked {
  const found: Walked = { music: [], playlists: [], closed: [], isCut: false };
  const seen = new Set<string>();
  let entriesLeft = MAX_ENTRIES;

  function visit(folder: string, above: string[]): void {
    if (seen.has(folder) || above.length > MAX_DEPTH || isSecret(folder, { secrets })) return;
    seen.add(folder);
    const entries = attempt(() =>
      readdirSync(onDisk(folder), { withFileTypes: true, encoding: 'buffer' }),
    );
    if (!entries) found.closed.push(folder);
    for (const entry of entries ?? []) {
      found.isCut ||= entriesLeft-- <= 0 || found.music.length >= MAX_FILES;
      if (found.isCut) return;
      const name = nameOf(entry.name);
      const list = MUSIC.test(name) ? found.music : PLAYLIST.test(name) && found.playlists;
      if (name.startsWith('.') || (entry.isFile() && !list)) continue;
      const isLink = entry.isSymbolicLink();
      const path = isLink ? targetOf(join(folder, name)) : join(folder, name);
      if (!path || (isLink && isSecret(path, { secrets }))) continue;
      const stats = attempt(() => statSync(onDisk(path)));
      const parts = [...above, name];
      if (stats?.isDirectory()) visit(path, parts);
      else if (list && stats?.isFile() && !seen.has(path)) {
        seen.add(path);
        // A tag editor can keep a file's size and its time of writing, but not its time of change.
        list.push({ path, parts, size: stats.size, stamp: `${stats.size}:${stats.ctimeMs}` });
      }
    }
  }

  for (const root of roots) visit(root, []);
  return found;
}

export function targetOf(path: string): string | undefined {
  return attempt(() => nameOf(realpathSync.native(onDisk(path), 'buffer')));
}
