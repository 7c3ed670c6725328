import { access, constants, stat, writeFile } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import { Problem, unlessMissing } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';

/** Checks the path now, so that a mistake in it shows before the work is done and not after. */
export async function outputFile(given: string): Promise<(bytes: Buffer) => Promise<void>> {
  const stats = await stat(given).catch(unlessMissing);
  if (stats?.isDirectory()) throw new Problem(`${given} is a folder. Name a file to write.`);
  // A device or a pipe, such as /dev/stdout, must be written to and not replaced.
  if (stats && !stats.isFile()) return (bytes) => writeFile(given, bytes);
  const { path } = await resolveLinks(resolve(given));
  await access(dirname(path), constants.W_OK);
  return (bytes) => writeAtomically(path, bytes);
}
