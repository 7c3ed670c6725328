import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../system/errors.ts';
import { readStart } from '../system/read-start.ts';
import { decodeText } from '../system/text.ts';

export const MAX_FILE_BYTES = 20_000_000;
/** A link may lead in a circle. */
const MAX_DEPTH = 8;

/** MEMORY.md and the daily notes, each with a stamp that changes when it does. */
export function memoryFiles(workspace: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const name of ['MEMORY.md', ...dailyNotes(workspace)]) {
    const stats = statSync(`${workspace}/${name}`, { throwIfNoEntry: false });
    if (stats?.isFile()) files.set(name, `${stats.ino}:${stats.size}:${stats.ctimeMs}`);
  }
  return files;
}

/** By hand, since a recursive listing looks at each file as well. */
function dailyNotes(workspace: string, folder = 'memory'): string[] {
  try {
    return readdirSync(join(workspace, folder), { withFileTypes: true }).flatMap((entry) => {
      const name = `${folder}/${entry.name}`;
      if (/\.md$/i.test(name) && !entry.isDirectory()) return name;
      return entry.isFile() || name.split('/').length > MAX_DEPTH
        ? []
        : dailyNotes(workspace, name);
    });
  } catch (error) {
    unlessMissing(error);
    return [];
  }
}

/** For the index, which reads the start of a file that is over the limit. */
export async function readNotes(path: string): Promise<string> {
  const file = await readStart(path, MAX_FILE_BYTES).catch(unlessMissing);
  return file ? decodeText(file.bytes) : '';
}

export function today(now = new Date()): string {
  // Swedish dates are ISO dates, in local time.
  return now.toLocaleDateString('sv');
}
