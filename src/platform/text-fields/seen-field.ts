import { throwIfBug } from 'agent-harness/bugs';
import { becomesTrue } from '../../lib/poll.ts';
import type { Keyboard } from '../input/keyboard.ts';
import type { Check } from '../input/typing-back-ends/back-end.ts';
import type { AccessibleText, Range } from './accessible-text.ts';
import { withFocusCheck, type Field, type SelectedText } from './field.ts';
import type { FrontWindow } from './front-window.ts';

const ARRIVAL_MS = 3000;
const LAST_KEYS_MS = 1000;
/** A field counts as unchanged when its length is, and so are this many characters on each side of the selection. */
const COMPARED = 100_000;

export interface SeenFieldParts {
  control: AccessibleText;
  takesLines: boolean;
  window: Pick<FrontWindow, 'id' | 'hasFocus'>;
  keyboard: Keyboard;
}

/** Types into a text field that AT-SPI can read, so that each change can be checked against what is really there. */
export class SeenField implements Field {
  readonly kind = 'text';
  readonly key: string;
  readonly window: string;
  readonly takesLines: boolean;
  readonly #parts: SeenFieldParts;
  readonly #control: AccessibleText;

  constructor(parts: SeenFieldParts) {
    this.#parts = parts;
    this.#control = parts.control;
    this.key = parts.control.key;
    this.window = parts.window.id;
    this.takesLines = parts.takesLines;
  }

  async hasFocus(): Promise<boolean> {
    const both = await Promise.all([this.#control.hasFocus(), this.#parts.window.hasFocus()]);
    return both.every(Boolean);
  }

  textBeforeCursor(length: number): Promise<string> {
    return this.#control.before(length);
  }

  textAfterCursor(length: number): Promise<string> {
    return this.#control.after(length);
  }

  async replaceBeforeCursor(old: string, text: string, check: Check): Promise<boolean> {
    const { start, end } = await this.#control.selection();
    const range = { start: start - this.#control.lengthOf(old), end };
    // With nothing to erase, the text replaces the user's selection, as typing would.
    if (old !== '' && !(await this.#holds(range, old))) return false;
    return this.#put(range, text, check);
  }

  async selection(): Promise<SelectedText | undefined> {
    const range = await this.#control.selection();
    if (range.start === range.end) return undefined;
    const [old, state] = await Promise.all([this.#control.read(range), this.#state()]);
    return {
      text: old,
      replace: async (text) => {
        if ((await this.#state()) !== state || !(await this.#put(range, text))) return undefined;
        return () => this.#putBack(range.start, text, old);
      },
    };
  }

  /** The user may have typed above the new text since, which moves it. */
  async #putBack(start: number, text: string, old: string): Promise<boolean> {
    const control = this.#control;
    const rangeAt = (at: number): Range => ({ start: at, end: at + control.lengthOf(text) });
    if (await this.#holds(rangeAt(start), text)) return this.#put(rangeAt(start), old);
    const end = Math.min(await control.length(), start + COMPARED);
    const from = Math.max(0, start - COMPARED);
    const [above = '', ...others] = (await control.read({ start: from, end })).split(spaced(text));
    return others.length === 1 && this.#put(rangeAt(from + control.lengthOf(above)), old);
  }

  async #state(): Promise<string> {
    const control = this.#control;
    const [{ start, end }, length] = await Promise.all([control.selection(), control.length()]);
    const near = { start: start - COMPARED, end: Math.min(length, end + COMPARED) };
    return JSON.stringify([start, end, length, await control.read(near)]);
  }

  async #holds(range: Range, text: string): Promise<boolean> {
    const fits = range.start >= 0 && range.end <= (await this.#control.length());
    return fits && (await this.#control.read(range)) === spaced(text);
  }

  /** Gives false if the field didn't take the change. */
  async #put(range: Range, text: string, check?: Check): Promise<boolean> {
    const control = this.#control;
    const { keyboard } = this.#parts;
    if (range.start === range.end && text === '') return true;
    const length = await control.length();
    const content = (): Promise<string> =>
      control.length().then(async (now) => {
        const end = Math.min(now, range.end + now - length);
        return `${now} ${await control.read({ start: range.start, end })}`;
      });
    const before = await content();
    // An editor may correct or indent what it is given, so any change counts as its arrival.
    const hasChanged = async (): Promise<boolean> => (await content()) !== before;
    if (control.takesEdits) {
      await control.replace(range, text).catch(throwIfBug);
      if (await hasChanged()) return true;
    }

    const guarded = withFocusCheck(this, check);
    await guarded();
    const isSelected = async (): Promise<boolean> => {
      const { start, end } = await control.selection();
      return start === range.start && end === range.end;
    };
    if (!(await isSelected())) await control.select(range);
    if (!(await becomesTrue(isSelected, ARRIVAL_MS))) return false;
    const untilPasted = (): Promise<boolean> => becomesTrue(hasChanged, ARRIVAL_MS);
    if (text === '') await keyboard.press('erase', 1, guarded);
    else await keyboard.type(text, { check: guarded, isTextField: true, untilPasted });
    const written = { start: range.start, end: range.start + control.lengthOf(text) };
    if (!(await untilPasted())) return false;
    // The last keys may still be on their way, and the next change must see them.
    await becomesTrue(() => this.#holds(written, text), LAST_KEYS_MS);
    return true;
  }
}

/** Text is read with plain spaces in place of no-break ones. */
const spaced = (text: string): string => text.replaceAll('\u00a0', ' ');
