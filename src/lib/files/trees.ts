// These functions inspect or remove a file or a whole folder, and never follow links.
import { createHash } from 'node:crypto';
import type { Stats } from 'node:fs';
import { access, chmod, constants, lstat, open, readdir, rm } from 'node:fs/promises';
import { Problem, unlessMissing } from '../errors.ts';
import { nameOf, onDisk } from './raw-names.ts';

export const statsAt = (path: string): Promise<Stats | undefined> =>
  lstat(onDisk(path)).catch(unlessMissing);

export const isThere = async (path: string): Promise<boolean> =>
  (await statsAt(path)) !== undefined;

export const sha256Of = (content: string | Uint8Array): string =>
  createHash('sha256').update(content).digest('hex');

/** Yields everything in a tree, each folder before what it holds. */
export async function* walk(path: string): AsyncGenerator<{ path: string; stats: Stats }> {
  const stats = await lstat(onDisk(path));
  yield { path, stats };
  if (!stats.isDirectory()) return;
  const names = await readdir(onDisk(path), { encoding: 'buffer' });
  for (const name of names.map(nameOf).sort()) yield* walk(`${path}/${name}`);
}

/** The signature changes when anything in the tree is added, removed, renamed or written. */
export async function signatureOf(top: string): Promise<string> {
  const hash = createHash('sha256');
  for await (const { path, stats } of walk(top)) {
    const content = stats.isFile() ? `${stats.size} ${Math.floor(stats.mtimeMs)}` : '';
    hash.update(`${path.slice(top.length)}\0${content}\0`);
  }
  return hash.digest('hex');
}

/** Throws if part of the tree would be left behind by `removeTree`. */
export async function checkRemovable(top: string): Promise<void> {
  let disk: number | undefined;
  for await (const { path, stats } of walk(top)) {
    if (!stats.isDirectory()) continue;
    if (stats.dev !== (disk ??= stats.dev))
      throw new Problem(`Another disk is mounted at ${path}. Unmount it first.`);
    if (stats.uid !== process.getuid?.()) await access(onDisk(path), constants.W_OK);
  }
}

/** A folder holds a link to its parent, so Linux won't give a read-only one a new parent. */
export async function checkMovable(path: string): Promise<void> {
  if (!(await lstat(onDisk(path))).isDirectory()) return;
  await access(onDisk(path), constants.W_OK).catch(() => {
    throw new Problem(
      `The folder ${path} is read-only. Give yourself permission to change it first.`,
    );
  });
}

/** It also removes folders that are read-only. */
export async function removeTree(top: string): Promise<void> {
  if (!(await isThere(top))) return;
  for await (const { path, stats } of walk(top))
    if (stats.isDirectory() && (stats.mode & 0o700) !== 0o700)
      await chmod(onDisk(path), stats.mode | 0o700).catch(() => undefined);
  await rm(onDisk(top), { recursive: true, force: true });
}

/** Makes a change of names in this folder outlast a power cut, where the file system can. */
export async function syncFolder(folder: string): Promise<void> {
  await using handle = await open(onDisk(folder)).catch(() => undefined);
  await handle?.sync().catch(() => undefined);
}
