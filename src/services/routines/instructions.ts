import { join } from 'node:path';
import { Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { readText } from '../../lib/files/read-start.ts';
import { isWithin } from '../../lib/places.ts';

const MAX_BYTES = 64_000;

interface Located {
  folder: string;
  blueprint: string;
}

/** Gives the file that holds a routine's instructions. A project may come from anyone, so a link mustn't lead out of it. */
export async function instructionsFileOf({ folder, blueprint }: Located): Promise<string> {
  const [{ path }, home] = await Promise.all([
    resolveLinks(blueprint),
    resolveLinks(join(folder, '.kaizen')),
  ]);
  if (!isWithin(path, folder) && !isWithin(path, home.path))
    throw new Problem(
      `${blueprint} is a link that leads out of ${folder}. Put the file itself there.`,
    );
  return path;
}

/** Gives exactly what the routine is told to do, which is empty if nothing has been written. */
export async function instructionsOf(routine: Located): Promise<string> {
  return (await readText(await instructionsFileOf(routine), MAX_BYTES))?.trim() ?? '';
}
