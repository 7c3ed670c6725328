type Modifier = 'Ctrl' | 'Super' | 'Alt' | 'Shift';

/** Parses an Electron accelerator, and names its key as X does: "Ctrl+Alt+Space" has the key "space". */
export function parseAccelerator(keys: string): { modifiers: Modifier[]; key: string } {
  const parts = keys.split('+');
  const key = parts.pop() ?? '';
  return {
    modifiers: parts.map(modifierOf),
    key: /^(space|\w)$/i.test(key)
      ? key.toLowerCase()
      : key.replace(/^./, (first) => first.toUpperCase()),
  };
}

function modifierOf(name: string): Modifier {
  if (/c(on)?tro?l/i.test(name)) return 'Ctrl';
  if (/super|meta/i.test(name)) return 'Super';
  return /alt/i.test(name) ? 'Alt' : 'Shift';
}
