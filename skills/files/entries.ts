import type { Stats } from 'node:fs';
import { lstat } from 'node:fs/promises';
import { z } from 'zod';
import { formatSize, onDisk, unlessMissing } from '../../src/skills/api.ts';

export const Path = z.string().min(1).describe('Absolute, or from ~, or relative to the workspace');

export interface Entry {
  name: string;
  detail: string;
  path: string;
}

export function statsOf(path: string): Promise<Stats | undefined> {
  return lstat(onDisk(path)).catch(unlessMissing);
}

/** Differs once the thing at a path has been replaced, or a file there has changed. */
export function versionOf(stats: Stats | undefined): string | null {
  if (!stats) return null;
  return stats.isDirectory() ? `${stats.ino}` : `${stats.ino}:${stats.size}:${stats.mtimeMs}`;
}

export async function entryOf(path: string, name: string): Promise<Entry> {
  const stats = await lstat(onDisk(path)).catch(() => undefined);
  if (!stats) return { name, detail: 'unreadable', path };
  // Swedish dates are ISO dates, in local time.
  const date = stats.mtime.toLocaleDateString('sv');
  if (stats.isDirectory()) return { name: `${name}/`, detail: date, path };
  return {
    name,
    detail: `${stats.isSymbolicLink() ? 'link' : formatSize(stats.size)}, ${date}`,
    path,
  };
}

export function listing(entries: Entry[]): string {
  return entries.map(({ name, detail }) => `${name} (${detail})`).join('\n');
}
