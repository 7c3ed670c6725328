import { z } from 'zod';
import { overlap, type Rect } from '../../protocol/geometry.ts';
import { BUS_DAEMON } from '../dbus/bus.ts';
import { LazyBus, named, type Service } from '../dbus/lazy-bus.ts';

/** An application that is busy doesn't answer. */
const TIMEOUT_MS = 2000;
const MAX_NODES = 2500;
/** A spreadsheet claims a billion children. */
const MAX_CHILDREN = 300;
const MAX_TEXT = 600;
const LABELLED_BY = 2;

/** AT-SPI gives roles as these numbers. Other roles are only containers. */
const ROLES = {
  7: 'checkbox',
  8: 'checkbox',
  11: 'combo',
  26: 'icon',
  29: 'label',
  32: 'item',
  33: 'menu',
  35: 'item',
  37: 'tab',
  40: 'password',
  41: 'dropdown',
  43: 'button',
  44: 'radio',
  45: 'radio',
  49: 'scroller',
  51: 'slider',
  52: 'field',
  54: 'label',
  56: 'cell',
  57: 'button',
  60: 'terminal',
  61: 'field',
  62: 'toggle',
  69: 'popup',
  79: 'field',
  83: 'heading',
  88: 'link',
  91: 'item',
  95: 'scroller',
  116: 'label',
  129: 'button',
  130: 'toggle',
} as const;
export type Role = (typeof ROLES)[keyof typeof ROLES];

const STATES = {
  active: 1,
  checked: 4,
  editable: 7,
  expanded: 10,
  focused: 12,
  multiline: 17,
  pressed: 20,
  selected: 23,
  sensitive: 24,
  showing: 25,
  visible: 30,
  default: 39,
  submenu: 42,
};
export type State = keyof typeof STATES;

const Ref = z.tuple([z.string(), z.string()]);
export type Ref = [bus: string, path: string];

const ROOT: Ref = ['org.a11y.atspi.Registry', '/org/a11y/atspi/accessible/root'];
const LAUNCHER = { ...named('org.a11y.Bus'), path: '/org/a11y/bus' };
const Extents = z.tuple([z.number(), z.number(), z.number(), z.number()]);

export interface Toplevel {
  ref: Ref;
  application: string;
  pid: number;
  toolkit: string;
  title: string;
  active: boolean;
  /** Menus and tooltips are popups. */
  popup: boolean;
  /** This is where the application believes it is. On Wayland and in GTK 4, it is at 0, 0. */
  box: Rect;
}

export interface Control {
  ref: Ref;
  role: Role;
  name: string;
  states: State[];
  /** The box covers only the part that isn't scrolled away. */
  box: Rect;
  /** An open menu is a window of its own, so a control in one carries that menu's path. */
  popup?: string;
  text?: string;
  caret?: number;
}

/** Reads what applications tell of their windows through AT-SPI. */
export class Accessibility implements Disposable {
  readonly #bus: LazyBus;
  readonly #restore: () => void;

  private constructor(address: string | undefined, restore: () => void) {
    this.#bus = new LazyBus(address);
    this.#restore = restore;
  }

  /** Where there is no such bus, it sees no windows. Qt and Firefox say nothing until it is switched on. */
  static async open(
    session: LazyBus,
    reach = (address: string) => Promise.resolve(address),
  ): Promise<Accessibility> {
    const address = await addressOn(session);
    const status = session.at({ ...LAUNCHER, interface: 'org.a11y.Status' });
    const off = (await status.get('IsEnabled').catch(() => true)) === false;
    const turn = (on: boolean): void => {
      if (off) status.set('IsEnabled', 'b', on).catch(() => undefined);
    };
    turn(true);
    return new Accessibility(address && (await reach(address)), turn.bind(null, false));
  }

  /** This changes no setting, and so sees only the applications that need none. */
  static async asItIs(session: LazyBus): Promise<Accessibility> {
    return new Accessibility(await addressOn(session), () => undefined);
  }

  async toplevels(): Promise<Toplevel[]> {
    const applications = await this.children(ROOT).catch(() => []);
    return (
      await Promise.all(applications.map((ref) => this.#windowsOf(ref).catch(() => [])))
    ).flat();
  }

  /** Lists the controls in reading order. The text of a password field is never asked for. */
  controls({ ref, toolkit, popup: isPopup }: Toplevel, within: Rect): Promise<Control[]> {
    let left = MAX_NODES;
    const gtk4 = isGtk4(toolkit);
    const visit = async (node: Ref, clip: Rect | undefined, popup?: string): Promise<Control[]> => {
      if (left-- <= 0) return [];
      const states = await this.states(node);
      // GTK 4 doesn't call all that it shows "showing".
      if (!states.includes(gtk4 ? 'visible' : 'showing')) return [];
      const [given, extents, children] = await Promise.all([
        this.role(node),
        this.extents(node, gtk4),
        this.children(node),
      ]);
      // Qt calls a menu's title an item, and puts the menu below it.
      const [only] = given === 'item' && children.length === 1 ? children : [];
      const role = only && (await this.role(only)) === 'dropdown' ? 'menu' : given;
      const isMenu = role === 'menu' || role === 'dropdown';
      const box = clip ? overlap(extents, clip) : extents;
      // A menu hangs out of its window.
      const hangs = isMenu || role === 'combo';
      const inner = role === 'scroller' ? box : hangs ? undefined : clip;
      if (role === 'password')
        return box ? [{ ref: node, role, name: await this.name(node), states, box }] : [];
      if (role === 'scroller' && !box) return [];
      const shown = box && role && !['scroller', 'popup', 'dropdown'].includes(role);
      const [own, ...below] = await Promise.all([
        shown ? this.#describe({ ref: node, role, states, box, popup }) : [],
        ...children.map((child) => visit(child, inner, isMenu ? node[1] : popup).catch(() => [])),
      ]);
      return [
        ...own,
        ...below
          .flat()
          .filter(
            (one) =>
              one.role !== 'label' || (one.name !== own[0]?.name && one.name !== own[0]?.text),
          ),
      ];
    };
    return visit(ref, within, isPopup ? ref[1] : undefined).catch(() => []);
  }

  async states(ref: Ref): Promise<State[]> {
    const words = z.array(z.number()).parse(await this.at(ref, 'Accessible').call('GetState'));
    return (Object.keys(STATES) as State[]).filter(
      (state) => ((words[STATES[state] >> 5] ?? 0) >>> (STATES[state] & 31)) & 1,
    );
  }

  async children(ref: Ref): Promise<Ref[]> {
    const accessible = this.at(ref, 'Accessible');
    const count = ref === ROOT ? 1 : Number(await accessible.get('ChildCount'));
    if (count <= MAX_CHILDREN)
      return count > 0 ? z.array(Ref).parse(await accessible.call('GetChildren')) : [];
    return Promise.all(
      Array.from({ length: MAX_CHILDREN }, async (_, at) =>
        Ref.parse(await accessible.call('GetChildAtIndex', 'i', at)),
      ),
    );
  }

  async extents(ref: Ref, inWindow = false): Promise<Rect> {
    const reply = await this.at(ref, 'Component')
      .call('GetExtents', 'u', Number(inWindow))
      .catch(() => undefined);
    const [x, y, width, height] = Extents.safeParse(reply).data ?? [0, 0, 0, 0];
    return { x, y, width, height };
  }

  async grabFocus(ref: Ref): Promise<void> {
    await this.at(ref, 'Component').call('GrabFocus');
  }

  /** Puts text at the caret, in place of the selection. Gives whether the control can do that. */
  async insert(ref: Ref, text: string, toolkit: string): Promise<boolean> {
    const interfaces = await this.at(ref, 'Accessible').call('GetInterfaces');
    if (!z.array(z.string()).parse(interfaces).includes('org.a11y.atspi.EditableText'))
      return false;
    const [reader, editor] = [this.at(ref, 'Text'), this.at(ref, 'EditableText')];
    if (Number(await reader.call('GetNSelections')) > 0) {
      const [start, end] = await reader.callForAll('GetSelection', 'i', 0);
      await editor.call('DeleteText', 'ii', start, end);
    }
    const [caret, length] = [Number(await reader.get('CaretOffset')), Array.from(text).length];
    await editor.call(
      'InsertText',
      'isi',
      caret,
      text,
      /^qt/i.test(toolkit) ? text.length : Buffer.byteLength(text),
    );
    await reader.call('SetCaretOffset', 'i', caret + length);
    return true;
  }

  [Symbol.dispose](): void {
    this.#restore();
    this.#bus[Symbol.dispose]();
  }

  async #windowsOf(app: Ref): Promise<Toplevel[]> {
    const about = this.at(app, 'Application');
    const [application, pid, toolkit, version, windows] = await Promise.all([
      this.at(app, 'Accessible').get('Name'),
      this.#bus.at(BUS_DAEMON).call('GetConnectionUnixProcessID', 's', app[0]),
      about.get('ToolkitName'),
      about.get('Version'),
      this.children(app),
    ]);
    const of = {
      application: String(application),
      pid: Number(pid),
      toolkit: `${String(toolkit)} ${String(version)}`,
    };
    const describe = async (ref: Ref): Promise<Toplevel[]> => {
      const [states, role, title, box] = await Promise.all([
        this.states(ref),
        this.role(ref),
        this.at(ref, 'Accessible').get('Name'),
        this.extents(ref, isGtk4(of.toolkit)),
      ]);
      if (!states.includes('showing') && !states.includes('visible')) return [];
      return [
        {
          ...of,
          ref,
          title: String(title),
          active: states.includes('active'),
          popup: role === 'popup' || role === 'dropdown',
          box,
        },
      ];
    };
    return (await Promise.all(windows.map((ref) => describe(ref).catch(() => [])))).flat();
  }

  async #describe(control: Omit<Control, 'name'>): Promise<Control[]> {
    const { ref, role, states } = control;
    const name = await this.name(ref);
    if (role !== 'field' && role !== 'terminal')
      return name || states.includes('focused') || role !== 'label' ? [{ ...control, name }] : [];
    const reader = this.at(ref, 'Text');
    const [count, caret] = (
      await Promise.all([reader.get('CharacterCount'), reader.get('CaretOffset')]).catch(() => [
        0, 0,
      ])
    ).map(Number) as [number, number];
    const end = Math.min(count, Math.max(MAX_TEXT, caret + MAX_TEXT / 4));
    const start = Math.max(0, end - MAX_TEXT);
    const text = count > 0 ? String(await reader.call('GetText', 'ii', start, end)) : '';
    return [
      { ...control, name, caret, text: `${start > 0 ? '…' : ''}${text}${end < count ? '…' : ''}` },
    ];
  }

  async role(ref: Ref): Promise<Role | undefined> {
    const roles: Partial<Record<number, Role>> = ROLES;
    return roles[Number(await this.at(ref, 'Accessible').call('GetRole'))];
  }

  /** A control without a name of its own goes by its label or its tooltip. */
  async name(ref: Ref): Promise<string> {
    const accessible = this.at(ref, 'Accessible');
    const name = String(await accessible.get('Name')).trim();
    if (name) return name;
    const relations = z
      .array(z.tuple([z.number(), z.array(Ref)]))
      .safeParse(await accessible.call('GetRelationSet')).data;
    const label = relations?.find(([kind]) => kind === LABELLED_BY)?.[1][0];
    return String(
      await (label ? this.at(label, 'Accessible').get('Name') : accessible.get('Description')),
    ).trim();
  }

  at([destination, path]: Ref, name: string): Service {
    return this.#bus.at({
      destination,
      path,
      interface: `org.a11y.atspi.${name}`,
      timeoutMs: TIMEOUT_MS,
    });
  }
}

function addressOn(session: LazyBus): Promise<string | undefined> {
  return session
    .at(LAUNCHER)
    .call('GetAddress')
    .then(String, () => undefined);
}

export function isGtk4(toolkit: string): boolean {
  return /^gtk 4/i.test(toolkit);
}
