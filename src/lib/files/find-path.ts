import { lstat, readdir } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { Problem, unlessMissing } from '../errors.ts';
import { resolveLinks } from './links.ts';
import { plainForm } from '../text/lookalikes.ts';
import { nameOf, onDisk } from './raw-names.ts';

const MAX_SUGGESTIONS = 5;

/**
 * Puts the real name in place of each missing part of an absolute path, where exactly one name looks the same. It fails
 * with suggestions when several do, or when one is only close. With nothing like it, the path comes back as it was.
 */
export async function findPath(path: string): Promise<string> {
  if (await exists(path)) return path;
  const parent = await findPath(dirname(path));
  const name = basename(path);
  // `join` would fold `link/..` away before the link is followed.
  if (await exists(`${parent}/${name}`)) return `${parent}/${name}`;

  const folder = (await resolveLinks(parent)).path;
  const names = (await readdir(onDisk(folder), 'buffer').catch(() => [])).map(nameOf);
  const close = names.filter((other) => roughForm(other) === roughForm(name)).sort();
  const same = close.filter((other) => plainForm(other) === plainForm(name));
  if (same.length === 1) return join(folder, ...same);
  if (close.length === 0) return `${parent === '/' ? '' : parent}/${name}`;
  const suggestions = close.slice(0, MAX_SUGGESTIONS).map(quoted).join(' or ');
  throw new Problem(`${join(folder, name)} does not exist. Did you mean ${suggestions}?`);
}

/** A path that can't be examined counts as existing, so that the tool reports the real cause. */
function exists(path: string): Promise<boolean> {
  return lstat(onDisk(path))
    .catch(unlessMissing)
    .then(Boolean, () => true);
}

function roughForm(name: string): string {
  return plainForm(name.normalize('NFKC'))
    .replace(/[\s\p{Cf}]/gu, '')
    .toLowerCase();
}

/** Names that look the same can be told apart only by the codes of their characters. */
function quoted(name: string): string {
  const codes = new Set(
    name
      .match(/(?! )[\p{Z}\p{Cf}\u0300-\u036f\u2010-\u201f]/gu)
      ?.map((char) => `U+${char.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}`),
  );
  return codes.size > 0 ? `"${name}" (with ${[...codes].join(', ')})` : `"${name}"`;
}
