import { readdirSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { attempt, isSecret, isWithin, nameOf, onDisk } from '../../src/skills/job-api.ts';
import type { Skip } from './skipped.ts';

const SYSTEM = /^\/(proc|sys|dev(?!\/shm\/))(\/|$)/;

export interface Ground {
  /** This path has no links in it. */
  roots: string[];
  secrets: string[];
  /** These files are in the prompt anyway. */
  inlined: string[];
}

export interface Place {
  /** This is the path as the user knows it, through their links. */
  path: string;
  real: string;
}

export interface Met extends Place {
  name: string;
  /** A link counts as a file unless the file is also met under another name. */
  isFile: boolean;
}

type Walk = Generator<Met>;

/** Walks breadth first, so that what is near the top is read first. Links wait, so that a file is met by its own name if it can be. */
export function* walk({ roots, secrets, inlined }: Ground, skip: Skip): Walk {
  const folders: Place[] = roots.map((path) => ({ path, real: path }));
  const links: Met[] = [];
  const seen = new Set(roots);

  function isAllowed({ path, real }: Place, near: string[]): boolean {
    if (isSecret(real, { secrets: near })) skip('secret', path);
    else if (inlined.includes(real)) skip('inlined', path);
    else if (SYSTEM.test(real)) skip('system', path);
    else return true;
    return false;
  }

  function* visit(met: Met, isFolder: boolean): Walk {
    const isNew = !seen.has(met.real);
    seen.add(met.real);
    if (isFolder && isNew) folders.push(met);
    yield isNew ? met : { ...met, isFile: false };
  }

  function* list(folder: Place): Walk {
    const read = (): Dirent<Buffer>[] =>
      readdirSync(onDisk(folder.real), { withFileTypes: true, encoding: 'buffer' });
    const entries = roots.includes(folder.path) ? read() : attempt(read);
    if (!entries) skip('unreadable', folder.path);
    const near = secrets.filter(
      (secret) => secret.startsWith(folder.real) || folder.real.startsWith(secret),
    );
    for (const entry of entries ?? []) {
      const name = nameOf(entry.name);
      const [path, real] = [childOf(folder.path, name), childOf(folder.real, name)];
      const met = { path, real, name, isFile: entry.isFile() };
      if (name.startsWith('.') || name === 'node_modules') skip('hidden', path);
      else if (!isAllowed(met, near)) continue;
      else if (entry.isSymbolicLink()) links.push(met);
      else yield* visit(met, entry.isDirectory());
    }
  }

  function* follow(link: Met): Walk {
    const real = attempt(() => nameOf(realpathSync.native(onDisk(link.real), 'buffer')));
    const stats = real === undefined ? undefined : attempt(() => statSync(onDisk(real)));
    if (real === undefined || !stats) {
      skip('brokenLink', link.path);
      yield link;
    } else if (!seen.has(real) && roots.some((root) => isWithin(root, real))) {
      skip('linkUpwards', link.path);
      yield link;
    } else if (isAllowed({ ...link, real }, secrets)) {
      yield* visit({ ...link, real, isFile: stats.isFile() }, stats.isDirectory());
    }
  }

  while (folders.length > 0) {
    for (const folder of folders) yield* list(folder);
    folders.length = 0;
    for (const link of links.splice(0)) yield* follow(link);
  }
}

function childOf(folder: string, name: string): string {
  return `${folder === '/' ? '' : folder}/${name}`;
}
