import { realpath, stat } from 'node:fs/promises';
import { resolve } from 'node:path';
import { Exit, Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { placesOf } from '../../lib/places.ts';

/** The target is the workspace when no folder is given. */
export async function targetOf(given: string | undefined): Promise<string> {
  if (given === undefined) return (await resolveLinks(placesOf(process.env).workspace)).path;
  if ((await stat(given).catch(() => undefined))?.isDirectory()) return realpath(given);
  throw new Problem(`${resolve(given)} is not a folder.`, Exit.usage);
}
