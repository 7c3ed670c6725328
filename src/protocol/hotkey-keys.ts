// A hotkey is written as an Electron accelerator, such as "Ctrl+Alt+Space". Electron skips a name that it doesn't
// know, and would take the plain J key for "Win+J", so every name is checked here first.

export const DEFAULT_HOTKEYS = { listen: 'Ctrl+Alt+Space', dictate: 'Ctrl+Alt+Shift+Space' };

export type Modifier = 'Ctrl' | 'Super' | 'Alt' | 'Shift';

const MODIFIERS: [Modifier, RegExp][] = [
  ['Ctrl', /^(ctrl|control|cmdorctrl|commandorcontrol)$/],
  ['Super', /^(super|meta|cmd|command)$/],
  ['Alt', /^(alt|option)$/],
  ['Shift', /^shift$/],
];
const OTHER_NAMES = new Map([
  ['return', 'enter'],
  ['esc', 'escape'],
]);

/** Nobody types with these keys, so they may be a hotkey by themselves. */
const SPARE_KEY =
  /^(f([1-9]|1\d|2[0-4])|insert|printscreen|(caps|num|scroll)lock|volume(up|down|mute)|media(nexttrack|previoustrack|stop|playpause))$/;
const EDITING_KEY = /^(tab|enter|backspace|delete|home|end|pageup|pagedown|up|down|left|right)$/;
const TYPING_KEY = /^([!-~]|space|plus|escape|num(\d|dec|add|sub|mult|div))$/;
/** Nearly every program uses these, to copy, paste, save, switch windows and the like. */
const COMMON_SHORTCUT =
  /^(Ctrl\+([acfnopqstvwxyz]|insert)|Ctrl\+Shift\+[cnptvwz]|Shift\+insert|Alt\+(Shift\+)?tab|Alt\+f4)$/;

export interface HotkeyParts {
  modifiers: Modifier[];
  /** The key's name is in small letters. */
  key: string;
  /** This is the first name before the key that is no modifier. */
  unknown: string | undefined;
}

export function partsOfHotkey(keys: string): HotkeyParts {
  const names = keys.split('+').map((name) => name.trim());
  const key = names.pop()?.toLowerCase() ?? '';
  const modifierOf = (name: string): Modifier | undefined =>
    MODIFIERS.find(([, spellings]) => spellings.test(name.toLowerCase()))?.[0];
  return {
    modifiers: [...new Set(names.flatMap((name) => modifierOf(name) ?? []))],
    key: OTHER_NAMES.get(key) ?? key,
    unknown: names.find((name) => !modifierOf(name)),
  };
}

/** Spells the keys in one way, whatever their order and their letter case. */
function spelling({ modifiers, key }: HotkeyParts): string {
  const ordered = MODIFIERS.flatMap(([name]) => (modifiers.includes(name) ? name : []));
  return [...ordered, key].join('+');
}

export function isSameHotkey(one: string, other: string): boolean {
  return spelling(partsOfHotkey(one)) === spelling(partsOfHotkey(other));
}

/** Says why these keys can't be a hotkey, and what to use instead. */
export function hotkeyFault(keys: string): string | undefined {
  const { modifiers, key, unknown } = partsOfHotkey(keys);
  if (unknown !== undefined && /^(win|windows|logo|mod4)$/i.test(unknown))
    return `the Windows key is called Super here, so write ${keys.replace(unknown, 'Super')}`;
  if (unknown !== undefined || ![SPARE_KEY, EDITING_KEY, TYPING_KEY].some((kind) => kind.test(key)))
    return 'expected keys such as Ctrl+Alt+J, Super+Space or F9';
  if (heldBesideShift(modifiers) === '' && !SPARE_KEY.test(key))
    return `${keys} is needed for typing, and would stop working in every other program. Hold Ctrl and Alt with it, or Super`;
  return undefined;
}

/** Says why these keys are a poor choice. They work, so someone who has written them in config.yaml may keep them. */
export function shortcutClash(keys: string): string | undefined {
  const parts = partsOfHotkey(keys);
  const isEditing = heldBesideShift(parts.modifiers) === 'Ctrl' && EDITING_KEY.test(parts.key);
  if (isEditing || COMMON_SHORTCUT.test(spelling(parts)))
    return `${keys} is a shortcut in most programs, and would stop working there. Try Ctrl and Alt with a letter, or Super`;
  return undefined;
}

function heldBesideShift(modifiers: Modifier[]): string {
  return modifiers.filter((name) => name !== 'Shift').join();
}
