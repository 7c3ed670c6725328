import { setTimeout as sleep } from 'node:timers/promises';
import { throwIfBug } from 'agent-harness/bugs';
import { Problem } from '../../lib/errors.ts';
import { ScreenLocked } from '../x11/guard.ts';
import type { RemoteDesktop } from './remote-desktop.ts';
import type { Check, KeyboardParts, Keys, TypingBackEnd } from './typing-back-ends/back-end.ts';
import { keysOf, portalTyping } from './typing-back-ends/portal.ts';
import { wtypeTyping } from './typing-back-ends/wtype.ts';
import { x11Typing } from './typing-back-ends/x11.ts';

const BACK_ENDS = [wtypeTyping, portalTyping, x11Typing];

const [SHIFT, CONTROL, INSERT] = [0xffe1, 0xffe3, 0xff63];
/** Unlike Ctrl+V and Ctrl+C, these exist in every layout and mean the same in a terminal. */
export const CHORDS = {
  paste: [SHIFT, INSERT],
  copy: [CONTROL, INSERT],
  erase: [0xff08],
  selectLeft: [SHIFT, 0xff51],
  right: [0xff53],
};

/** Pasting is quicker than typing from this length on. */
const PASTE_FROM = 30;
/** Where nothing shows that a paste has arrived, the application gets this long to fetch it. */
const PASTE_MS = 1000;

/** Nothing can send keys on this desktop, or the user didn't allow it. */
export class CannotType extends Problem {
  constructor() {
    super("I can't type on this desktop.");
  }
}

export interface Typing {
  /** This is awaited before each key, and ends the typing by throwing. */
  check?: Check;
  /** Set this where the text is known to go into a text field. Long text is then pasted, and line breaks are kept. */
  isTextField?: boolean;
  /** Resolves once pasted text has arrived. */
  untilPasted?: () => Promise<unknown>;
}

/** Types into whichever application has the focus. At a lock it throws `ScreenLocked`, and sends no more. */
export class Keyboard {
  readonly #parts: KeyboardParts;
  readonly #backEnds: TypingBackEnd[];

  constructor(parts: KeyboardParts) {
    this.#parts = parts;
    this.#backEnds = BACK_ENDS.map((make) => make(parts)).filter((one) => one.suits(parts.desktop));
  }

  /** It never presses Enter, or any other control key. */
  async type(text: string, typing: Typing = {}): Promise<void> {
    const check = this.#withLockCheck(typing.check);
    const plain = text.replace(typing.isTextField ? /(?!\n)\p{Cc}/gu : /\p{Cc}/gu, ' ');
    await this.#enter(await this.#open(), plain, { ...typing, check });
  }

  async press(chord: keyof typeof CHORDS, times = 1, check?: Check): Promise<void> {
    await (await this.#open()).press(CHORDS[chord], times, this.#withLockCheck(check));
  }

  /** Enters text through a session of the portal that the caller holds. */
  async typeThrough(remote: RemoteDesktop, text: string, check: Check): Promise<void> {
    await this.#enter(keysOf(remote, this.#parts.programs), text, { check });
  }

  async #open(): Promise<Keys> {
    await this.#withLockCheck()();
    for (const backEnd of this.#backEnds) {
      const keys = await backEnd.open().catch(throwIfBug);
      if (keys) return keys;
    }
    throw new CannotType();
  }

  async #enter(keys: Keys, text: string, typing: Typing & { check: Check }): Promise<void> {
    const { clipboard } = this.#parts;
    const { check, isTextField = false, untilPasted = () => sleep(PASTE_MS) } = typing;
    const mustPaste = text.includes('\n') || !(await keys.canType(text));
    const mayPaste = isTextField && text.length >= PASTE_FROM && clipboard.isUsable;
    if (!mustPaste && !(mayPaste && (await clipboard.canBeRestoredWhole()))) {
      await keys.type(text, check);
      return;
    }
    // Most terminals paste the primary selection. Taking that from a text field would unselect its text.
    await clipboard.borrow(
      isTextField ? ['clipboard'] : ['clipboard', 'primary'],
      text,
      async () => {
        await keys.press(CHORDS.paste, 1, check);
        await untilPasted();
      },
    );
  }

  #withLockCheck(check?: Check): Check {
    return async () => {
      await check?.();
      if (await this.#parts.lock.isLocked()) throw new ScreenLocked();
    };
  }
}
