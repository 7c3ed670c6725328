import { chmodSync, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { basename, join } from 'node:path';
import { attempt } from '../lib/errors.ts';
import type { Places } from '../lib/places.ts';
import { INLINED_FILES } from '../settings/workspace-files.ts';

// Another assistant also keeps files in folders named jarvis, so ours are known by their names.
const DATABASE_FILES = /^(assistant|memory-index)\.sqlite3/;
const LOCK_FILES = /^assistant\.(lock|holder|reserve)$/;
const STATE_FILES = /^(assistant\.log(\.\d+)?|portal-token|screen-token)$/;

/** Lists the files and folders that hold what the user wrote or set up, except the keys. */
export function userFiles(places: Places): string[] {
  const { workspace, undo, decisions, settings, mcp, tools, manifests, targets } = places;
  return [workspace, undo, decisions, settings, mcp, tools, manifests, targets];
}

/** Lists the databases, logs and tokens that exist now. */
export function recordFiles({ data, state }: Places): string[] {
  return [...within(data, DATABASE_FILES), ...within(state, STATE_FILES)];
}

/**
 * Closes Jarvis's folders and files to other users, however they were made. What is added later is
 * covered by its folder. The umask stays as it is, since the user's own files and commands get it.
 */
export function makePrivate(places: Places): void {
  const { data, config, state, workspace } = places;
  for (const folder of [data, config, state])
    attempt(() => mkdirSync(folder, { recursive: true, mode: 0o700 }));
  const inside = (folder: string, names?: RegExp): string[] =>
    isRealFolder(folder) ? within(folder, names) : [];
  const notes = inside(workspace, /^memory$/);
  const paths = [
    data,
    config,
    state,
    join(state, 'shell'),
    places.keys,
    ...userFiles(places),
    ...recordFiles(places),
    ...within(data, LOCK_FILES),
    ...[places.undo, places.decisions].flatMap((folder) => inside(folder)),
    ...inside(workspace).filter((path) => INLINED_FILES.some((name) => name === basename(path))),
    ...notes,
    ...notes.flatMap((folder) => inside(folder, /\.md$/)),
  ];
  // A read-only disk, or one that has no modes, is no reason not to start.
  for (const path of paths) attempt(closeToOthers.bind(null, path));
}

/** It goes by the path, since closing a descriptor of a database would release SQLite's locks on it. */
function closeToOthers(path: string): void {
  const stats = lstatSync(path);
  // What a link leads to, or has a second name elsewhere, is the user's to look after.
  const ours = stats.isDirectory() || (stats.isFile() && stats.nlink === 1);
  if (ours && stats.mode & 0o077) chmodSync(path, stats.mode & 0o700);
}

function isRealFolder(path: string): boolean {
  return attempt(() => lstatSync(path).isDirectory()) ?? false;
}

function within(folder: string, names = /./): string[] {
  return (attempt(() => readdirSync(folder)) ?? [])
    .filter((name) => names.test(name))
    .map((name) => join(folder, name));
}
