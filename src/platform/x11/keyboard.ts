import { setTimeout as sleep } from 'node:timers/promises';
import { X11Guard } from './guard.ts';
import type { X11 } from './x11.ts';

const [SHIFT, CAPS_LOCK] = [0xffe1, 0xffe5];
const LOCK_BIT = 2;
const KEY_MS = 6;
/** Applications learn of a changed key, and look a pressed one up, when they get round to it. So a key has its meaning for this long before and after. */
const CATCH_UP_MS = 250;

export function keysymOf(char: string): number {
  const code = char.codePointAt(0) ?? 0;
  if (char === '\n') return 0xff0d;
  return code < 0x100 ? code : 0x1000000 + code;
}

const isUnused = (row: number[]): boolean => row.every((keysym) => keysym === 0);

/** Types in any layout: with the key that has the character, or else with an unused key that is given it. */
export class X11Keyboard {
  readonly #x: X11;
  readonly #guard: X11Guard;
  /** The keys are kept by keysym, with the least recently used first, since that one is reused first. */
  readonly #borrowed = new Map<number, { keycode: number; usedAt: number }>();
  #rows: number[][] = [];
  #awake = false;

  constructor(x: X11) {
    this.#x = x;
    this.#guard = new X11Guard(x);
  }

  async chord(keysyms: number[]): Promise<void> {
    await this.#readLayout();
    const keycodes: number[] = [];
    // Toolkits find a shortcut's letter in whichever layout has it.
    for (const keysym of keysyms)
      keycodes.push(...(this.#find(keysym, true) ?? [await this.#borrow(keysym, [])]));
    await this.#strike([...new Set(keycodes)]);
  }

  /** `proceed` is awaited before each key. */
  async write(text: string, proceed: () => Promise<void>): Promise<void> {
    await this.#readLayout();
    const caps =
      (await this.#x.pointer()).held & LOCK_BIT ? (this.#find(CAPS_LOCK, true) ?? []) : [];
    const keysyms = Array.from(text, keysymOf);
    for (const [at, keysym] of keysyms.entries()) {
      const keycodes = this.#find(keysym, false) ?? [await this.#borrow(keysym, keysyms.slice(at))];
      await proceed();
      await this.#strike(caps, keycodes, caps);
      await sleep(KEY_MS);
    }
  }

  /** Gives the borrowed keys back. */
  async restore(): Promise<void> {
    if (this.#borrowed.size === 0) return;
    await sleep(CATCH_UP_MS);
    for (const { keycode } of this.#borrowed.values())
      this.#x.client.ChangeKeyboardMapping(keycode, 2, [0, 0]);
    await this.#x.pointer();
  }

  async #readLayout(): Promise<void> {
    const { first, count } = this.#x.keycodes;
    this.#rows = await this.#x.ask((done) => {
      this.#x.client.GetKeyboardMapping(first, count, done);
    });
    // A change of layout takes the borrowed keys back.
    for (const [keysym, { keycode }] of this.#borrowed)
      if (this.#rows[keycode - first]?.[0] !== keysym) this.#borrowed.delete(keysym);
    if (this.#awake) return;
    // The XTEST device takes on the user's layout only at its first key.
    await this.#strike(this.#find(SHIFT, true) ?? []);
    this.#awake = true;
    await this.#readLayout();
  }

  /** A row is a key's plain and shifted keysyms in the first layout, then in the second. Which is in use isn't known. */
  #find(keysym: number, inEither: boolean): number[] | undefined {
    if (this.#borrowed.has(keysym)) return undefined;
    for (const level of [0, 1]) {
      const at = this.#rows.findIndex(
        (row) => row[level] === keysym && (inEither || !row[2] || row[level + 2] === keysym),
      );
      if (at >= 0)
        return [
          ...(level === 1 ? (this.#find(SHIFT, true) ?? []) : []),
          this.#x.keycodes.first + at,
        ];
    }
    return undefined;
  }

  /** Keys are found for as many of the coming characters as there is room for, so that one wait serves them all. */
  async #borrow(keysym: number, coming: number[]): Promise<number> {
    if (!this.#borrowed.has(keysym)) {
      const room = this.#borrowed.size + this.#rows.slice(1).filter(isUnused).length;
      const lacking = [...new Set([keysym, ...coming])].filter((one) => !this.#find(one, false));
      // Those that have a key come first, or they could lose it to the others.
      const wanted = lacking.slice(0, Math.max(1, room));
      for (const one of wanted.filter((one) => this.#borrowed.has(one))) await this.#assign(one);
      for (const one of wanted) await this.#assign(one);
      await this.#x.pointer();
      await sleep(CATCH_UP_MS);
    }
    return this.#assign(keysym);
  }

  async #assign(keysym: number): Promise<number> {
    const keycode = this.#borrowed.get(keysym)?.keycode ?? (await this.#spare());
    if (!this.#borrowed.delete(keysym)) {
      this.#x.client.ChangeKeyboardMapping(keycode, 2, [keysym, keysym]);
      this.#rows[keycode - this.#x.keycodes.first] = [-1];
    }
    this.#borrowed.set(keysym, { keycode, usedAt: performance.now() });
    return keycode;
  }

  async #spare(): Promise<number> {
    // The very first keycode stands for no key in some toolkits.
    const at = this.#rows.findLastIndex(isUnused);
    if (at > 0) return this.#x.keycodes.first + at;
    const [oldest] = this.#borrowed;
    if (!oldest)
      throw new Error(
        "I can't type one of those characters, because the keyboard layout has no unused key for it.",
      );
    const [keysym, { keycode, usedAt }] = oldest;
    await sleep(Math.max(0, usedAt + CATCH_UP_MS - performance.now()));
    this.#borrowed.delete(keysym);
    return keycode;
  }

  #strike(...chords: number[][]): Promise<void> {
    const events = (keycodes: number[], down: boolean): [number, boolean][] =>
      keycodes.map((keycode) => [keycode, down]);
    return this.#guard.send(
      'key',
      chords.flatMap((keycodes) => [
        ...events(keycodes, true),
        ...events(keycodes.toReversed(), false),
      ]),
    );
  }
}
