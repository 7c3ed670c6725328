import { existsSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { quote } from 'shell-quote';
import type { Places } from '../../lib/places.ts';
import { APP_ID } from '../../protocol/dbus.ts';
import type { Settings } from '../../settings/schema.ts';
import { parseAccelerator } from './accelerator.ts';

const STOP_KEYS = 'Ctrl+Shift+Escape';
const I3_MODIFIERS: Record<string, string> = { Alt: 'Mod1', Super: 'Mod4' };

type Keys = Pick<Settings, 'hotkey' | 'dictation_hotkey'>;
type Command = (...args: string[]) => string;

export interface BindingLines {
  desktop: string;
  text: string;
}

/** Gives the lines to paste on desktops whose keys are set up in a text file. */
export function bindingLines(
  keys: Keys,
  places: Pick<Places, 'command' | 'config'>,
): BindingLines[] {
  const command: Command = (...args) => quote([places.command, ...args]);
  const hyprland = [
    { file: 'hyprland.lua', write: forHyprlandLua },
    { file: 'hyprland.conf', write: forHyprlandConf },
  ];
  // Where both files exist, Hyprland reads the one in Lua.
  const inUse = hyprland.find(({ file }) => existsSync(join(dirname(places.config), 'hypr', file)));
  return [
    { desktop: 'i3', text: forI3(keys, command).join('\n') },
    { desktop: 'sway', text: forSway(keys, command).join('\n') },
    ...(inUse ? [inUse] : hyprland).map(({ file, write }) => ({
      desktop: `Hyprland (${file})`,
      text: write(keys, command).join('\n'),
    })),
  ];
}

function forI3(keys: Keys, command: Command): string[] {
  const bind = (accelerator: string, ...args: string[]): string =>
    `bindsym ${i3Keys(accelerator)} exec --no-startup-id ${command(...args)}`;
  return [
    bind(keys.hotkey, 'listen', '--toggle'),
    bind(keys.dictation_hotkey, 'dictate'),
    bind(STOP_KEYS, 'stop'),
  ];
}

/** Jarvis is told of both the press and the release, so that a key can be held to talk. */
function forSway(keys: Keys, command: Command): string[] {
  const hold = (accelerator: string, verb: string): string[] => [
    `bindsym --no-repeat ${i3Keys(accelerator)} exec ${command(verb, '--press')}`,
    `bindsym --release ${i3Keys(accelerator)} exec ${command(verb, '--release')}`,
  ];
  return [
    ...hold(keys.hotkey, 'listen'),
    ...hold(keys.dictation_hotkey, 'dictate'),
    `bindsym --no-repeat ${i3Keys(STOP_KEYS)} exec ${command('stop')}`,
  ];
}

function i3Keys(accelerator: string): string {
  const { modifiers, key } = parseAccelerator(accelerator);
  return [...modifiers.map((name) => I3_MODIFIERS[name] ?? name), key].join('+');
}

/**
 * Hyprland's portal registers Jarvis's shortcuts but gives them no keys. Its `global` dispatcher
 * does, and passes on both the press and the release.
 */
function forHyprlandLua(keys: Keys, command: Command): string[] {
  const bind = (accelerator: string, dispatcher: string, argument: string): string => {
    const { modifiers, key } = parseAccelerator(accelerator);
    const chord = [...modifiers.map((name) => name.toUpperCase()), key].join(' + ');
    return `hl.bind(${JSON.stringify(chord)}, hl.dsp.${dispatcher}(${JSON.stringify(argument)}))`;
  };
  return [
    bind(keys.hotkey, 'global', `${APP_ID}:listen`),
    bind(keys.dictation_hotkey, 'global', `${APP_ID}:dictate`),
    bind(STOP_KEYS, 'exec_cmd', command('stop')),
  ];
}

function forHyprlandConf(keys: Keys, command: Command): string[] {
  const bind = (accelerator: string, dispatcher: string, argument: string): string => {
    const { modifiers, key } = parseAccelerator(accelerator);
    // A single # would start a comment.
    const escaped = argument.replaceAll('#', '##');
    return `bind = ${modifiers.join(' ').toUpperCase()}, ${key}, ${dispatcher}, ${escaped}`;
  };
  return [
    bind(keys.hotkey, 'global', `${APP_ID}:listen`),
    bind(keys.dictation_hotkey, 'global', `${APP_ID}:dictate`),
    bind(STOP_KEYS, 'exec', command('stop')),
  ];
}
