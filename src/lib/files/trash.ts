// This follows the freedesktop.org trash specification. The libraries for it don't say where a file
// went, and undo needs that.
import { mkdir, readFile, stat } from 'node:fs/promises';
import { basename, dirname, join, parse, relative } from 'node:path';
import { draftBeside } from './atomic-write.ts';
import { creating, moving, type Part } from './file-parts.ts';
import { isWithin } from '../places.ts';
import { onDisk } from './raw-names.ts';
import { isThere, statsAt } from './trees.ts';

/** Leaves room for a counter and ".trashinfo" within a file name's 255 bytes. */
const MAX_NAME_BYTES = 230;
/** File managers list no trash on these. */
const SYSTEM_MOUNT =
  /^\/($|(home|root|opt|srv|tmp|usr|var|boot|etc|dev|proc|sys|snap)(\/|$)|run(?!\/media\/))/;
const IN_MEMORY = /^(tmpfs|ramfs|overlay|devtmpfs)$/;

export interface Trashing {
  /** The file will have this path in the trash. */
  to: string;
  parts: Part[];
}

export async function trashing(
  path: string,
  homeTrash: string,
  signal?: AbortSignal,
): Promise<Trashing> {
  const { folder, recordedPath } = await trashFor(path, homeTrash);
  const info = `[Trash Info]\nPath=${escape(recordedPath)}\nDeletionDate=${localTime()}\n`;
  const { name, ext } = parse(
    Buffer.byteLength(basename(path)) > MAX_NAME_BYTES ? basename(path).slice(-50) : path,
  );
  for (let attempt = 1; ; attempt++) {
    const to = join(folder, 'files', attempt === 1 ? name + ext : `${name}.${attempt}${ext}`);
    if (!(await isThere(to)) && !(await isThere(infoOf(to))))
      return { to, parts: [creating(infoOf(to), info), moving(path, to, signal)] };
  }
}

export function restoring(trashed: string, path: string, signal?: AbortSignal): Part[] {
  const info = infoOf(trashed);
  const dropInfo: Part = {
    stage: async () =>
      (await isThere(info))
        ? [{ kind: 'rename', from: info, to: draftBeside(info), discarded: true }]
        : [],
  };
  return [dropInfo, moving(trashed, path, signal)];
}

const infoOf = (trashed: string): string =>
  join(dirname(dirname(trashed)), 'info', `${basename(trashed)}.trashinfo`);

/** A file on another real disk goes to that disk's own trash where it can, which saves copying it. */
async function trashFor(
  path: string,
  homeTrash: string,
): Promise<{ folder: string; recordedPath: string }> {
  const home = dirname(dirname(dirname(homeTrash)));
  const { dev } = await stat(onDisk(dirname(path)));
  const top = diskWithTrash(
    dirname(path),
    await readFile('/proc/self/mountinfo', 'utf8').catch(() => ''),
    home,
  );
  // A btrfs subvolume has a device number of its own, but is no mount.
  if (top !== undefined && (await stat(top)).dev === dev && (await deviceOf(homeTrash)) !== dev) {
    const uid = process.getuid?.();
    const folder = join(top, `.Trash-${String(uid)}`);
    const stats = await prepare(folder).then(
      () => statsAt(folder),
      () => undefined,
    );
    // On a shared disk, someone else could have planted that folder.
    if (stats?.isDirectory() && stats.uid === uid)
      return { folder, recordedPath: relative(top, path) };
  }
  await prepare(homeTrash);
  return { folder: homeTrash, recordedPath: path };
}

/** Gives the mount point of the disk that holds this folder, if it is one whose trash a file manager lists. */
export function diskWithTrash(folder: string, mountInfo: string, home: string): string | undefined {
  const mounts = Array.from(
    mountInfo.matchAll(/^\S+ \S+ \S+ (\S+) (\S+) .*? - (\S+)/gm),
    ([, root = '', point = '', type = '']) => ({
      root,
      type,
      point: point.replace(/\\([0-7]{3})/g, (_, code: string) =>
        String.fromCharCode(parseInt(code, 8)),
      ),
    }),
  );
  const mount = mounts
    .filter(({ point }) => isWithin(folder, point))
    .sort((a, b) => a.point.length - b.point.length)
    .at(-1);
  if (!mount || IN_MEMORY.test(mount.type) || mount.root !== '/') return undefined;
  const isBelowHome = mount.point !== home && isWithin(mount.point, home);
  return isBelowHome || !SYSTEM_MOUNT.test(mount.point) ? mount.point : undefined;
}

async function deviceOf(path: string): Promise<number> {
  return (await stat(path).catch(() => undefined))?.dev ?? deviceOf(dirname(path));
}

async function prepare(trash: string): Promise<void> {
  for (const part of ['files', 'info'])
    await mkdir(join(trash, part), { recursive: true, mode: 0o700 });
}

function escape(path: string): string {
  return Buffer.from(onDisk(path))
    .toString('latin1')
    .replace(
      /[^\w/.~!*'()-]/g,
      (byte) => `%${byte.charCodeAt(0).toString(16).toUpperCase().padStart(2, '0')}`,
    );
}

function localTime(): string {
  const now = new Date();
  return new Date(now.getTime() - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 19);
}
