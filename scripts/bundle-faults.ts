// Finds imports that work in the sources, and so in the quick tests, but fail once they are bundled.
import { existsSync, readFileSync } from 'node:fs';
import { isBuiltin } from 'node:module';
import { dirname, join } from 'node:path';
import type { Metafile } from 'esbuild';

type Import = Metafile['inputs'][string]['imports'][number];

export interface Bundle {
  metafile: Metafile;
  /** The folder that the metafile's paths start from. */
  root: string;
  /** The packages that are there at run time though they aren't bundled, or that their users can do without. */
  external: string[];
}

export function faultsOf(bundle: Bundle): string[] {
  return [...lostNames(bundle), ...missingPackages(bundle), ...missingFiles(bundle)];
}

/** Node finds the names that a CommonJS module exports. A chunk that is made from one exports only `default`. */
function lostNames({ metafile: { inputs }, root }: Bundle): string[] {
  const source = (path: string): string => readFileSync(join(root, path), 'utf8');
  const quoted = ({ original, path }: Import): string =>
    `["']${RegExp.escape(original ?? path)}["']`;

  const isCommonJs = (path: string, seen: string[] = []): boolean => {
    const input = inputs[path];
    if (!input || seen.includes(path)) return false;
    const isPassedOn = (inner: Import): boolean =>
      new RegExp(`export\\s*\\*\\s*from\\s*${quoted(inner)}`).test(source(path));
    return (
      input.format === 'cjs' ||
      input.imports.some((inner) => isPassedOn(inner) && isCommonJs(inner.path, [...seen, path]))
    );
  };
  const takesOnlyDefault = (path: string, lazy: Import): boolean => {
    const call = `import\\(\\s*${quoted(lazy)}`;
    const safe = new RegExp(`\\{\\s*default:\\s*\\w+\\s*\\}\\s*=\\s*await\\s+${call}`, 'g');
    return !new RegExp(call).test(source(path).replace(safe, ''));
  };

  return Object.entries(inputs).flatMap(([path, { imports }]) =>
    imports
      .filter((one) => one.kind === 'dynamic-import' && isCommonJs(one.path))
      .filter((lazy) => !takesOnlyDefault(path, lazy))
      .map(
        (lazy) =>
          `${path} loads ${lazy.original ?? lazy.path} with import(), which gives none of a CommonJS module's names once it is bundled. Import those names in a file of your own, and load that file with import().`,
      ),
  );
}

/** A checkout has every package in node_modules/, while the Debian package has only the unbundled ones. */
function missingPackages({ metafile: { outputs }, external }: Bundle): string[] {
  const isThere = (name: string): boolean =>
    isBuiltin(name) || external.some((one) => name === one || name.startsWith(`${one}/`));
  return Object.entries(outputs).flatMap(([path, { imports }]) =>
    imports
      .filter((one) => one.external && !isThere(one.path))
      .map(
        (one) => `${path} needs ${one.path}, which is neither bundled nor in scripts/unbundled.ts.`,
      ),
  );
}

/** A thread's file is named relative to the code that starts it, and bundling may move that code into a chunk. */
function missingFiles({ metafile: { outputs }, root }: Bundle): string[] {
  const BESIDE = /new URL\(\s*["']([^"']+\.[cm]?js)["'],\s*import\.meta\.url/g;
  return Object.keys(outputs).flatMap((path) =>
    [...readFileSync(join(root, path), 'utf8').matchAll(BESIDE)]
      .map(([, name = '']) => join(dirname(path), name))
      .filter((file) => !existsSync(join(root, file)))
      .map((file) => `${path} runs ${file}, which the build doesn't make.`),
  );
}
