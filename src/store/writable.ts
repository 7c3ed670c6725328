import { accessSync, constants, existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { codeOf, Problem } from '../lib/errors.ts';
import type { Places } from '../lib/places.ts';
import { filesOf } from './damage.ts';

const ELSEWHERE = 'or set XDG_DATA_HOME to a folder that you can write to';

/** Names the cause and the fix, where SQLite would only say "unable to open database file". */
export function checkWritable({ data, database, index }: Places): void {
  let folder = data;
  while (!existsSync(folder)) folder = dirname(folder);
  const files = [join(data, 'assistant.lock'), ...filesOf(database), ...filesOf(index)];
  check(folder, constants.R_OK | constants.W_OK | constants.X_OK);
  for (const file of files) check(file, constants.R_OK | constants.W_OK);
}

function check(path: string, access: number): void {
  try {
    accessSync(path, access);
  } catch (error) {
    if (codeOf(error) === 'EROFS')
      throw new Problem(
        `Jarvis can't store its data, because ${path} is on a read-only disk. Mount that disk for writing, ${ELSEWHERE}.`,
      );
    if (codeOf(error) === 'EACCES' || codeOf(error) === 'EPERM')
      throw new Problem(
        `Jarvis can't store its data, because you have no permission to write to ${path}. Make it yours and writable, with chown or "chmod u+rwX", ${ELSEWHERE}.`,
      );
  }
}
