// Fetches Debian's packages and reads the gettext catalogues in them.
import { execFileSync } from 'node:child_process';
import { globSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

export interface Message {
  english: string;
  translation: string;
}

const LITTLE_ENDIAN = 0x950412de;

/** Unpacks the packages into the folder, without installing them, and gives the version of each. */
export function unpack(packages: string[], folder: string): Record<string, string> {
  const run = (command: string, ...args: string[]): string =>
    execFileSync(command, args, { cwd: folder, encoding: 'utf8' }).trim();
  run('apt-get', 'download', ...packages);
  const versions = globSync('*.deb', { cwd: folder })
    .sort()
    .map((file): [string, string] => {
      run('dpkg-deb', '--extract', file, '.');
      return [
        run('dpkg-deb', '--field', file, 'Package'),
        run('dpkg-deb', '--field', file, 'Version'),
      ];
    });
  return Object.fromEntries(versions);
}

/** By language, such as "pt_BR". Each message is there once, and English itself is left out. */
export function readCatalogues(folder: string): Map<string, Message[]> {
  const files = globSync('**/LC_MESSAGES/*.mo', { cwd: folder }).sort();
  const byLanguage = Map.groupBy(files, (file) => file.split('/').at(-3) ?? '');
  const languages = [...byLanguage.keys()].filter((name) => !/^en([_@]|$)/.test(name)).sort();
  return new Map(
    languages.map((language) => {
      const all = (byLanguage.get(language) ?? []).flatMap((file) => read(join(folder, file)));
      const unique = new Map(all.map((one) => [`${one.english}\0${one.translation}`, one]));
      return [language, [...unique.values()].filter((one) => one.english !== one.translation)];
    }),
  );
}

/** A compiled catalogue is two tables of lengths and offsets: the originals, and their translations. */
function read(path: string): Message[] {
  const file = readFileSync(path);
  const number = (at: number): number =>
    file.readUInt32LE(0) === LITTLE_ENDIAN ? file.readUInt32LE(at) : file.readUInt32BE(at);
  const entry = (table: number, index: number): Buffer => {
    const at = number(table) + 8 * index;
    return file.subarray(number(at + 4), number(at + 4) + number(at));
  };
  const charset = /charset=([\w-]+)/.exec(entry(16, 0).toString())?.[1] ?? 'utf-8';
  const decoder = new TextDecoder(charset);
  return Array.from({ length: number(8) - 1 }, (_, index) => ({
    english: shown(entry(12, index + 1).toString()),
    translation: shown(decoder.decode(entry(16, index + 1))),
  }));
}

/** As the user sees it: the singular alone, with no context, markup, placeholders or marks for access keys. */
function shown(entry: string): string {
  const text = entry.split('\0')[0]?.split('\x04').at(-1) ?? '';
  return text
    .replace(/<[^>]*>|%(\d+\$)?['\d.]*l*[a-z]|%\d+|\$?\{\w*\}|[(（][_&].[)）]/gi, ' ')
    .replace(/[_&]/g, '')
    .trim();
}
