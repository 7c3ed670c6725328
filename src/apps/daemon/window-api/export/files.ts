import { createReadStream, type Stats } from 'node:fs';
import { chmod, copyFile, lstat, mkdir, readdir, symlink, writeFile } from 'node:fs/promises';
import { basename, dirname, join, relative } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { attempt, codeOf, unlessMissing } from '../../../../lib/errors.ts';
import { HIDDEN_KEY } from '../../../../lib/secrets/keys.ts';
import { resolveLinks } from '../../../../lib/files/links.ts';
import { isWithin } from '../../../../lib/places.ts';
import { readTextFile, type TextFile } from '../../../../lib/files/text-file.ts';
import type { Mask } from '../../../../lib/secrets/mask.ts';

/** In YAML the usual mark would be read as a list, or would end one. */
export const HIDDEN_IN_YAML = 'KEY_HIDDEN';
const MAX_TEXT_BYTES = 20_000_000;
/** This is longer than any key, so that none is missed where two pieces of a file meet. */
const OVERLAP = 16_000;

/** `name` is its path in the export, and `path` where its content is now. */
export type Item = { name: string; path: string } & (
  | { kind: 'folder' }
  | { kind: 'file'; mode: number }
  | { kind: 'link'; to: string }
  | { kind: 'left out'; reason: string }
);

/** Lists everything at or under `path`, each folder before what it holds. */
export async function listItems(path: string): Promise<Item[]> {
  const root = (await resolveLinks(path)).path;
  const list = async (at: string, name: string, stats: Stats | undefined): Promise<Item[]> => {
    const item = { name, path: at };
    const leftOut = (reason: string): Item[] => [{ ...item, kind: 'left out', reason }];
    if (!stats) return leftOut("it couldn't be read");
    if (stats.isFile()) return [{ ...item, kind: 'file', mode: stats.mode }];
    if (stats.isSymbolicLink()) {
      const to = await resolveLinks(at).catch(() => undefined);
      if (!to) return leftOut('it is a loop of links');
      if (isWithin(to.path, root))
        return [{ ...item, kind: 'link', to: relative(dirname(at), to.path) || '.' }];
      // Kept as a link, it would lead whoever packs the export to the file with its keys.
      const target = await lstat(to.path).catch(() => undefined);
      return target?.isFile() ? list(to.path, name, target) : leftOut(`it is a link to ${to.path}`);
    }
    if (!stats.isDirectory()) return leftOut('it is a pipe, a socket or a device');
    if (basename(at) === '.git') return leftOut("a repository's history may hold keys, packed");
    const names = await readdir(at).catch(() => undefined);
    if (!names) return leftOut("it couldn't be read");
    const children: Item[][] = [];
    for (const child of names.sort()) {
      const childStats = await lstat(join(at, child)).catch(() => undefined);
      children.push(await list(join(at, child), join(name, child), childStats));
    }
    return [{ ...item, kind: 'folder' }, ...children.flat()];
  };
  const stats = await lstat(root).catch(unlessMissing);
  return stats ? list(root, basename(path), stats) : [];
}

/** Gives nothing for a file that is binary, very large or unreadable. */
export function textOf(path: string): Promise<TextFile | undefined> {
  return readTextFile(path, MAX_TEXT_BYTES).catch(() => undefined);
}

export type Outcome = 'whole' | 'masked' | { leftOut: string };

/** `edit` first takes out the secrets that are known by their place in this file. */
export async function copyItem(
  item: Item,
  folder: string,
  mask: Mask,
  edit: (text: string) => string = (text) => text,
): Promise<Outcome> {
  const to = join(folder, item.name);
  if (item.kind === 'left out') return { leftOut: item.reason };
  if (item.kind !== 'file') {
    await (item.kind === 'link' ? symlink(item.to, to) : mkdir(to, { mode: 0o700 }));
    return 'whole';
  }
  const mode = (item.mode & 0o100) | 0o600;
  const file = await textOf(item.path);
  if (file) {
    const masked = await maskedText(item.name, edit(file.text), mask);
    await writeFile(to, file.encode(masked), { mode });
    return masked === file.text ? 'whole' : 'masked';
  }
  try {
    if (await holdsKey(item.path, mask)) return { leftOut: "it holds a key that can't be masked" };
  } catch (error) {
    if (codeOf(error) === undefined) throw error;
    return { leftOut: "it couldn't be read" };
  }
  await copyFile(item.path, to);
  await chmod(to, mode);
  return 'whole';
}

async function maskedText(name: string, text: string, mask: Mask): Promise<string> {
  const value = name.endsWith('.json') ? attempt((): unknown => JSON.parse(text)) : undefined;
  if (value !== undefined) {
    const masked = await mask.json(value);
    if (!isDeepStrictEqual(masked, value)) return `${JSON.stringify(masked, null, 2)}\n`;
  }
  const masked = await mask.text(text);
  return /\.ya?ml$/i.test(name) && masked.includes(HIDDEN_KEY)
    ? masked.replaceAll(HIDDEN_KEY, HIDDEN_IN_YAML)
    : masked;
}

/** Looks at the stretches of readable text in a file, as `strings` does. */
async function holdsKey(path: string, mask: Mask): Promise<boolean> {
  let last = '';
  for await (const piece of createReadStream(path, { encoding: 'latin1', highWaterMark: 1e6 })) {
    const both = last + String(piece);
    const readable = both.match(/[ -~\n]{8,}/g)?.join('\n') ?? '';
    if ((await mask.text(readable)) !== readable) return true;
    last = both.slice(-OVERLAP);
  }
  return false;
}
