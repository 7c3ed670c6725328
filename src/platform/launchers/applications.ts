import { readdir } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { throwIfBug } from 'agent-harness/bugs';
import { quote } from 'shell-quote';
import { Problem } from '../../lib/errors.ts';
import { isWithin } from '../../lib/places.ts';
import { Programs } from '../../lib/processes/programs.ts';
import { LazyBus } from '../dbus/lazy-bus.ts';
import type { DetectedDesktop } from '../../lib/detect-desktop.ts';
import { chosenApplications, DesktopEntry } from './desktop-entry.ts';
import { activate, commandOf, runCommand } from './launch.ts';

/** The applications that open these types are the user's browser, text editor, file manager and mail program. */
const EVERYDAY_TYPES = [
  'x-scheme-handler/https',
  'text/plain',
  'inode/directory',
  'x-scheme-handler/mailto',
];

export interface Application {
  id: string;
  path: string;
  name: string;
  /** The user may call it by any of its names, its id or its command. */
  names: string[];
  /** Its generic names, keywords and categories let the user ask for "a browser". */
  kinds: string[];
  /** The user chose it as their browser, text editor, file manager or mail program. */
  isDefault: boolean;
  needsTerminal: boolean;
}

/** Finds the installed applications from their .desktop entries, and starts them. */
export class Applications {
  readonly #folders: string[];
  readonly #desktop: DetectedDesktop;
  readonly #programs: Programs;
  readonly #session: LazyBus;

  /** Listing needs no bus. */
  constructor(
    folders: string[],
    desktop: DetectedDesktop,
    programs: Programs,
    session = new LazyBus(undefined),
  ) {
    this.#folders = folders;
    this.#desktop = desktop;
    this.#programs = programs;
    this.#session = session;
  }

  async list(): Promise<Application[]> {
    const [paths, chosen] = await Promise.all([this.#paths(), this.#chosen()]);
    const defaults = EVERYDAY_TYPES.map((type) => chosen.get(type));
    const described = [...paths].map(([id, path]) =>
      this.#describe(id, path, defaults.includes(id)).catch(() => []),
    );
    return (await Promise.all(described)).flat();
  }

  /** Resolves once the application has answered on the bus, or has started without failing at once. */
  async launch({ path }: Pick<Application, 'path'>, file?: string): Promise<void> {
    const entry = await DesktopEntry.read(path, this.#programs.env);
    // For a launcher that isn't installed, the user has approved its command and nothing else.
    const folder = this.#folders.find((one) => isWithin(path, one));
    const name = folder && idOf(relative(folder, path)).replace(/\.desktop$/, '');
    if (name && (await activate(entry, name, this.#session, file))) return;
    const command = await commandOf(entry, this.#programs, this.#desktop, file);
    await runCommand(entry, command, this.#programs);
  }

  /** Gives a shell line that starts an application on an X server with only the system's programs, as the private desktop is. */
  async shellLineFor({ path }: Pick<Application, 'path'>): Promise<string> {
    const entry = await DesktopEntry.read(path, this.#programs.env);
    const system = new Programs({ PATH: '/usr/local/bin:/usr/bin:/bin' });
    const { words, folder } = await commandOf(entry, system, { names: [], sessionType: 'x11' });
    return `${quote(['cd', folder ?? '.'])} && ${quote(['exec', ...words])}`;
  }

  /** Opens a file or an address in whichever application is the user's choice for it. */
  async open(target: string): Promise<void> {
    if (await this.#openInChromium(target)) return;
    const failure = await this.#programs.start('xdg-open', [target]);
    if (failure !== undefined)
      throw new Problem(
        "No application opened it. Choose a default application for it in the desktop's settings.",
      );
  }

  /** xdg-open would start the browser without the flag that computer use needs. */
  async #openInChromium(target: string): Promise<boolean> {
    const scheme = /^https?(?=:)/.exec(target)?.[0];
    const id = scheme && (await this.#chosen()).get(`x-scheme-handler/${scheme}`);
    const path = id && (await this.#paths()).get(id);
    if (!path) return false;
    const entry = await DesktopEntry.read(path, this.#programs.env);
    const command = await commandOf(entry, this.#programs, this.#desktop, target).catch(throwIfBug);
    if (!command?.isChromium) return false;
    await runCommand(entry, command, this.#programs);
    return true;
  }

  #chosen(): Promise<Map<string, string>> {
    return chosenApplications(this.#programs.env, this.#desktop.names);
  }

  /** Gives each entry's path by its id. An earlier folder's entry hides a later one's. */
  async #paths(): Promise<Map<string, string>> {
    const paths = new Map<string, string>();
    for (const folder of this.#folders) {
      for (const name of await readdir(folder, { recursive: true }).catch(() => [])) {
        const id = idOf(name);
        if (id.endsWith('.desktop') && !paths.has(id)) paths.set(id, join(folder, name));
      }
    }
    return paths;
  }

  async #describe(id: string, path: string, isDefault: boolean): Promise<Application[]> {
    const entry = await DesktopEntry.read(path, this.#programs.env);
    const here = (key: string): boolean =>
      entry.list(key).some((name) => this.#desktop.names.includes(name));
    const [name] = entry.translations('Name');
    const tryExec = entry.get('TryExec');
    const hidden =
      entry.is('NoDisplay') ||
      entry.is('Hidden') ||
      here('NotShowIn') ||
      (entry.get('OnlyShowIn') !== undefined && !here('OnlyShowIn'));
    if (
      !name ||
      hidden ||
      entry.get('Type') !== 'Application' ||
      (tryExec && !this.#programs.find(tryExec))
    )
      return [];
    const command = /^"?(?:\S*\/)?([^\s"]+)"?(?: +%\w)?$/.exec(entry.get('Exec') ?? '')?.[1] ?? [];
    const names = [
      ...entry.translations('Name'),
      id.replace(/\.desktop$/, '').replace(/.*\./, ''),
      command,
    ].flat();
    const categories = entry
      .list('Categories')
      .map((category) => category.replace(/(?<=[a-z])(?=[A-Z])/g, ' '));
    const kinds = [...entry.list('GenericName'), ...entry.list('Keywords'), ...categories];
    return [{ id, path, name, names, kinds, isDefault, needsTerminal: entry.is('Terminal') }];
  }
}

function idOf(pathInFolder: string): string {
  return pathInFolder.replaceAll('/', '-');
}
