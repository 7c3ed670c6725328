import { readdir, readFile, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Change } from '../../store/journal.ts';
import { earlierContent } from '../../store/undo-copy.ts';
import { unlessMissing } from '../../lib/errors.ts';
import { missingFolders, moving, replacing, type Part } from '../../lib/files/file-parts.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { isWithin, type Places } from '../../lib/places.ts';
import { onDisk } from '../../lib/files/raw-names.ts';
import { restoring, trashing } from '../../lib/files/trash.ts';
import { isThere, sha256Of, signatureOf, statsAt } from '../../lib/files/trees.ts';
import { bareNameOf, leadingNameOf, nameOf, sayChanged } from './naming.ts';

export type FileChange = Extract<Change, { kind: 'write' | 'move' | 'copy' | 'trash' | 'folder' }>;

/** Holds the steps that reverse a change, and what to tell the user afterwards. */
export interface Reversal {
  parts: Part[];
  said?: string;
}

/** Jarvis writes nothing larger, so a larger file has been changed. */
const MAX_BYTES = 100_000_000;
const ALREADY_SO: Reversal = { parts: [] };

export function isFileChange(change: Change): change is FileChange {
  return 'path' in change || 'from' in change;
}

export function pathsOf(change: FileChange): string[] {
  if (change.kind === 'move') return [change.from, change.to];
  return [change.kind === 'copy' ? change.to : change.path];
}

/** Throws rather than overwrite anything. */
export async function reversalOf(
  change: FileChange,
  places: Places,
  signal?: AbortSignal,
): Promise<Reversal> {
  const show = (path: string): string => nameOf(path, places);
  for (const folder of pathsOf(change).map(dirname)) {
    // The gate approved these exact paths, and a new link could lead somewhere else.
    if ((await resolveLinks(folder)).path !== folder)
      throw new Error(`${show(folder)} has become a link.`);
  }
  switch (change.kind) {
    case 'folder':
      return removeFolder(change, show(change.path));
    case 'write':
      return reverseWrite(change, places);
    case 'copy': {
      if (!(await isThere(change.to))) return ALREADY_SO;
      if ((await signatureOf(change.to)) !== change.signature)
        throw new Error(sayChanged(change.to, places));
      const { parts } = await trashing(change.to, places.trash, signal);
      return { parts, said: `Moved the copy ${bareNameOf(change.to, places)} to the trash.` };
    }
    case 'move':
    case 'trash': {
      const home = change.kind === 'move' ? change.from : change.path;
      const [there, back] = await Promise.all([change.to, home].map(isThere));
      if (!there && back) return ALREADY_SO;
      if (!there)
        throw new Error(
          change.kind === 'move'
            ? `${leadingNameOf(change.to, places)} is no longer there.`
            : `${leadingNameOf(home, places)} is no longer in the trash.`,
        );
      if (back) throw new Error(`Something else is now at ${show(home)}.`);
      const parts =
        change.kind === 'move'
          ? [moving(change.to, home, signal)]
          : restoring(change.to, home, signal);
      return {
        parts: [{ folders: await missingFolders(dirname(home)) }, ...parts],
        said: `Put ${show(home)} back.`,
      };
    }
  }
}

/**
 * Reverses an `earlier` change that made room for this one, or gives undefined if it was for something else. Both are
 * reversed in one step, so that a crash or a full disk can't leave half of it done.
 */
export async function roomMadeFor(
  change: FileChange,
  earlier: Change,
  places: Places,
  signal?: AbortSignal,
): Promise<Reversal | undefined> {
  if (change.kind === 'trash' || change.kind === 'folder') return undefined;
  const place = change.kind === 'write' ? change.path : change.to;
  if (earlier.kind === 'folder' && !earlier.asked && isWithin(place, earlier.path))
    return { parts: [{ emptied: [earlier.path] }] };
  const isDisplaced = change.kind !== 'write' && earlier.kind === 'trash' && earlier.path === place;
  if (!isDisplaced || !(await isThere(earlier.to))) return undefined;
  return {
    parts: restoring(earlier.to, place, signal),
    said: `Put ${nameOf(place, places)} back.`,
  };
}

/** Removes the folder at once, since removing an empty folder can't be left half done. */
async function removeFolder(
  { path, asked }: Extract<Change, { kind: 'folder' }>,
  shown: string,
): Promise<Reversal> {
  const names = await readdir(onDisk(path)).catch(() => undefined);
  if (names?.length && asked) throw new Error(`${shown} is no longer empty.`);
  if (names?.length !== 0) return ALREADY_SO;
  await rmdir(onDisk(path));
  return { parts: [], said: asked ? `Removed the folder ${shown}.` : undefined };
}

async function reverseWrite(
  { path, earlier, gaps, sha256, earlierSha256 }: Extract<Change, { kind: 'write' }>,
  places: Places,
): Promise<Reversal> {
  const stats = await statsAt(path);
  if (!stats && earlier === null) return ALREADY_SO;
  const now = stats?.isFile() && stats.size <= MAX_BYTES ? await readFile(onDisk(path)) : undefined;
  const bytes =
    earlier === null ? undefined : await readFile(join(places.undo, earlier)).catch(unlessMissing);
  if (earlier !== null && !bytes)
    throw new Error(
      `${leadingNameOf(path, places)} can't be restored, because its undo copy has been removed.`,
    );
  const hash = now && sha256Of(now);
  if (bytes && hash === (gaps ? earlierSha256 : sha256Of(bytes))) return ALREADY_SO;
  if (!now || hash !== sha256) throw new Error(sayChanged(path, places));
  if (!bytes)
    return {
      parts: (await trashing(path, places.trash)).parts,
      said: `Moved the new ${bareNameOf(path, places)} to the trash.`,
    };
  const before = earlierContent(now, { bytes, gaps });
  return {
    parts: [replacing(path, now, before, places.undo)],
    said: `Restored ${nameOf(path, places)}.`,
  };
}
