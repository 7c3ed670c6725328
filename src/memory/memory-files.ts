import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { unlessMissing } from '../system/errors.ts';
import { readStart } from '../system/read-start.ts';
import { decodeText } from '../system/text.ts';

export const MAX_FILE_BYTES = 20_000_000;

/** MEMORY.md and the daily notes, each with a stamp that changes when it does. */
export function memoryFiles(workspace: string): Map<string, string> {
  const files = new Map<string, string>();
  for (const name of ['MEMORY.md', ...dailyNotes(workspace)]) {
    const stats = statSync(`${workspace}/${name}`, { throwIfNoEntry: false });
    if (stats?.isFile()) files.set(name, `${stats.ino}:${stats.size}:${stats.ctimeMs}`);
  }
  return files;
}

function dailyNotes(workspace: string): string[] {
  try {
    const names = readdirSync(join(workspace, 'memory'), { recursive: true, encoding: 'utf8' });
    return names.filter((name) => /\.md$/i.test(name)).map((name) => `memory/${name}`);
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
