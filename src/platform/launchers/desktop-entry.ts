// Reads .desktop files and mimeapps.list, as freedesktop.org specifies them.
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { quote } from 'shell-quote';
import { readStart } from '../../lib/files/read-start.ts';
import type { Environment } from '../../lib/places.ts';
import { decodeText } from '../../lib/text/text.ts';

const MAX_BYTES = 200_000;
const ESCAPES: Record<string, string> = { s: ' ', n: '\n', t: '\t', r: '\r', '\\': '\\' };
const QUOTED = /"((?:\\.|[^"\\])*)"|'([^']*)'|\\(.)/gs;
const WORD = new RegExp(`(?:${QUOTED.source}|[^\\s"'\\\\])+`, 'gs');

export class DesktopEntry {
  readonly path: string;
  readonly #keys: Map<string, string>;
  readonly #suffixes: string[];

  private constructor(path: string, keys: Map<string, string>, env: Environment) {
    this.path = path;
    this.#keys = keys;
    this.#suffixes = [...languagesOf(env).map((language) => `[${language}]`), ''];
  }

  static async read(path: string, env: Environment): Promise<DesktopEntry> {
    return new DesktopEntry(path, await readGroup(path, 'Desktop Entry'), env);
  }

  get name(): string {
    return this.translations('Name')[0] ?? 'The application';
  }

  get(key: string): string | undefined {
    return this.#keys.get(key) || undefined;
  }

  is(key: string): boolean {
    return this.get(key) === 'true';
  }

  /** The user's own language comes first, and the untranslated value last. */
  translations(key: string): string[] {
    return this.#suffixes.flatMap((suffix) => this.get(key + suffix) ?? []);
  }

  list(key: string): string[] {
    return this.translations(key)
      .flatMap((value) => value.split(';'))
      .filter(Boolean);
  }

  /** Splits the command into words, with its field codes still in them. A command with an open quote has none. */
  words(): string[] {
    const command = this.get('Exec') ?? '';
    if (command.replace(WORD, '').trim() !== '') return [];
    return (command.match(WORD) ?? []).map((word) =>
      word.replace(
        QUOTED,
        (_, double?: string, single?: string, escaped?: string) =>
          double?.replace(/\\(["`$\\])/g, '$1') ?? single ?? escaped ?? '',
      ),
    );
  }

  /** Fills in the field codes. The target is a path or an address for the application to open. */
  fill(words: string[], target?: string): string[] {
    const icon = this.get('Icon');
    const values: Record<string, string | undefined> = {
      f: target,
      u: target,
      c: this.name,
      k: this.path,
    };
    const takesTarget = words.some((word) => /%[fu]/i.test(word.replaceAll('%%', '')));
    return [...words, ...(takesTarget ? [] : ['%f'])].flatMap((word) => {
      if (word === '%i') return icon ? ['--icon', icon] : [];
      if (/^%[a-z]$/i.test(word)) return values[word.slice(1).toLowerCase()] ?? [];
      return word.replace(/%([a-z%])/gi, (_, code: string) => {
        const value = code === '%' ? code : values[code.toLowerCase()];
        if (value === undefined) return '';
        // A word with spaces in it is a line for a shell, as in: sh -c "player %f".
        return code !== '%' && /\s/.test(word) ? quote([value]) : value;
      });
    });
  }
}

export function addressOf(target: string): string {
  return target.startsWith('/') ? pathToFileURL(target).href : target;
}

/** Gives the id of the application that the user chose for each type of file or address. */
export async function chosenApplications(
  { XDG_CONFIG_HOME: config, HOME: home = '/' }: Environment,
  desktopNames: readonly string[] = [],
): Promise<Map<string, string>> {
  const chosen = new Map<string, string>();
  for (const prefix of [...desktopNames.map((name) => `${name.toLowerCase()}-`), '']) {
    const path = join(config || join(home, '.config'), `${prefix}mimeapps.list`);
    for (const [type, ids] of await readGroup(path, 'Default Applications').catch(() => [])) {
      const [first] = ids.split(';');
      if (first && !chosen.has(type)) chosen.set(type, first);
    }
  }
  return chosen;
}

async function readGroup(path: string, name: string): Promise<Map<string, string>> {
  const text = decodeText((await readStart(path, MAX_BYTES)).bytes);
  const group = new RegExp(`^\\[${name}\\]\\s*$([^]*?)(?=^\\[|(?![^]))`, 'm').exec(text)?.[1] ?? '';
  return new Map(
    Array.from(group.matchAll(/^([^\s#=]+) *= *(.*)$/gm), ([, key = '', value = '']) => [
      key,
      value.trim().replace(/\\(.)/g, (whole, letter: string) => ESCAPES[letter] ?? whole),
    ]),
  );
}

/** Lists the user's languages as the keys of an entry spell them, such as sr_RS@latin, sr_RS, sr@latin and sr. */
function languagesOf({ LANGUAGE, LC_ALL, LC_MESSAGES, LANG }: Environment): string[] {
  return (LANGUAGE || LC_ALL || LC_MESSAGES || LANG || '').split(':').flatMap((locale) => {
    const [, language = '', country = '', script = ''] =
      /^([a-z]+)(_[A-Z]+)?(?:\.[^@]*)?(@.+)?$/.exec(locale) ?? [];
    const forms = [country + script, country, script, ''].map((rest) => language + rest);
    return language ? [...new Set(forms)] : [];
  });
}
