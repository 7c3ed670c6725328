import { lstatSync, readdirSync, type Dirent } from 'node:fs';
import { attempt, isSecret, serveJob } from '../../src/skills/job-api.ts';

const SEARCH_MS = 15_000;
/** Each hidden path needs a mount, and bubblewrap takes a limited number of arguments. */
const MAX_HIDDEN = 2000;
/** Package folders are skipped, since they hold a great many files and any keys in them are other people's samples. */
const PACKAGES =
  /\/(node_modules|site-packages|\.rustup|\.npm|\.git\/objects|\.cargo\/registry|go\/pkg\/mod)$/;

interface Hidden {
  folders: string[];
  files: string[];
}

/** Finds the secrets under the roots, and also named pipes, which stay writable on a read-only mount. */
export function findHidden({ roots, secrets }: Record<'roots' | 'secrets', string[]>): Hidden {
  const hidden: Hidden = { folders: [], files: [] };
  const deadline = performance.now() + SEARCH_MS;
  const folders = [...roots];
  for (const folder of folders) {
    const near = {
      secrets: secrets.filter((secret) => secret.startsWith(folder) || folder.startsWith(secret)),
    };
    for (const entry of list(folder, hidden)) {
      const path = `${folder}/${entry.name}`;
      if (entry.isSymbolicLink()) continue;
      if (entry.isFIFO() || isSecret(path, near))
        (entry.isDirectory() ? hidden.folders : hidden.files).push(path);
      else if (entry.isDirectory() && !PACKAGES.test(path)) folders.push(path);
    }
    if (performance.now() > deadline || hidden.folders.length + hidden.files.length > MAX_HIDDEN) {
      throw new Error(
        'There are too many files here to hide the secrets among them. Use run_command.',
      );
    }
  }
  return hidden;
}

/** A folder that can't be listed can't be checked, so it is hidden whole. */
function list(folder: string, hidden: Hidden): Dirent[] {
  const entries = attempt(() => readdirSync(folder, { withFileTypes: true }));
  if (!entries && attempt(() => lstatSync(folder))) hidden.folders.push(folder);
  return entries ?? [];
}

await serveJob(findHidden);
