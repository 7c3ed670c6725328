import { randomBytes } from 'node:crypto';
import { link, lstat, mkdir, open, readdir, rename, rm, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { codeOf, unlessMissing } from '../errors.ts';

type Content = string | Uint8Array;

/** Replaces a file so that a crash or a full disk leaves either the old content or the new. */
export async function writeAtomically(
  path: string,
  content: Content,
  mode?: number,
): Promise<void> {
  const existing = await stat(path).catch(unlessMissing);
  await staged(path, content, mode ?? existing?.mode, (draft) => rename(draft, path));
}

/** Creates a file whole, unless something already has its name. */
export async function createIfAbsent(path: string, content: Content): Promise<void> {
  await staged(path, content, undefined, (draft) =>
    link(draft, path).catch((error: unknown) => {
      if (codeOf(error) !== 'EEXIST') throw error;
    }),
  );
}

/** Gives an unused name in the same folder, since a rename is atomic only within one disk. */
export function draftBeside(path: string): string {
  return join(dirname(path), `.jarvis-${randomBytes(6).toString('hex')}.tmp`);
}

export function isDraft(path: string): boolean {
  return /^\.jarvis-[\da-f]{12}\.tmp$/.test(basename(path));
}

/** Removes what a crash left in a folder of Jarvis's own. A newer draft may be another process's. */
export async function sweepDrafts(folder: string, olderThanMs = 0): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  for (const path of names.filter(isDraft).map((name) => join(folder, name))) {
    const stats = await lstat(path).catch(unlessMissing);
    if (stats?.isFile() && (olderThanMs === 0 || stats.mtimeMs < Date.now() - olderThanMs))
      await rm(path, { force: true });
  }
}

async function staged(
  path: string,
  content: Content,
  mode: number | undefined,
  publish: (draft: string) => Promise<void>,
): Promise<void> {
  await mkdir(dirname(path), { recursive: true });
  const draft = draftBeside(path);
  try {
    const file = await open(draft, 'wx');
    try {
      if (mode !== undefined) await file.chmod(mode & 0o777);
      await file.writeFile(content);
      await file.sync();
    } finally {
      await file.close();
    }
    await publish(draft);
  } finally {
    await rm(draft, { force: true });
  }
}
