import { createHash } from 'node:crypto';
import { glob, realpath, stat } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { parse } from 'shell-quote';
import { expandHome, type Environment } from '../lib/places.ts';
import { readStart } from '../lib/files/read-start.ts';

const MAX_HASHED_BYTES = 2_000_000;
/** Root owns these, and an upgrade shouldn't end an approval. */
const SYSTEM = /^\/(usr|bin|sbin|nix|dev|proc|sys)\//;
/** Programs that run a script which the command doesn't name. */
const IMPLIED: [RegExp, string[]][] = [
  [/^make$/, ['Makefile', 'makefile', 'GNUmakefile']],
  [/^(npm|npx|pnpm|yarn|bun)$/, ['package.json']],
  [/^just$/, ['justfile', 'Justfile']],
  [/^cargo$/, ['Cargo.toml', 'build.rs']],
];

export const CODE = /\.(sh|bash|zsh|py|pyc|pth|[cm]?[jt]s|rb|pl|pm|php|lua|jar|so)$/i;

export interface Where {
  folder: string;
  home: string;
  env: Environment;
}

/** Whether the files that a command names can be told without running it. */
export function isPlain(command: string): boolean {
  return !/[$`*?[{]/.test(command.replace(/\$HOME\b/g, ''));
}

export interface Fingerprinted {
  /** A hash of a command, its folder, and every file that it names other than as its output. */
  fingerprint: string;
  /** Where it runs. */
  folders: string[];
  /** The folders that it names, and those of its scripts. */
  named: string[];
}

export async function fingerprintOf(
  command: string,
  { folder, home, env }: Where,
  salt = '',
): Promise<Fingerprinted> {
  const named = new Set<string>();
  const hash = createHash('sha256').update(JSON.stringify([command, folder, salt]));
  const words = wordsOf(command, home);
  const folders = [folder];
  for (const [at, word] of words.entries()) {
    if (/^(cd|pushd|-C)$/.test(words[at - 1] ?? ''))
      folders.push(resolve(folders.at(-1) ?? folder, word));
  }
  const names = words.flatMap((word) => [
    word,
    ...IMPLIED.flatMap(([program, files]) => (program.test(word) ? files : [])),
  ]);
  const searched = [...folders, ...(env.PATH ?? '').split(':').filter(Boolean)];
  for (const path of new Set(
    names.flatMap((name) => searched.map((base) => resolve(base, name))),
  )) {
    const real = await realpath(path).catch(() => undefined);
    if (!real || SYSTEM.test(real)) continue;
    const file = await readStart(real, MAX_HASHED_BYTES).catch(() => undefined);
    if (!file) {
      named.add(real);
      continue;
    }
    hash.update(`\0${real}\0${file.size}\0`).update(file.bytes);
    if (CODE.test(real) || file.bytes.toString('latin1', 0, 2) === '#!') {
      hash.update(await codeIn(dirname(real)));
      named.add(dirname(real));
    }
  }
  const real = await Promise.all(folders.map((one) => realpath(one).catch(() => one)));
  return { fingerprint: hash.digest('hex'), folders: real, named: [...named] };
}

/** A script loads its neighbours before the system's modules, so a new `json.py` changes what it does. */
async function codeIn(folder: string): Promise<string> {
  const files = await Array.fromAsync(
    glob(['*', '*/__init__.py', 'node_modules/*'], { cwd: folder }),
  );
  const code = files.filter((name) => CODE.test(name) || name.startsWith('node_modules/')).sort();
  const stamps = code.map((name) =>
    stat(resolve(folder, name)).then(
      ({ size, mtimeMs }) => `${name} ${size} ${mtimeMs}`,
      () => name,
    ),
  );
  return (await Promise.all(stamps)).join('\n');
}

function wordsOf(command: string, home: string): string[] {
  const tokens = command.split('\n').flatMap((line) => parse(line, { HOME: home }));
  const isOutput = (at: number): boolean => {
    const before = tokens[at - 1];
    return typeof before === 'object' && 'op' in before && before.op.startsWith('>');
  };
  return (
    tokens
      // A quoted word may be a command of its own, as after `sh -c`.
      .flatMap((token, at) =>
        typeof token === 'string' && !isOutput(at)
          ? [...new Set([token, ...token.split(/[\s;&|()<>'"=]+/)])]
          : [],
      )
      .map((word) => expandHome(word, home))
  );
}
