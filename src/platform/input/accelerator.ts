import { partsOfHotkey, type Modifier } from '../../protocol/hotkey-keys.ts';

/** X has these names for the keys, where they aren't simply Electron's with a capital. */
const KEYSYMS = new Map(
  Object.entries({
    space: 'space',
    plus: 'plus',
    enter: 'Return',
    backspace: 'BackSpace',
    pageup: 'Page_Up',
    pagedown: 'Page_Down',
    printscreen: 'Print',
    scrolllock: 'Scroll_Lock',
    ',': 'comma',
    '.': 'period',
    '/': 'slash',
    ';': 'semicolon',
    "'": 'apostrophe',
    '[': 'bracketleft',
    ']': 'bracketright',
    '\\': 'backslash',
    '`': 'grave',
    '-': 'minus',
    '=': 'equal',
  }),
);

/** Parses an Electron accelerator, and names its key as X does: "Ctrl+Alt+Space" has the key "space". */
export function parseAccelerator(keys: string): { modifiers: Modifier[]; key: string } {
  const { modifiers, key } = partsOfHotkey(keys);
  const capitalised = key.length === 1 ? key : key.charAt(0).toUpperCase() + key.slice(1);
  return { modifiers, key: KEYSYMS.get(key) ?? capitalised };
}
