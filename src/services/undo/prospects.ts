// These functions tell, without changing anything, whether reversing a change could work.
import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { onDisk } from '../../lib/files/raw-names.ts';
import { isThere, sha256Of, statsAt } from '../../lib/files/trees.ts';
import type { Places } from '../../lib/places.ts';
import type { Change } from '../../store/journal.ts';
import type { FileChange } from './files.ts';

/** A larger file is taken to be unchanged, since reading many of them would make a list slow. */
const MAX_COMPARED_BYTES = 2_000_000;

export function lacksCopy(change: Change, places: Pick<Places, 'undo'>): boolean {
  if (change.kind !== 'write' || change.earlier === null) return false;
  return !existsSync(join(places.undo, change.earlier));
}

/** This is quick, and doesn't look for what has changed since. */
export function isReversible(change: Change): boolean {
  if (change.kind === 'trash') return existsSync(onDisk(change.to));
  if (change.kind === 'folder') return change.asked === true;
  return change.kind !== 'irreversible' && change.kind !== 'nothing';
}

/** Tells whether the files are still as the change left them. */
export async function isAsLeft(change: FileChange): Promise<boolean> {
  switch (change.kind) {
    case 'folder':
      return isThere(change.path);
    case 'copy':
      return isThere(change.to);
    case 'move':
      return (await isThere(change.to)) && !(await isThere(change.from));
    case 'trash':
      return !(await isThere(change.path));
    case 'write': {
      const stats = await statsAt(change.path);
      if (!stats?.isFile()) return false;
      if (stats.size > MAX_COMPARED_BYTES) return true;
      return sha256Of(await readFile(onDisk(change.path))) === change.sha256;
    }
  }
}
