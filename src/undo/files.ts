import { createHash } from 'node:crypto';
import { lstat, mkdir, readFile, rmdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import type { Change } from '../store/journal.ts';
import { writeAtomically } from '../system/atomic-write.ts';
import { unlessMissing } from '../system/errors.ts';
import { resolveLinks } from '../system/links.ts';
import { tilde, type Places } from '../system/places.ts';
import { move, moveToTrash, restoreFromTrash } from '../system/trash.ts';

export type FileChange = Exclude<Change, { kind: 'state' | 'irreversible' }>;

/** Jarvis writes nothing larger, so a larger file has been changed. */
const MAX_BYTES = 100_000_000;

export function pathsOf(change: FileChange): string[] {
  return change.kind === 'move' ? [change.from, change.to] : [change.path];
}

/** Says what it did, or nothing where nothing was left to do. It throws rather than overwrite. */
export async function reverseFile(change: FileChange, places: Places): Promise<string | undefined> {
  const show = (path: string): string => tilde(path, places.home);
  for (const folder of pathsOf(change).map(dirname)) {
    // The gate judged these very paths.
    if ((await resolveLinks(folder)).path !== folder)
      throw new Error(`${show(folder)} has become a link.`);
  }
  if (change.kind === 'folder')
    return rmdir(change.path).then(
      () => undefined,
      () => undefined,
    );
  if (change.kind === 'write') return reverseWrite(change, places, show(change.path));

  const home = change.kind === 'move' ? change.from : change.path;
  const [there, back] = await Promise.all(
    [change.to, home].map((path) => lstat(path).catch(unlessMissing)),
  );
  if (!there && back) return undefined;
  if (!there)
    throw new Error(
      change.kind === 'move'
        ? `${show(change.to)} is no longer there.`
        : `${show(home)} is no longer in the trash.`,
    );
  if (back) throw new Error(`Something else is now at ${show(home)}.`);
  await mkdir(dirname(home), { recursive: true });
  await (change.kind === 'move' ? move : restoreFromTrash)(change.to, home);
  return `Put ${show(home)} back.`;
}

async function reverseWrite(
  { path, earlier, sha256 }: Extract<Change, { kind: 'write' }>,
  places: Places,
  shown: string,
): Promise<string | undefined> {
  const stats = await lstat(path).catch(unlessMissing);
  if (!stats && earlier === null) return undefined;
  const now = stats?.isFile() && stats.size <= MAX_BYTES ? await readFile(path) : undefined;
  const before = earlier === null ? undefined : await readFile(join(places.undo, earlier));
  if (now && before?.equals(now)) return undefined;
  if (!now || createHash('sha256').update(now).digest('hex') !== sha256)
    throw new Error(`${shown} has changed since.`);
  await (before ? writeAtomically(path, before) : moveToTrash(path, places.trash));
  return before ? `Restored ${shown}.` : `Moved the new ${shown} to the trash.`;
}
