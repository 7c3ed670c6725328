import { readlink } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { codeOf, Problem } from '../errors.ts';
import { nameOf, onDisk, usualSpelling } from './raw-names.ts';

/** This is the kernel's own limit. */
const MAX_LINKS = 40;

export interface Resolved {
  /** It has no links and no `..` in it. Its last parts may not exist yet. */
  path: string;
  /** These links were followed on the way. */
  links: string[];
}

/** Resolves an absolute path as the kernel would, also when it ends in a dangling link or a new name. */
export function resolveLinks(absolute: string): Promise<Resolved> {
  return resolveWith(absolute, linkTarget);
}

/** Resolves many paths at one moment, and looks only once at the folders that they share. */
export function linkResolver(): typeof resolveLinks {
  const targets = new Map<string, Promise<string | undefined>>();
  const remembered: typeof linkTarget = (path) => {
    const target = targets.get(path) ?? linkTarget(path);
    targets.set(path, target);
    return target;
  };
  return (absolute) => resolveWith(absolute, remembered);
}

async function resolveWith(absolute: string, targetOf: typeof linkTarget): Promise<Resolved> {
  const pending = usualSpelling(absolute).split('/');
  const links: string[] = [];
  let path = '/';
  for (let part = pending.shift(); part !== undefined; part = pending.shift()) {
    const next = part === '..' ? dirname(path) : join(path, part);
    const target = await targetOf(next);
    if (target === undefined) {
      path = next;
      continue;
    }
    if (links.push(next) > MAX_LINKS) throw new Problem(`${absolute} is a loop of links.`);
    if (target.startsWith('/')) path = '/';
    pending.unshift(...target.split('/'));
  }
  return { path, links };
}

async function linkTarget(path: string): Promise<string | undefined> {
  try {
    return nameOf(await readlink(onDisk(path), 'buffer'));
  } catch (error) {
    if (['EINVAL', 'ENOENT', 'ENOTDIR', 'EACCES'].includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}
