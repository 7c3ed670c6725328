import { ScreenLocked } from '../x11/guard.ts';
import type { KeyboardParts, TypingBackEnd } from './typing-back-ends/back-end.ts';
import { chordsFor, portalTyping } from './typing-back-ends/portal.ts';
import { wtypeTyping } from './typing-back-ends/wtype.ts';
import { x11Typing } from './typing-back-ends/x11.ts';

const BACK_ENDS = [wtypeTyping, portalTyping, x11Typing];

const SAME_DICTATION_MS = 30_000;

/** Types into whichever application has the focus. */
export class Keyboard {
  readonly #parts: KeyboardParts;
  readonly #backEnds: TypingBackEnd[];
  #copied = { text: '', at: 0 };

  constructor(parts: KeyboardParts) {
    this.#parts = parts;
    this.#backEnds = BACK_ENDS.map((make) => make(parts)).filter((one) => one.suits(parts.desktop));
  }

  /**
   * Where nothing can type, the text is left on the clipboard. No control character is ever sent, so it
   * can't press Enter. At a lock it throws `ScreenLocked`, and the rest of the text is dropped.
   */
  async type(raw: string): Promise<'typed' | 'copied'> {
    const text = raw.replace(/\p{Cc}/gu, ' ');
    for (const backEnd of this.#backEnds) {
      await this.#checkLock();
      try {
        await backEnd.type(text, () => this.#checkLock());
        return 'typed';
      } catch (error) {
        if (error instanceof ScreenLocked) throw error;
      }
    }
    await this.#checkLock();
    await this.#copy(text);
    return 'copied';
  }

  /** Gives the keys that enter this text through the RemoteDesktop portal. */
  chordsFor(text: string): Promise<number[][]> {
    return chordsFor(text, this.#parts);
  }

  async #checkLock(): Promise<void> {
    if (await this.#parts.lock.isLocked()) throw new ScreenLocked();
  }

  async #copy(text: string): Promise<void> {
    const { clipboard } = this.#parts;
    // What was copied a moment ago and is still there is the start of the same dictation.
    const goesOn =
      Date.now() - this.#copied.at < SAME_DICTATION_MS &&
      (await clipboard.read('clipboard')) === this.#copied.text;
    this.#copied = { text: (goesOn ? this.#copied.text : '') + text, at: Date.now() };
    await clipboard.write(this.#copied.text);
  }
}
