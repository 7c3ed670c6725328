import { readdirSync, statSync, type Dirent } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../../lib/errors.ts';
import { stampOf } from '../../lib/files/file-stamp.ts';
import { readStart } from '../../lib/files/read-start.ts';
import { decodeText } from '../../lib/text/text.ts';
import { zoneOf } from '../time/clock.ts';

export const MAX_FILE_BYTES = 20_000_000;
/** A link may lead in a circle. */
const MAX_DEPTH = 8;

export interface Visitor {
  /** It is called before the folder is listed. */
  folder(path: string): void;
  /** It is called for a name through which a file may change with no change in a listed folder. */
  outside(path: string): void;
}

/** These files of notes are in the prompt, and say what is true now. The daily notes are a diary. */
const STANDING = ['MEMORY.md', 'USER.md'];

export const isStanding = (source: string): boolean => STANDING.includes(source);

/** Lists MEMORY.md, USER.md and the daily notes, each with a stamp that changes when it does. */
export function memoryFiles(workspace: string, visitor?: Visitor): Map<string, string> {
  const files = new Map<string, string>();
  const add = (name: string): void => {
    const path = `${workspace}/${name}`;
    const stats = statSync(path, { throwIfNoEntry: false });
    if (!stats?.isFile()) return;
    if (stats.nlink > 1) visitor?.outside(path);
    files.set(name, stampOf(stats));
  };
  // The walk is written out, since Node's recursive listing looks at each file as well.
  const walk = (folder: string): void => {
    visitor?.folder(join(workspace, folder));
    for (const entry of entriesOf(join(workspace, folder))) {
      const name = `${folder}/${entry.name}`;
      if (entry.isSymbolicLink()) visitor?.outside(join(workspace, name));
      if (/\.md$/i.test(name) && !entry.isDirectory()) add(name);
      else if (!entry.isFile() && name.split('/').length <= MAX_DEPTH) walk(name);
    }
  };
  for (const name of [...STANDING, 'memory']) visitor?.outside(join(workspace, name));
  STANDING.forEach(add);
  walk('memory');
  return files;
}

function entriesOf(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true });
  } catch (error) {
    unlessMissing(error);
    return [];
  }
}

/** A file that is over the limit still has its start indexed. */
export async function readNotes(path: string): Promise<string> {
  const file = await readStart(path, MAX_FILE_BYTES).catch(unlessMissing);
  return file ? decodeText(file.bytes) : '';
}

export function today(now = new Date()): string {
  // Swedish dates are ISO dates, and the zone is read afresh since a laptop travels.
  return now.toLocaleDateString('sv', { timeZone: zoneOf(process.env) });
}
