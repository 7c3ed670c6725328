import { throwIfBug } from 'agent-harness/bugs';
import { becomesTrue } from '../../lib/poll.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import type { Clipboard } from '../input/clipboard.ts';
import type { Keyboard } from '../input/keyboard.ts';
import { Accessibility, type Ref, type Toplevel } from '../screen/accessibility.ts';
import type { ActiveWindow } from '../screen/active-window.ts';
import { GnomeShell, isApplicationWindow } from '../screen/gnome-shell.ts';
import { isOwn } from '../screen/windows.ts';
import { AccessibleText, findControl } from './accessible-text.ts';
import type { Field, SelectedText } from './field.ts';
import { frontWindow, isChromium } from './front-window.ts';
import { SeenField, type SeenFieldParts } from './seen-field.ts';
import { isTerminal } from './terminals.ts';
import { UnseenField } from './unseen-field.ts';

const WAKING_MS = 1000;

export interface TextFieldsParts {
  session: LazyBus;
  /** Gives nothing where the desktop doesn't tell. */
  activeWindow: () => Promise<ActiveWindow | undefined>;
  keyboard: Keyboard;
  clipboard: Clipboard;
}

/** Finds the field that has the keyboard, and the text that the user has selected, in any application. */
export class TextFields implements Disposable {
  readonly #parts: TextFieldsParts;
  readonly #woken = new Set<number>();
  #tree: Promise<Accessibility> | undefined;

  constructor(parts: TextFieldsParts) {
    this.#parts = parts;
  }

  async focused(): Promise<Field> {
    const { session, activeWindow, keyboard, clipboard } = this.#parts;
    const tree = await this.#openTree();
    const window = await frontWindow({ tree, shell: new GnomeShell(session, tree), activeWindow });
    const seen = await this.#focusedControl(tree, window.toplevels);
    if (seen?.isPlainText) return seenField(seen, window, keyboard);

    const kind = await kindOf(seen, window);
    return new UnseenField({
      key: seen?.isEditable ? seen.control.key : `${kind} ${seen?.control.key ?? window.id}`,
      window: window.id,
      kind,
      // A window of which nothing at all is known may be a terminal.
      takesLines: kind === 'text' || (kind === 'unseen' && window.application !== ''),
      hasFocus: async () => (await window.hasFocus()) && ((await seen?.control.hasFocus()) ?? true),
      keyboard,
      clipboard,
      richEditor: seen?.isEditable ? seen.control : undefined,
    });
  }

  /** Gives the selected text, which can be replaced only if it is in a field that can be checked. */
  async selected(): Promise<SelectedText | undefined> {
    const field = await this.focused();
    if (field.kind === 'password') return undefined;
    const own = await field.selection().catch(throwIfBug);
    if (own) return own;
    // A request that was typed has taken the focus from the user's field.
    const text = await this.#parts.clipboard.read('primary');
    if (text === '') return undefined;
    const elsewhere = await this.#selectionElsewhere(text);
    // Some applications keep offering text that is no longer selected.
    if (
      elsewhere ||
      (field instanceof SeenField && !isOwn((await this.#parts.activeWindow())?.application))
    )
      return elsewhere;
    return { text, replace: () => Promise.resolve(undefined) };
  }

  [Symbol.dispose](): void {
    this.#tree?.then(
      (tree) => {
        tree[Symbol.dispose]();
      },
      () => undefined,
    );
  }

  #openTree(): Promise<Accessibility> {
    return (this.#tree ??= Accessibility.open(this.#parts.session));
  }

  async #focusedControl(tree: Accessibility, windows: Toplevel[]): Promise<Control | undefined> {
    const search = async (window: Toplevel): Promise<Control[]> => {
      const ref = await findControl(tree, window, (_, states) => states.includes('focused'));
      return ref ? [await describe(tree, window, ref)] : [];
    };
    const searchAll = async (): Promise<Control[]> =>
      (await Promise.all(windows.map((window) => search(window).catch(() => [])))).flat();
    let found = await searchAll();
    const asleep = windows.filter((one) => isChromium(one) && !this.#woken.has(one.pid));
    if (found.length === 0 && asleep.length > 0) {
      // Chromium shows its pages only once it has been asked something that a screen reader would ask.
      for (const { ref, pid } of asleep) {
        this.#woken.add(pid);
        for (const question of ['GetAttributes', 'GetRelationSet'])
          await tree.at(ref, 'Accessible').call(question).catch(throwIfBug);
      }
      await becomesTrue(async () => (found = await searchAll()).length > 0, WAKING_MS);
    }
    return found.length === 1 ? found[0] : undefined;
  }

  async #selectionElsewhere(text: string): Promise<SelectedText | undefined> {
    const tree = await this.#openTree();
    const found: SelectedText[] = [];
    const search = (window: Toplevel): Promise<unknown> =>
      findControl(tree, window, async (ref, states) => {
        const seen = states.includes('editable') && (await describe(tree, window, ref));
        const isActive = async (): Promise<boolean> =>
          (await tree.states(window.ref)).includes('active');
        const field =
          seen && seen.isPlainText
            ? seenField(seen, { id: window.ref.join(), hasFocus: isActive }, this.#parts.keyboard)
            : undefined;
        const selected = await field?.selection();
        if (selected?.text === text) found.push(selected);
        return false;
      });
    await Promise.all((await tree.toplevels()).filter(isApplicationWindow).map(search));
    return found.length === 1 ? found[0] : undefined;
  }
}

interface Control {
  control: AccessibleText;
  role: string | undefined;
  isEditable: boolean;
  isPlainText: boolean;
  isMultiline: boolean;
}

async function describe(tree: Accessibility, { toolkit }: Toplevel, ref: Ref): Promise<Control> {
  const [role, states] = await Promise.all([tree.role(ref), tree.states(ref)]);
  const control = new AccessibleText(tree, ref, toolkit);
  const isEditable = states.includes('editable') && role !== 'password' && role !== 'terminal';
  return {
    control,
    role,
    isEditable,
    isPlainText: isEditable && (await control.isPlain()),
    isMultiline: states.includes('multiline'),
  };
}

function seenField(
  { control, isMultiline }: Control,
  window: SeenFieldParts['window'],
  keyboard: Keyboard,
): SeenField {
  return new SeenField({ control, takesLines: isMultiline, window, keyboard });
}

async function kindOf(seen: Control | undefined, window: ActiveWindow): Promise<Field['kind']> {
  if (seen?.role === 'password' || seen?.role === 'terminal') return seen.role;
  if (seen?.isEditable) return 'text';
  return (await isTerminal(window.application, window.pid)) ? 'terminal' : 'unseen';
}
