type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

const MODIFIER_KEY = /^(Control|Meta|Super|OS|Alt|AltGraph|Shift)$/;
const NAMED_KEY =
  /^(F\d+|Tab|Enter|Escape|Backspace|Delete|Insert|Home|End|PageUp|PageDown|PrintScreen|ScrollLock|Up|Down|Left|Right)$/;

/** Some layouts give Alt another name while Shift is held, and Caps Lock may be a Ctrl, so both names are looked at. */
export function isModifier({ key, code }: Press): boolean {
  return MODIFIER_KEY.test(key) || /^(Control|Meta|Alt|Shift)(Left|Right)$/.test(code);
}

/** Writes a key press as a hotkey, such as "Ctrl+Alt+J". It gives undefined for a key that can't be grabbed. */
export function hotkeyOf(press: Press): string | undefined {
  const key = nameOf(press);
  const held = {
    Ctrl: press.ctrlKey,
    Super: press.metaKey,
    Alt: press.altKey,
    Shift: press.shiftKey,
  };
  const modifiers = Object.entries(held).flatMap(([name, isHeld]) => (isHeld ? name : []));
  return key && [...modifiers, key].join('+');
}

/** A hotkey is grabbed by the character on its key, so the character counts here wherever the layout has put it. */
function nameOf({ key, code, shiftKey }: Press): string | undefined {
  if (code.startsWith('Numpad')) return undefined;
  if (code === 'Space') return 'Space';
  if (/^[a-z]$/i.test(key)) return key.toUpperCase();
  // The digits need Shift on some layouts, and give a symbol with it on the others.
  if (/^Digit\d$/.test(code)) return code.slice(-1);
  // A Cyrillic or Greek keyboard also has the Latin letters, in their American places.
  if (/^Key[A-Z]$/.test(code) && /^(?!\p{sc=Latin})[\p{L}\p{M}]$/u.test(key)) return code.slice(-1);
  if (/^[,./;'[\]\\`=-]$/.test(key) && !shiftKey) return key;
  const name = key.replace(/^Arrow/, '');
  return NAMED_KEY.test(name) ? name : undefined;
}
