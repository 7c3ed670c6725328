import { existsSync } from 'node:fs';
import { readFile, rm } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { quote } from 'shell-quote';
import type { Settings } from '../../settings/schema.ts';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import type { Places } from '../../lib/places.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { parseAccelerator } from '../input/accelerator.ts';

const APP_ID = 'org.jarvis.Assistant';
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
    const { app, data, config } = this.#places;
    const template = async (name: string): Promise<string> =>
      (await readFile(join(app, 'packaging', name), 'utf8')).replaceAll(
        '/usr/bin/jarvis',
        () => this.#exec,
      );
    const files = {
      [join(dirname(data), 'applications', `${APP_ID}.desktop`)]: await template(
        `${APP_ID}.desktop`,
      ),
      [join(dirname(data), 'icons/hicolor/512x512/apps', `${APP_ID}.png`)]: await readFile(
        join(app, 'dist/icons/app.png'),
      ),
      [join(dirname(config), 'systemd/user/jarvis.service')]: await template('jarvis.service'),
    };
    for (const [path, content] of Object.entries(files)) await writeAtomically(path, content);
    return Object.keys(files);
  }

  /** Gives the lines to paste on desktops that are set up in a text file. */
  bindingLines(keys: Keys): { desktop: string; text: string }[] {
    const lines = (write: (modifiers: string[], key: string, command: string) => string): string =>
      this.#bindings(keys)
        .map(({ modifiers, key, command }) => write(modifiers, key, command))
        .join('\n');
    const i3Names: Record<string, string> = { Alt: 'Mod1', Super: 'Mod4' };
    const forI3 = (bind: string, exec: string): string =>
      lines(
        (modifiers, key, command) =>
          `${bind} ${[...modifiers.map((name) => i3Names[name] ?? name), key].join('+')} ${exec} ${command}`,
      );
    return [
      { desktop: 'i3', text: forI3('bindsym', 'exec --no-startup-id') },
      { desktop: 'sway', text: forI3('bindsym --no-repeat', 'exec') },
      {
        desktop: 'Hyprland',
        text: lines(
          (modifiers, key, command) =>
            `bind = ${modifiers.join(' ').toUpperCase()}, ${key}, exec, ${command}`,
        ),
      },
    ];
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
