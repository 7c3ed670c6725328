import { setTimeout as sleep } from 'node:timers/promises';
import type { Programs } from '../../lib/processes/programs.ts';
import { keysymOf } from '../x11/keyboard.ts';
import { MAX_KEYSYMS } from './key-codes.ts';
import { VirtualKeyboard } from './virtual-keyboard.ts';

/** Some applications drop keys that come faster. */
const KEY_MS = 5;
const [SHIFT, TAB, SHIFTED_TAB] = [0xffe1, 0xff09, 0xfe20];
/** These are XKB's bits for Shift, Ctrl, Alt and Super. */
const MODIFIER_BITS: Record<number, number> = { [SHIFT]: 1, 0xffe3: 4, 0xffe9: 8, 0xffeb: 64 };

/** This is awaited before each key, and ends the typing by throwing. */
export type KeyCheck = () => Promise<void>;

export async function typeText(programs: Programs, text: string, check: KeyCheck): Promise<void> {
  for (const piece of piecesOf(text)) {
    using keyboard = await VirtualKeyboard.open(programs, piece);
    for (const keysym of piece) {
      await check();
      await keyboard.press(keysym);
      await sleep(KEY_MS);
    }
  }
}

/** Presses the last keysym while the ones before it, which are modifiers, are held. */
export async function pressChord(
  programs: Programs,
  keysyms: readonly number[],
  check: KeyCheck,
): Promise<void> {
  const held = keysyms.slice(0, -1);
  const plain = keysyms.at(-1) ?? 0;
  const key = held.includes(SHIFT) ? shifted(plain) : plain;
  const modifiers = held.reduce((bits, keysym) => bits | (MODIFIER_BITS[keysym] ?? 0), 0);
  using keyboard = await VirtualKeyboard.open(programs, [key]);
  await check();
  await keyboard.press(key, modifiers);
}

/** Each piece has few enough different characters to fit on one keyboard. */
function* piecesOf(text: string): Generator<number[]> {
  let piece: number[] = [];
  const different = new Set<number>();
  for (const keysym of Array.from(text, keysymOf)) {
    if (!different.has(keysym) && different.size === MAX_KEYSYMS) {
      yield piece;
      piece = [];
      different.clear();
    }
    piece.push(keysym);
    different.add(keysym);
  }
  if (piece.length > 0) yield piece;
}

/** Each of the keyboard's keys has a single symbol, so Shift doesn't change it as on a real keyboard. */
function shifted(keysym: number): number {
  if (keysym === TAB) return SHIFTED_TAB;
  return keysym >= 0x61 && keysym <= 0x7a ? keysym - 0x20 : keysym;
}
