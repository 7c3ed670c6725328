import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const THIS_CHECKOUT = join(import.meta.dirname, '../..');

/** Gives the folder of a built checkout. A commit is unpacked under .runtime/ and set up the first time. */
export function baselineCheckout(commitOrFolder: string): string {
  if (existsSync(join(commitOrFolder, 'bin/jarvis'))) return resolve(commitOrFolder);
  const commit = commitId(commitOrFolder);
  const folder = join(THIS_CHECKOUT, '.runtime', `baseline-${commit}`);
  const ready = join(folder, '.runtime/ready');
  if (existsSync(ready)) return folder;

  const archive = join(folder, 'sources.tar');
  mkdirSync(folder, { recursive: true });
  git('archive', `--output=${archive}`, commit);
  execFileSync('tar', ['-xf', archive], { cwd: folder });
  rmSync(archive);
  execFileSync(join(folder, 'scripts/setup'), {
    // With a cache of its own, it can't replace the user's models with older versions.
    env: { ...process.env, XDG_CACHE_HOME: join(folder, '.runtime/cache') },
    stdio: 'inherit',
  });
  writeFileSync(ready, '');
  return folder;
}

function commitId(name: string): string {
  try {
    return git('rev-parse', '--quiet', '--verify', '--short=12', `${name}^{commit}`);
  } catch (cause) {
    throw new Error(`${name} is neither a checkout of Jarvis nor a commit in this one.`, { cause });
  }
}

function git(...args: string[]): string {
  return execFileSync('git', args, { cwd: THIS_CHECKOUT, encoding: 'utf8' }).trim();
}
