// Finds the calendars at a path: a file, a folder of events, or a folder of such folders.
import { access, constants, readdir, stat } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { unlessMissing } from '../../lib/errors.ts';
import { readText } from '../../lib/files/read-start.ts';
import type { Calendar } from './types.ts';

/** vdirsyncer keeps a folder for each account, and in it one for each calendar. */
const MAX_DEPTH = 2;
const MAX_FOLDERS = 50;

export const isEventFile = (name: string): boolean => /^[^.].*\.ics$/i.test(name);

const readOnlyAt = (path: string): Promise<string | undefined> =>
  access(path, constants.W_OK).then(
    () => undefined,
    () => "can't be written to. Check its permissions",
  );

export async function calendarsIn(path: string): Promise<Calendar[]> {
  const stats = await stat(path).catch(unlessMissing);
  if (stats?.isDirectory()) return foldersIn(path, 0);
  const readOnly = await readOnlyAt(stats ? path : dirname(path));
  return [{ kind: 'file', name: basename(path).replace(/\.ics$/i, ''), path, readOnly }];
}

async function foldersIn(path: string, depth: number): Promise<Calendar[]> {
  const entries = await readdir(path, { withFileTypes: true });
  const folders = entries
    .filter((entry) => depth < MAX_DEPTH && entry.isDirectory() && !entry.name.startsWith('.'))
    .map(({ name }) => join(path, name))
    .sort();
  if (folders.length > MAX_FOLDERS)
    throw new Error(`${path} has over ${MAX_FOLDERS} folders. Name the calendar's own folder.`);
  const inner = (await Promise.all(folders.map((one) => foldersIn(one, depth + 1)))).flat();
  if (inner.length > 0 && !entries.some(({ name }) => isEventFile(name))) return inner;
  const named = await readText(join(path, 'displayname'), 1000).catch(() => undefined);
  const name = named?.replace(/\s+/g, ' ').trim() || basename(path);
  return [{ kind: 'folder', name, path, readOnly: await readOnlyAt(path) }, ...inner];
}
