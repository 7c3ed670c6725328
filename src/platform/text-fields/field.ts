import { Problem } from '../../lib/errors.ts';
import type { Check } from '../input/typing-back-ends/back-end.ts';

/** Whatever had the keyboard's focus at one moment. Nothing that it does can reach any other place. */
export interface Field {
  /** Two fields with the same key are the same. */
  key: string;
  /** This is the id of the window that holds it. */
  window: string;
  /** An `unseen` field is in an application that doesn't show it through AT-SPI, so it may be a password's. */
  kind: 'text' | 'password' | 'terminal' | 'unseen';
  takesLines: boolean;
  /** The text round the cursor can be read only as far as its own paragraph goes. */
  seesOneParagraph?: boolean;
  hasFocus(): Promise<boolean>;
  /** Gives up to this many characters, or undefined where they can't be read. */
  textBeforeCursor(length: number): Promise<string | undefined>;
  /** Gives up to this many characters from behind the cursor or the selection, and none where they can't be read. */
  textAfterCursor(length: number): Promise<string>;
  /**
   * Puts `text` in place of `old`, which must stand just before the cursor. Where that can't be confirmed, it changes
   * nothing and gives false.
   */
  replaceBeforeCursor(old: string, text: string, check: Check): Promise<boolean>;
  /** Gives what the user has selected in it, if anything. */
  selection(): Promise<SelectedText | undefined>;
}

export interface SelectedText {
  text: string;
  /** Gives the means to put the old text back. Where the field has changed or can't be written, it gives nothing. */
  replace(text: string): Promise<(() => Promise<boolean>) | undefined>;
}

export class FocusMoved extends Problem {
  constructor() {
    super('The focus moved, so I stopped typing.');
  }
}

/** Asking takes longer than a key does, so the focus is checked this often and not before every key. */
const FOCUS_CHECK_MS = 40;

export function withFocusCheck(field: Pick<Field, 'hasFocus'>, check?: Check): Check {
  let checkedAt = -Infinity;
  return async () => {
    await check?.();
    if (performance.now() - checkedAt < FOCUS_CHECK_MS) return;
    if (!(await field.hasFocus())) throw new FocusMoved();
    checkedAt = performance.now();
  };
}
