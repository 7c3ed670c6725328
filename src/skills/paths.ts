import { basename, dirname, join } from 'node:path';
import type { Territory } from '../policy/territory.ts';
import { findPath } from '../lib/files/find-path.ts';
import { resolveLinks } from '../lib/files/links.ts';
import { expandHome, isWithin, tilde, type Places } from '../lib/places.ts';
import { usualSpelling } from '../lib/files/raw-names.ts';
import { INLINED_FILES } from '../settings/workspace-files.ts';
import type { Paths } from './api.ts';

/** In a routine, relative paths start at its folder, and so does a search of "~". */
export function createPaths(
  places: Places,
  territory: () => Promise<Territory>,
  routine?: { folder: string; readable: string[] },
): Paths {
  const folder = routine?.folder;
  // This avoids `join`, which would fold `link/..` away before the link is followed.
  const absolute = (path: string): string => {
    if (path === '~' && folder) return folder;
    const full = expandHome(path, places.home);
    return full.startsWith('/') ? full : `${folder ?? places.workspace}/${full}`;
  };
  const resolve = async (path: string): Promise<string> =>
    (await resolveLinks(absolute(path))).path;
  const resolveEntry = async (path: string): Promise<string> => {
    const whole = absolute(path);
    return join(await resolve(dirname(whole)), usualSpelling(basename(whole)));
  };
  return {
    searched: ['.', '~', ...(routine?.readable ?? [])],
    resolve,
    resolveEntry,
    find: async (path) => resolve(await findPath(absolute(path))),
    findEntry: async (path) => resolveEntry(await findPath(absolute(path))),
    show: (path) => tilde(path, places.home),
    async rules() {
      const now = await territory();
      const inlined = await Promise.all(
        INLINED_FILES.map((name) => resolve(join(places.workspace, name))),
      );
      return {
        inWorkspace: (path) => isWithin(path, now.workspace),
        secrets: now.secrets,
        inlined,
      };
    },
  };
}
