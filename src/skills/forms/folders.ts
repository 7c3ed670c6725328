import { readdir, stat } from 'node:fs/promises';
import { Problem } from '../../lib/errors.ts';
import { expandHome } from '../../lib/places.ts';

const MAX_COMPLETIONS = 30;

export async function checkFolder(typed: string, home: string): Promise<void> {
  if (!/^~?\//.test(typed)) throw new Problem('Enter a whole path, such as ~/Documents.');
  const found = await stat(expandHome(typed, home)).catch(() => undefined);
  if (!found?.isDirectory()) throw new Problem(`There is no folder at ${typed}.`);
}

/** Lists the folders whose paths start as the text does. An empty text gives those in the home folder. */
export async function completeFolder(typed: string, home: string): Promise<string[]> {
  const [, parent = '~/', start = typed] = /^(~?\/(?:.*\/)?)(.*)$/.exec(typed) ?? [];
  const entries = await readdir(expandHome(parent, home), { withFileTypes: true }).catch(() => []);
  return entries
    .filter((entry) => entry.isDirectory())
    .map(({ name }) => name)
    .filter((name) =>
      start ? name.toLowerCase().startsWith(start.toLowerCase()) : name[0] !== '.',
    )
    .sort()
    .slice(0, MAX_COMPLETIONS)
    .map((name) => parent + name);
}
