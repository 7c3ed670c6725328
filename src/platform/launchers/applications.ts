import { readdir } from 'node:fs/promises';
import { join } from 'node:path';
import { distance } from 'fastest-levenshtein';
import type { Programs } from '../../lib/processes/programs.ts';
import { readStart } from '../../lib/files/read-start.ts';
import { decodeText, fold } from '../../lib/text/text.ts';
import type { DetectedDesktop } from '../detect.ts';

const MAX_BYTES = 200_000;

export interface Application {
  id: string;
  path: string;
  name: string;
  /** The user may call it by any of its names, its id or its command. */
  names: string[];
  /** Its generic names, keywords and categories let the user ask for "a browser". */
  kinds: string[];
}

/** Finds the installed applications from their .desktop entries. */
export class Applications {
  readonly #folders: string[];
  readonly #desktop: DetectedDesktop;
  readonly #programs: Programs;

  constructor(folders: string[], desktop: DetectedDesktop, programs: Programs) {
    this.#folders = folders;
    this.#desktop = desktop;
    this.#programs = programs;
  }

  async list(): Promise<Application[]> {
    const paths = new Map<string, string>();
    for (const folder of this.#folders) {
      for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
        const id = name.replaceAll('/', '-');
        if (id.endsWith('.desktop') && !paths.has(id)) paths.set(id, join(folder, name));
      }
    }
    return (
      await Promise.all([...paths].map(([id, path]) => this.#read(id, path).catch(() => [])))
    ).flat();
  }

  launch({ path }: Pick<Application, 'path'>): Promise<void> {
    return this.#programs.launch('gio', ['launch', path]);
  }

  /** Opens a file or an address in whichever application is the user's choice for it. */
  open(target: string): Promise<void> {
    return this.#programs.launch('xdg-open', [target]);
  }

  async #read(id: string, path: string): Promise<Application[]> {
    const group =
      /^\[Desktop Entry\]\s*$([^]*?)(?=^\[|(?![^]))/m.exec(
        decodeText((await readStart(path, MAX_BYTES)).bytes),
      )?.[1] ?? '';
    const keys = new Map(
      [...group.matchAll(/^([\w-]+(?:\[.+?\])?) *= *(.*)$/gm)].map(([, key, value = '']) => [
        key,
        value.trim(),
      ]),
    );
    const { LANG: lang = '' } = this.#programs.env;
    const locales = [`[${lang.replace(/\..*/, '')}]`, `[${lang.replace(/[_.].*/, '')}]`, ''];
    const values = (key: string): string[] =>
      locales.flatMap((locale) => keys.get(key + locale)?.split(';') ?? []).filter(Boolean);
    const here = (key: string): boolean =>
      values(key).some((name) => this.#desktop.names.includes(name));
    const [name] = values('Name');
    const tryExec = keys.get('TryExec');
    const hidden =
      keys.get('NoDisplay') === 'true' ||
      keys.get('Hidden') === 'true' ||
      here('NotShowIn') ||
      (keys.has('OnlyShowIn') && !here('OnlyShowIn'));
    if (
      !name ||
      hidden ||
      keys.get('Type') !== 'Application' ||
      (tryExec && !this.#programs.find(tryExec))
    )
      return [];
    const command = /^"?(?:\S*\/)?([^\s"]+)"?(?: +%\w)?$/.exec(keys.get('Exec') ?? '')?.[1] ?? [];
    const names = [
      ...values('Name'),
      id.replace(/\.desktop$/, '').replace(/.*\./, ''),
      command,
    ].flat();
    const categories = values('Categories').map((category) =>
      category.replace(/(?<=[a-z])(?=[A-Z])/g, ' '),
    );
    return [
      {
        id,
        path,
        name,
        names,
        kinds: [...values('GenericName'), ...values('Keywords'), ...categories],
      },
    ];
  }
}

/** Finds the applications that the words name beyond doubt, since no model checks an instant command. */
export function namedApplications(said: string, applications: Application[]): Application[] {
  return bestApplications(said, applications, false);
}

/** Finds the applications that fit a loose name best: by name, then by kind, then by a name that sounds alike. */
export function bestApplications(
  said: string,
  applications: Application[],
  loosely = true,
): Application[] {
  const wordsOf = (text: string): string[] => fold(text).match(/[\p{L}\p{N}]+/gu) ?? [];
  const wanted = wordsOf(said.replace(/^(the|my|an?) | (app|application|program)$/gi, ''));
  const joined = wanted.join('');
  const is = (text: string): boolean => wordsOf(text).join('') === joined;
  const has = (text: string): boolean => wanted.every((word) => wordsOf(text).includes(word));
  const near = (text: string): boolean =>
    [wordsOf(text).join(''), ...wordsOf(text)].some(
      (word) => distance(word, joined) <= Math.floor((joined.length - 1) / 4),
    );
  const tests: ((application: Application) => boolean)[] = [
    ({ name }) => is(name),
    ({ names }) => names.some(is),
    ({ names }) => names.some(has),
    ({ kinds }) => kinds.some(is),
  ];
  if (loosely)
    tests.push(
      ({ names, kinds }) => has([...names, ...kinds].join(' ')),
      ({ names }) => names.some(near),
    );
  return joined === ''
    ? []
    : (tests.map((test) => applications.filter(test)).find((found) => found.length > 0) ?? []);
}
