/**
 * Chromium, virtual machines and Hyprland's bindings go by a key's code as well as by its symbol, so a comma
 * that is sent with the code of Enter can send a message. These are the kernel's codes for a US keyboard.
 */

/** Each row of keys has consecutive codes, from the first one. */
const ROWS = { 2: '1234567890-=', 16: 'qwertyuiop[]', 30: "asdfghjkl;'`", 43: '\\zxcvbnm,./' };

const CHARACTERS = new Map(
  Object.entries(ROWS).flatMap(([first, row]) =>
    Array.from(row, (char, at) => [char.charCodeAt(0), Number(first) + at] as const),
  ),
);

const F1 = 0xffbe;
const NAMED = new Map([
  [0xff1b, 1], // Escape
  [0xff08, 14], // Backspace
  [0xff09, 15], // Tab
  [0xfe20, 15], // Tab, with Shift
  [0xff0d, 28], // Enter
  [0x20, 57], // Space
  ...Array.from({ length: 10 }, (_, at) => [F1 + at, 59 + at] as const),
  [F1 + 10, 87],
  [F1 + 11, 88],
  [0xff50, 102], // Home
  [0xff52, 103], // Up
  [0xff55, 104], // Page Up
  [0xff51, 105], // Left
  [0xff53, 106], // Right
  [0xff57, 107], // End
  [0xff54, 108], // Down
  [0xff56, 109], // Page Down
  [0xff63, 110], // Insert
  [0xffff, 111], // Delete
  [0xffeb, 125], // Super
  [0xff67, 127], // Menu
]);

/** This many different keysyms always fit on one keyboard. */
export const MAX_KEYSYMS = CHARACTERS.size;

/** Gives each keysym its usual key if that is free, and otherwise a key that is only ever used for text. */
export function layOut(keysyms: readonly number[]): Map<number, number> {
  const keysymAt = new Map<number, number>();
  const homeless: number[] = [];
  for (const keysym of new Set(keysyms)) {
    const isCapital = keysym >= 0x41 && keysym <= 0x5a;
    const code = NAMED.get(keysym) ?? CHARACTERS.get(isCapital ? keysym + 0x20 : keysym);
    if (code === undefined || keysymAt.has(code)) homeless.push(keysym);
    else keysymAt.set(code, keysym);
  }
  for (const code of CHARACTERS.values()) {
    const keysym = keysymAt.get(code) ?? homeless.shift();
    if (keysym !== undefined) keysymAt.set(code, keysym);
  }
  return keysymAt;
}
