// An approval covers the code that was there when it was given, and none that Jarvis has added since.
import { basename, dirname } from 'node:path';
import type { Arrival } from '../../store/file-history.ts';
import { isWithin, tilde } from '../../lib/places.ts';
import { isPlainName, isPlainOrDownload } from './plain-files.ts';
import type { Territory } from '../territory.ts';

const NAMED_FILES = 3;

export interface Reach {
  /** Where the command runs. */
  folders?: readonly string[];
  /** The folders that it names, and those of its scripts. */
  named?: readonly string[];
}

/** The files that Jarvis has written or moved where the command may find them. */
export function unseenFiles(
  { folders = [], named = [] }: Reach,
  arrivals: readonly Arrival[],
  { home, workspace }: Pick<Territory, 'home' | 'workspace'>,
): string[] {
  const counts = ({ path, from, afterUntrusted }: Arrival, folder: string): boolean => {
    if (!isWithin(path, folder) && !isWithin(folder, path)) return false;
    // A page or a data file that Jarvis wrote may well be code to a command, unlike one that it only moved.
    const isDocument = from === undefined ? isPlainName(path) : isPlainOrDownload(path);
    // Most commands run in the home folder, and saving notes or tidying up below it changes none of them.
    if (isWithin(home, folder) && dirname(path) !== folder) {
      const isTidied =
        from !== undefined && isWithin(from, folder) && basename(from) === basename(path);
      return !isDocument && !isTidied && !isWithin(path, workspace);
    }
    return !isDocument || (folders.includes(folder) && afterUntrusted());
  };
  const unseen = arrivals.filter((one) =>
    [...folders, ...named].some((folder) => counts(one, folder)),
  );
  return [...new Set(unseen.map(({ path }) => path))];
}

export function sayUnseen(paths: readonly string[], home: string): string {
  const shown = paths.slice(0, NAMED_FILES).map((path) => tilde(path, home));
  const more = paths.length > shown.length ? ` and ${paths.length - shown.length} more` : '';
  return `Since you approved this, Jarvis has written ${shown.join(', ')}${more}, which it may run.`;
}
