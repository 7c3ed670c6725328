import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { parse, quote } from 'shell-quote';
import { APP_ID } from '../../protocol/dbus.ts';
import type { Settings } from '../../settings/schema.ts';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import { unlessMissing } from '../../lib/errors.ts';
import { appIcon, type Places } from '../../lib/places.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { parseAccelerator } from '../input/accelerator.ts';

const MEDIA_KEYS = 'org.gnome.settings-daemon.plugins.media-keys';
const CUSTOM_KEYS = '/org/gnome/settings-daemon/plugins/media-keys/custom-keybindings';

type Keys = Pick<Settings, 'hotkey' | 'dictation_hotkey'>;

export function autostartFile(places: Places): string {
  return join(dirname(places.config), 'autostart', `${APP_ID}.desktop`);
}

/** Ties Jarvis into the user's desktop: its launcher, its start at login, and its keys. */
export class Integration {
  readonly #places: Places;
  readonly #programs: Programs;

  constructor(places: Places, programs: Programs) {
    this.#places = places;
    this.#programs = programs;
  }

  get startsAtLogin(): boolean {
    return existsSync(autostartFile(this.#places));
  }

  async startAtLogin(on: boolean): Promise<void> {
    const entry = `[Desktop Entry]\nType=Application\nName=Jarvis\nIcon=${APP_ID}\nExec=${this.#exec}\n`;
    const path = autostartFile(this.#places);
    await (on ? writeAtomically(path, entry) : rm(path, { force: true }));
  }

  /** Puts in the user's own folders what a package would put under /usr, and lists the files. */
  async install(): Promise<string[]> {
    const unit = join(dirname(this.#places.config), 'systemd/user/jarvis.service');
    await writeAtomically(unit, await this.#template('jarvis.service'));
    return [...(await this.#installLauncher()), unit];
  }

  /** Portals and notification services know Jarvis only by a launcher, and ignore one whose program is gone. */
  async ensureLauncher(): Promise<void> {
    if (!(await this.hasLauncher())) await this.#installLauncher();
  }

  async hasLauncher(): Promise<boolean> {
    const paths = this.#places.applications.map((folder) => join(folder, `${APP_ID}.desktop`));
    const entry = await readFile(paths.find(existsSync) ?? '', 'utf8').catch(unlessMissing);
    const [program] = parse(/^Exec=(.*)/m.exec(entry ?? '')?.[1] ?? '');
    return typeof program === 'string' && Boolean(this.#programs.find(program));
  }

  async isBoundInGnome(): Promise<boolean> {
    const paths = this.#programs.output('gsettings', 'get', MEDIA_KEYS, 'custom-keybindings');
    return (await paths.catch(() => '')).includes('/jarvis-listen/');
  }

  /** Adds to the user's own shortcuts, and replaces only Jarvis's. */
  async bindInGnome(keys: Keys): Promise<void> {
    const gsettings = (...args: string[]): Promise<string> =>
      this.#programs.output('gsettings', ...args);
    const paths = new Set(
      (await gsettings('get', MEDIA_KEYS, 'custom-keybindings')).match(/(?<=')\/[^']*/g),
    );
    for (const { verb, modifiers, key, command } of this.#bindings(keys)) {
      const path = `${CUSTOM_KEYS}/jarvis-${verb}/`;
      const binding = modifiers.map((name) => `<${name}>`).join('') + key;
      for (const [name, value] of Object.entries({ name: `Jarvis: ${verb}`, command, binding }))
        await gsettings(
          'set',
          `${MEDIA_KEYS}.custom-keybinding:${path}`,
          name,
          JSON.stringify(value),
        );
      paths.add(path);
    }
    await gsettings('set', MEDIA_KEYS, 'custom-keybindings', JSON.stringify([...paths]));
  }

  async #installLauncher(): Promise<string[]> {
    const share = dirname(this.#places.data);
    const launcher = join(share, 'applications', `${APP_ID}.desktop`);
    const icon = join(share, 'icons/hicolor/512x512/apps', `${APP_ID}.png`);
    await writeAtomically(icon, await readFile(appIcon(this.#places)));
    await writeAtomically(launcher, await this.#template(`${APP_ID}.desktop`));
    return [launcher, icon];
  }

  async #template(name: string): Promise<string> {
    const text = await readFile(join(this.#places.app, 'packaging', name), 'utf8');
    return text.replaceAll('/usr/bin/jarvis', () => this.#exec);
  }

  /** The command is quoted in the way that desktop entries and systemd both accept. */
  get #exec(): string {
    const { command } = this.#places;
    return /^[\w/.+-]+$/.test(command)
      ? command
      : `"${command.replace(/["`$\\]/g, '\\\\$&').replaceAll('%', '%%')}"`;
  }

  #bindings({
    hotkey,
    dictation_hotkey: dictation,
  }: Keys): { verb: string; modifiers: string[]; key: string; command: string }[] {
    return Object.entries({ listen: hotkey, dictate: dictation, stop: 'Ctrl+Shift+Escape' }).map(
      ([verb, keys]) => ({
        verb,
        ...parseAccelerator(keys),
        command: quote([this.#places.command, verb, ...(verb === 'listen' ? ['--toggle'] : [])]),
      }),
    );
  }
}
