import { readFile } from 'node:fs/promises';

/**
 * The desktop's folders have other names in other languages. This gives them by kind, such as
 * "documents", and written from `~`.
 */
export async function readUserFolders(userDirs: string): Promise<Record<string, string>> {
  const text = await readFile(userDirs, 'utf8').catch(() => '');
  return Object.fromEntries(
    Array.from(text.matchAll(/^XDG_(\w+)_DIR="(.*)"/gm), ([, kind = '', path = '']) => [
      kind.toLowerCase(),
      path.replace('$HOME', '~'),
    ]),
  );
}
