import { readdir } from 'node:fs/promises';
import { basename, dirname, extname, join, parse } from 'node:path';
import { contentWords, isWithin, type Paths } from '../../src/skills/api.ts';
import { statsOf } from './entries.ts';

/** These bounds keep a guess quick in a large home folder. search_files goes further. */
const MAX_DEPTH = 4;
const MAX_FOLDERS = 2000;
const FILLERS = new Set(['file', 'folder', 'document']);

export interface Located {
  path: string;
  /** The name was matched loosely, so the user must be told which file it came to. */
  isGuess: boolean;
}

/**
 * Finds what a name such as "the gas bill" or "invoice.txt" stands for, when no such path exists. A full path with
 * an ending is taken at its word. With no match, the path comes back as it was, and the tool reports that it is missing.
 */
export async function locate(
  given: string,
  paths: Paths,
  find: 'find' | 'findEntry' = 'find',
): Promise<Located> {
  const path = await paths[find](given);
  const isRelative = !/^[~/]/.test(given);
  if ((await statsOf(path)) || (!isRelative && extname(given) !== ''))
    return { path, isGuess: false };
  const folder = dirname(given);
  const roots = await Promise.all(
    (isRelative ? [folder, folder === '.' ? '~' : `~/${folder}`] : [folder]).map((one) =>
      paths.resolve(one),
    ),
  );
  const matches = bestMatches(basename(given), await entriesUnder(roots, paths));
  const [match, another] = matches;
  // The names are left out, since a stranger may have chosen them and this error counts as trusted.
  if (another)
    throw new Error(
      `${matches.length} files match "${given}". Use search_files to see them, and ask which one is meant.`,
    );
  if (!match && isRelative && extname(given) === '')
    throw new Error(
      `${given} does not exist, and no name is like it. Use search_files to look for words inside files.`,
    );
  return match ? { path: await paths[find](match), isGuess: true } : { path, isGuess: false };
}

/** A name that has just these words wins over those that have more. */
function bestMatches(name: string, entries: string[]): string[] {
  if (/\.[a-z]\w{0,4}$/i.test(name))
    return entries.filter(
      (path) =>
        wordsOf(basename(path)).join() === wordsOf(name).join() &&
        extname(path).toLowerCase() === extname(name).toLowerCase(),
    );
  const wanted = wordsOf(name).filter((word) => !FILLERS.has(word) || wordsOf(name).length === 1);
  if (wanted.length === 0) return [];
  const holds = (text: string): boolean => wanted.every((word) => wordsOf(text).includes(word));
  const named = entries.filter((path) => holds(basename(path)));
  const exact = named.filter((path) => wordsOf(parse(path).name).length === wanted.length);
  if (named.length > 0) return exact.length > 0 ? exact : named;
  // "The pancake recipe" may be recipes/pancakes.md.
  return entries.filter(
    (path) =>
      holds(`${basename(dirname(path))} ${basename(path)}`) && !holds(basename(dirname(path))),
  );
}

function wordsOf(text: string): string[] {
  return contentWords(text).map((word) => word.replace(/(?<=\p{L}{3})s$/u, ''));
}

/** Hidden files and secrets are never guessed at, and links aren't followed. */
async function entriesUnder(roots: string[], paths: Paths): Promise<string[]> {
  const { secrets, inlined } = await paths.rules();
  const isOpen = (path: string): boolean =>
    !inlined.includes(path) && !secrets.some((secret) => isWithin(path, secret));
  const found = new Set<string>();
  const folders = roots.filter(isOpen).map((path) => ({ path, depth: 1 }));
  for (const { path: folder, depth } of folders) {
    for (const entry of await readdir(folder, { withFileTypes: true }).catch(() => [])) {
      const path = join(folder, entry.name);
      if (entry.name.startsWith('.') || entry.name === 'node_modules' || !isOpen(path)) continue;
      found.add(path);
      if (entry.isDirectory() && depth < MAX_DEPTH && folders.length < MAX_FOLDERS)
        folders.push({ path, depth: depth + 1 });
    }
  }
  return [...found];
}
