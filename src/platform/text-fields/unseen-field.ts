import { throwIfBug } from 'agent-harness/bugs';
import { becomesTrue } from '../../lib/poll.ts';
import type { Clipboard, Selection } from '../input/clipboard.ts';
import type { Keyboard } from '../input/keyboard.ts';
import type { Check } from '../input/typing-back-ends/back-end.ts';
import type { AccessibleText } from './accessible-text.ts';
import { withFocusCheck, type Field, type SelectedText } from './field.ts';

/** Each character costs a key, so longer text isn't selected again. */
const MAX_SELECTED = 2000;
const ANSWER_MS = 1500;

export interface UnseenFieldParts {
  key: string;
  window: string;
  kind: Field['kind'];
  takesLines: boolean;
  hasFocus: () => Promise<boolean>;
  keyboard: Keyboard;
  clipboard: Clipboard;
  /** AT-SPI shows such an editor paragraph by paragraph, so the one with the cursor can be read after all. */
  richEditor?: AccessibleText;
}

/** Types into a field whose text can't be read. It learns the text by selecting it, which a terminal or a password field doesn't allow. */
export class UnseenField implements Field {
  readonly key: string;
  readonly window: string;
  readonly kind: Field['kind'];
  readonly takesLines: boolean;
  readonly seesOneParagraph = true;
  readonly hasFocus: () => Promise<boolean>;
  readonly #keyboard: Keyboard;
  readonly #clipboard: Clipboard;
  readonly #richEditor: AccessibleText | undefined;

  constructor({
    key,
    window,
    kind,
    takesLines,
    hasFocus,
    keyboard,
    clipboard,
    richEditor,
  }: UnseenFieldParts) {
    this.key = key;
    this.window = window;
    this.kind = kind;
    this.takesLines = takesLines;
    this.hasFocus = hasFocus;
    this.#keyboard = keyboard;
    this.#clipboard = clipboard;
    this.#richEditor = richEditor;
  }

  async textBeforeCursor(length: number): Promise<string | undefined> {
    return (await this.#paragraph())?.before(length);
  }

  async textAfterCursor(length: number): Promise<string> {
    return (await this.#paragraph())?.after(length) ?? '';
  }

  async replaceBeforeCursor(old: string, text: string, check?: Check): Promise<boolean> {
    const guarded = withFocusCheck(this, check);
    if (old !== '' && !(await this.#selectBeforeCursor(old, guarded))) return false;
    if (text !== '')
      await this.#keyboard.type(text, { check: guarded, isTextField: this.takesLines });
    else if (old !== '') await this.#keyboard.press('erase', 1, guarded);
    // What was selected may be part of a password.
    if (old !== '') await this.#clipboard.write('', 'primary');
    return true;
  }

  async selection(): Promise<SelectedText | undefined> {
    const old = this.#selects ? await this.#clipboard.read('primary') : '';
    // The primary selection may be another window's, or long since unselected.
    if (old === '' || !(await this.#copiesAs(old))) return undefined;
    return {
      text: old,
      replace: async (text) => {
        if (!(await this.#copiesAs(old))) return undefined;
        await this.replaceBeforeCursor('', text);
        // Text that can't be edited, as on a web page, is still selected.
        if (await this.#copiesAs(old)) return undefined;
        return () => this.replaceBeforeCursor(text, old);
      },
    };
  }

  async #paragraph(): Promise<AccessibleText | undefined> {
    return (await this.#richEditor?.paragraphAtCursor().catch(throwIfBug)) ?? undefined;
  }

  get #selects(): boolean {
    return this.takesLines && this.#clipboard.isUsable;
  }

  async #selectBeforeCursor(text: string, check: Check): Promise<boolean> {
    const { length } = [...new Intl.Segmenter().segment(text)];
    if (!this.#selects || length > MAX_SELECTED) return false;
    await this.#clipboard.write('', 'primary');
    await this.#keyboard.press('selectLeft', length, check);
    if (await this.#comesToHold('primary', text)) return true;
    // This puts the cursor back at the end of what was selected.
    if ((await this.#clipboard.read('primary')) !== '')
      await this.#keyboard.press('right', 1, check);
    return false;
  }

  #copiesAs(text: string): Promise<boolean> {
    return this.#clipboard.borrow(['clipboard'], '', async (left) => {
      await this.#keyboard.press('copy', 1, withFocusCheck(this));
      const isCopied = await this.#comesToHold('clipboard', text);
      left.push(await this.#clipboard.read('clipboard'));
      return isCopied;
    });
  }

  #comesToHold(selection: Selection, text: string): Promise<boolean> {
    // Editors differ in the kind of space and line end that they copy.
    const plain = (some: string): string => some.replaceAll('\r', '').replaceAll('\u00a0', ' ');
    const read = (): Promise<string> => this.#clipboard.read(selection).catch(() => '');
    return becomesTrue(async () => plain(await read()) === plain(text), ANSWER_MS);
  }
}
