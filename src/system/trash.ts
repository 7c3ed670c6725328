import {
  access,
  constants,
  cp,
  lstat,
  mkdir,
  realpath,
  rename,
  rm,
  stat,
  writeFile,
} from 'node:fs/promises';
import { basename, dirname, join, parse, relative } from 'node:path';
import { draftBeside } from './atomic-write.ts';
import { codeOf, unlessMissing } from './errors.ts';

/** Leaves room for a counter and ".trashinfo" within a file name's 255 bytes. */
const MAX_NAME_BYTES = 230;

/**
 * Moves a file, link or folder to the trash by the freedesktop.org specification, and says where it
 * went. The libraries for this keep that place to themselves, and undo needs it.
 */
export async function moveToTrash(path: string, homeTrash: string): Promise<string> {
  const { folder, recordedPath } = await trashFor(path, homeTrash);
  const info = `[Trash Info]\nPath=${escape(recordedPath)}\nDeletionDate=${localTime()}\n`;
  const { name, ext } = parse(
    Buffer.byteLength(basename(path)) > MAX_NAME_BYTES ? basename(path).slice(-50) : path,
  );
  for (let attempt = 1; ; attempt++) {
    const candidate = attempt === 1 ? name + ext : `${name}.${attempt}${ext}`;
    const infoPath = join(folder, 'info', `${candidate}.trashinfo`);
    const target = join(folder, 'files', candidate);
    if (await lstat(target).catch(unlessMissing)) continue;
    try {
      await writeFile(infoPath, info, { flag: 'wx' });
      await move(path, target);
      return target;
    } catch (error) {
      if (codeOf(error) === 'EEXIST') continue;
      if (!(await lstat(target).catch(unlessMissing))) await rm(infoPath, { force: true });
      throw error;
    }
  }
}

export async function restoreFromTrash(trashed: string, path: string): Promise<void> {
  await move(trashed, path);
  await rm(join(dirname(dirname(trashed)), 'info', `${basename(trashed)}.trashinfo`), {
    force: true,
  });
}

/**
 * Renames, or across disks copies whole before it removes. `makeRoom` runs once all that is left is a
 * rename: it must leave nothing at `to`, and can throw to call the move off.
 */
export async function move(
  from: string,
  to: string,
  makeRoom?: () => Promise<void>,
): Promise<void> {
  const probe = draftBeside(to);
  // A rename fails between two mounts even of one disk, and only trying shows that.
  const crosses = await rename(join(dirname(from), basename(probe)), probe).then(
    () => false,
    (error: unknown) => codeOf(error) === 'EXDEV',
  );
  if (!crosses) {
    await access(dirname(from), constants.W_OK);
    await makeRoom?.();
    return rename(from, to);
  }
  const draft = draftBeside(to);
  try {
    await cp(from, draft, { recursive: true, preserveTimestamps: true, verbatimSymlinks: true });
    await makeRoom?.();
    await rename(draft, to);
  } finally {
    await rm(draft, { recursive: true, force: true });
  }
  return rm(from, { recursive: true });
}

/** A file on another disk goes to that disk's own trash where it can, which saves copying it. */
async function trashFor(
  path: string,
  homeTrash: string,
): Promise<{ folder: string; recordedPath: string }> {
  await prepare(homeTrash);
  const { dev } = await stat(dirname(path));
  if (dev !== (await stat(homeTrash)).dev) {
    let top = await realpath(dirname(path));
    while (top !== '/' && (await stat(dirname(top))).dev === dev) top = dirname(top);
    const uid = process.getuid?.();
    const folder = join(top, `.Trash-${String(uid)}`);
    const stats = await prepare(folder).then(
      () => lstat(folder),
      () => undefined,
    );
    // On a shared disk, someone else could have planted that folder.
    if (stats?.isDirectory() && stats.uid === uid) {
      return { folder, recordedPath: relative(top, path) };
    }
  }
  return { folder: homeTrash, recordedPath: path };
}

async function prepare(trash: string): Promise<void> {
  for (const part of ['files', 'info']) {
    await mkdir(join(trash, part), { recursive: true, mode: 0o700 });
  }
}

function escape(path: string): string {
  return path.split('/').map(encodeURIComponent).join('/');
}

function localTime(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
