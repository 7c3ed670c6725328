import { lstat, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { unlessMissing } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import type { SpaceUsed } from '../../protocol/window/storage.ts';
import { recordFiles } from '../../store/own-files.ts';

const BLOCK_BYTES = 512;

const cachesOf = (places: Places): string[] => [places.promptCache, places.skillCaches];

export async function spaceUsed(places: Places): Promise<SpaceUsed> {
  const records = (name: string): string[] =>
    recordFiles(places).filter((path) => basename(path).startsWith(name));
  return {
    history: await bytesOf(records(basename(places.database))),
    undo: await bytesIn([places.undo]),
    models: await bytesIn([places.models]),
    memory: (await bytesIn([places.workspace])) + (await bytesOf(records(basename(places.index)))),
    caches: await bytesIn(cachesOf(places)),
    logs: await bytesOf(records('assistant.log')),
  };
}

/** The folders themselves stay, since a running model may be about to write in one. */
export async function clearCaches(places: Places): Promise<void> {
  for (const folder of cachesOf(places))
    for (const name of (await readdir(folder).catch(unlessMissing)) ?? [])
      await rm(join(folder, name), { recursive: true, force: true });
}

/** Counts the space that these files take. One that has gone meanwhile takes none. */
export async function bytesOf(files: string[]): Promise<number> {
  let bytes = 0;
  for (const file of files) {
    const stats = await lstat(file).catch(() => undefined);
    bytes += (stats?.blocks ?? 0) * BLOCK_BYTES;
  }
  return bytes;
}

/** Links inside the folders aren't followed. */
async function bytesIn(folders: string[]): Promise<number> {
  let bytes = 0;
  for (const folder of folders) {
    const entries = await readdir(folder, { withFileTypes: true }).catch(() => []);
    const paths = (areFolders: boolean): string[] =>
      entries.flatMap((one) => (one.isDirectory() === areFolders ? join(folder, one.name) : []));
    bytes += (await bytesOf(paths(false))) + (await bytesIn(paths(true)));
  }
  return bytes;
}
