import { isDeepStrictEqual } from 'node:util';
import { throwIfBug } from 'agent-harness/bugs';
import { APP_ID } from '../../protocol/dbus.ts';
import { partsOfHotkey } from '../../protocol/hotkey-keys.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';

const SERVICE = {
  destination: 'org.kde.kglobalaccel',
  path: '/kglobalaccel',
  interface: 'org.kde.KGlobalAccel',
};
const Flags = { replace: 4, asDefault: 8 };

/** Qt numbers the modifiers and the keys that have no character so. */
const MODIFIERS = { Shift: 0x200_0000, Ctrl: 0x400_0000, Alt: 0x800_0000, Super: 0x1000_0000 };
const FIRST_NAMED_KEY = 0x100_0000;
const F1 = 0x30;
const NAMED_KEYS: Record<string, number> = {
  escape: 0,
  tab: 1,
  backspace: 3,
  return: 4,
  enter: 4,
  insert: 6,
  delete: 7,
  home: 0x10,
  end: 0x11,
  left: 0x12,
  up: 0x13,
  right: 0x14,
  down: 0x15,
  pageup: 0x16,
  pagedown: 0x17,
};

interface Wanted {
  id: string;
  description: string;
  keys: string;
}

/**
 * Puts the shortcuts in KDE's own list, where the portal finds them, and gives whether that worked. Keys that the user
 * chose in System Settings stay until the ones in config.yaml change.
 */
export async function registerWithKde(session: LazyBus, wanted: Wanted[]): Promise<boolean> {
  const service = session.at(SERVICE);
  try {
    for (const { id, description, keys } of wanted) {
      const code = qtKeyOf(keys);
      if (code === undefined) return false;
      const action = [APP_ID, id, 'Jarvis', description];
      // KDE keeps a list of sequences, each of four chords.
      const sequences = [[[code, 0, 0, 0]]];
      await service.call('doRegister', 'as', action);
      if (isDeepStrictEqual(await service.call('defaultShortcutKeys', 'as', action), sequences))
        continue;
      for (const flags of [Flags.replace | Flags.asDefault, Flags.replace])
        await service.call('setShortcutKeys', 'asa(ai)u', action, sequences, flags);
    }
    return true;
  } catch (error) {
    throwIfBug(error);
    return false;
  }
}

function qtKeyOf(keys: string): number | undefined {
  const { modifiers, key } = partsOfHotkey(keys);
  const character = key === 'space' ? ' ' : key.toUpperCase();
  const number = /^F(\d+)$/.exec(character)?.[1];
  const named = number ? F1 + Number(number) - 1 : NAMED_KEYS[key.toLowerCase()];
  if (named === undefined && character.length !== 1) return undefined;
  const code = named === undefined ? character.charCodeAt(0) : FIRST_NAMED_KEY + named;
  return modifiers.reduce((all, name) => all | MODIFIERS[name], code);
}
