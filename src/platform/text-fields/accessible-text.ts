import { z } from 'zod';
import type { Service } from '../dbus/lazy-bus.ts';
import { isGtk4, type Accessibility, type Ref, type Toplevel } from '../screen/accessibility.ts';

const MAX_NODES = 2500;
const MAX_NESTING = 12;
const REF = z.tuple([z.string(), z.string()]);
/** In a rich editor, each paragraph stands in its parent's text as this one character. */
const EMBEDDED_OBJECT = '\ufffc';

export interface Range {
  start: number;
  end: number;
}

/** Reads and edits one control's text through AT-SPI. */
export class AccessibleText {
  readonly key: string;
  readonly #tree: Accessibility;
  readonly #ref: Ref;
  readonly #toolkit: string;
  readonly #text: Service;

  constructor(tree: Accessibility, ref: Ref, toolkit: string) {
    this.key = ref.join();
    this.#tree = tree;
    this.#ref = ref;
    this.#toolkit = toolkit;
    this.#text = tree.at(ref, 'Text');
  }

  /** Other toolkits accept an edit without telling the page or the document of it, or refuse it. */
  get takesEdits(): boolean {
    return /^(gtk|qt)/i.test(this.#toolkit);
  }

  /** Qt counts UTF-16 units, and the others count characters. */
  lengthOf(text: string): number {
    return /^qt/i.test(this.#toolkit) ? text.length : Array.from(text).length;
  }

  async hasFocus(): Promise<boolean> {
    return (
      (await this.#tree.states(this.#ref).catch(() => undefined))?.includes('focused') ?? false
    );
  }

  async length(): Promise<number> {
    return Number(await this.#text.get('CharacterCount'));
  }

  /** With nothing selected, this is the empty range at the cursor. */
  async selection(): Promise<Range> {
    const [count, caret] = await Promise.all([
      this.#text.call('GetNSelections'),
      this.#text.get('CaretOffset'),
    ]);
    const ends = Number(count) > 0 ? await this.#text.callForAll('GetSelection', 'i', 0) : [caret];
    const offsets = z.array(z.number()).parse(ends);
    return { start: Math.min(...offsets), end: Math.max(...offsets) };
  }

  async read({ start, end }: Range): Promise<string> {
    if (end <= start) return '';
    const text = String(await this.#text.call('GetText', 'ii', Math.max(0, start), end));
    // Browsers keep a space at the end of a line from collapsing by changing it.
    return text.replaceAll('\u00a0', ' ');
  }

  /** Gives false for a control whose text is really in its children. */
  async isPlain(): Promise<boolean> {
    const { start, end } = await this.selection();
    const near = { start: start - 1, end: Math.min(await this.length(), end + 1) };
    return start >= 0 && !(await this.read(near)).includes(EMBEDDED_OBJECT);
  }

  /** Gives the paragraph of a rich editor that holds the cursor, or nothing if none says that it does. */
  async paragraphAtCursor(depth = MAX_NESTING): Promise<AccessibleText | undefined> {
    const { start, end } = await this.selection();
    if (start < 0 || depth === 0) return undefined;
    const length = await this.length();
    const at = Math.min(start, length - 1);
    if (at < 0 || (await this.read({ start: at, end: at + 1 })) !== EMBEDDED_OBJECT) return this;
    if (end > start + 1) return undefined;
    const links = this.#tree.at(this.#ref, 'Hypertext');
    const link = REF.parse(
      await links.call('GetLink', 'i', await links.call('GetLinkIndex', 'i', at)),
    );
    const child = REF.parse(await this.#tree.at(link, 'Hyperlink').call('GetObject', 'i', 0));
    return new AccessibleText(this.#tree, child, this.#toolkit).paragraphAtCursor(depth - 1);
  }

  /** Gives up to this many characters in front of the cursor or the selection. */
  async before(length: number): Promise<string> {
    const { start } = await this.selection();
    return this.read({ start: start - length, end: start });
  }

  async after(length: number): Promise<string> {
    const [{ end }, whole] = await Promise.all([this.selection(), this.length()]);
    return this.read({ start: end, end: Math.min(whole, end + length) });
  }

  async select({ start, end }: Range): Promise<void> {
    const hasOne = Number(await this.#text.call('GetNSelections')) > 0;
    if (start === end) await this.#text.call('SetCaretOffset', 'i', end);
    else if (hasOne) await this.#text.call('SetSelection', 'iii', 0, start, end);
    else await this.#text.call('AddSelection', 'ii', start, end);
  }

  /** Leaves the cursor after the new text. */
  async replace({ start, end }: Range, text: string): Promise<void> {
    const editor = this.#tree.at(this.#ref, 'EditableText');
    if (end > start) await editor.call('DeleteText', 'ii', start, end);
    const size = /^qt/i.test(this.#toolkit) ? text.length : Buffer.byteLength(text);
    if (text) await editor.call('InsertText', 'isi', start, text, size);
    await this.#text.call('SetCaretOffset', 'i', start + this.lengthOf(text));
  }
}

/** Finds the innermost control in a window that `picks` accepts, given its states. */
export async function findControl(
  tree: Accessibility,
  window: Toplevel,
  picks: (ref: Ref, states: string[]) => boolean | Promise<boolean>,
): Promise<Ref | undefined> {
  let left = MAX_NODES;
  const visit = async (ref: Ref): Promise<Ref | undefined> => {
    if (left-- <= 0) return undefined;
    const states = await tree.states(ref);
    // GTK 4 doesn't call all that it shows "showing".
    if (!states.includes(isGtk4(window.toolkit) ? 'visible' : 'showing')) return undefined;
    const isPicked = await picks(ref, states);
    if (isPicked && states.includes('editable')) return ref;
    const children = await tree.children(ref);
    const found = await Promise.all(children.map((child) => visit(child).catch(() => undefined)));
    return found.find(Boolean) ?? (isPicked ? ref : undefined);
  };
  return visit(window.ref).catch(() => undefined);
}
