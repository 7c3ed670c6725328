import { keysymOf } from '../platform/x11/keyboard.ts';

const MODIFIERS = { ctrl: 0xffe3, shift: 0xffe1, alt: 0xffe9, super: 0xffeb };
type Modifier = keyof typeof MODIFIERS;

const NAMED: Record<string, number> = {
  enter: 0xff0d,
  tab: 0xff09,
  escape: 0xff1b,
  backspace: 0xff08,
  delete: 0xffff,
  insert: 0xff63,
  space: 0x20,
  plus: 0x2b,
  minus: 0x2d,
  home: 0xff50,
  left: 0xff51,
  up: 0xff52,
  right: 0xff53,
  down: 0xff54,
  pageup: 0xff55,
  pagedown: 0xff56,
  end: 0xff57,
  menu: 0xff67,
  super: MODIFIERS.super,
  ...Object.fromEntries(Array.from({ length: 12 }, (_, at) => [`f${at + 1}`, 0xffbe + at])),
};
const ALIASES: Record<string, string> = {
  control: 'ctrl',
  meta: 'super',
  win: 'super',
  return: 'enter',
  esc: 'escape',
  del: 'delete',
};

export interface Chord {
  modifiers: Modifier[];
  /** The key is one of the names above, or one character in lower case. */
  key: string;
}

/** Accepts forms such as "ctrl+s", "Enter" and "Page_Down". */
export function parseChord(text: string): Chord {
  const names = text
    .trim()
    .toLowerCase()
    .split(/\s*\+(?!$)\s*/)
    .map((name) => (name.length > 1 ? name.replace(/[\s_]|^arrow/g, '') : name))
    .map((name) => (Object.hasOwn(ALIASES, name) ? String(ALIASES[name]) : name));
  const key = names.pop() ?? '';
  const isKey = Object.hasOwn(NAMED, key) || /^[^\p{C}\s]$/u.test(key);
  if (!isKey || !names.every((name): name is Modifier => Object.hasOwn(MODIFIERS, name)))
    throw new Error(
      `"${text}" is no key. Give one, such as "ctrl+s", "alt+Left", "Enter" or "F5".`,
    );
  return { modifiers: [...new Set(names)], key };
}

export function keysymsOf({ modifiers, key }: Chord): number[] {
  return [...modifiers.map((name) => MODIFIERS[name]), NAMED[key] ?? keysymOf(key)];
}
