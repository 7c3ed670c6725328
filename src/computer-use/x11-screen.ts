import { isGtk4, type Accessibility, type Control } from '../platform/screen/accessibility.ts';
import { X11Guard } from '../platform/x11/guard.ts';
import { X11Keyboard } from '../platform/x11/keyboard.ts';
import { MODIFIER_BITS, X11 } from '../platform/x11/x11.ts';
import type { Point, Rect } from '../protocol/geometry.ts';
import { Problem } from '../lib/errors.ts';
import type { Bitmap } from './bitmap.ts';
import { controlsOf } from './placement.ts';
import type { BackEnd, Hands, Pane, Scene, Screen } from './screen.ts';

const BUTTONS = { left: 1, right: 3, up: 4, down: 5 };
const SIDEWAYS = { left: 6, right: 7 };
/** Tells the window manager that this is the user's wish, which it doesn't second-guess. */
const FROM_PAGER = 2;

export function x11BackEnd(display: string, openTree: () => Promise<Accessibility>): BackEnd {
  return {
    lacks: () => Promise.resolve(undefined),
    open: async (purpose) =>
      new X11Screen(await X11.open(display), await openTree(), purpose === 'act'),
  };
}

class X11Screen implements Screen {
  readonly hands: Hands | undefined;
  readonly #x: X11;
  readonly #tree: Accessibility;
  readonly #keyboard: X11Keyboard;
  #pointer: Point | undefined;
  /** This counts up when a move of ours starts and when it ends. */
  #moves = 0;

  constructor(x: X11, tree: Accessibility, acts: boolean) {
    this.#x = x;
    this.#tree = tree;
    this.#keyboard = new X11Keyboard(x);
    this.hands = acts ? this.#hands() : undefined;
  }

  monitors(): Promise<Rect[]> {
    return this.#x.monitors();
  }

  async capture(monitor: Rect): Promise<Bitmap> {
    const { x, y, width, height } = monitor;
    const { depth, data } = await this.#x.ask<{ depth: number; data: Buffer }>((done) => {
      this.#x.client.GetImage(2, this.#x.root, x, y, width, height, 0xffffffff, done);
    });
    if (depth !== 24) throw new Problem(`I can't read a screen with ${depth}-bit colour.`);
    for (let at = 0; at < data.length; at += 4) {
      const blue = data[at] ?? 0;
      data[at] = data[at + 2] ?? 0;
      data[at + 2] = blue;
      data[at + 3] = 255;
    }
    return { monitor, width, height, data };
  }

  async read(depth: 'windows' | 'controls'): Promise<Scene> {
    const [active, ids] = await Promise.all([
      this.#active(),
      this.#x.numbers(this.#x.root, '_NET_CLIENT_LIST'),
    ]);
    const panes = (await Promise.all(ids.map((id) => this.#pane(id).catch(() => [])))).flat();
    const front = panes.find(({ key }) => key === active);
    const controls = front && depth === 'controls' ? await this.#controls(front) : [];
    return { front, controls, others: panes.filter((pane) => pane !== front) };
  }

  async hasFocus({ ref }: Control): Promise<boolean> {
    return (await this.#tree.states(ref)).includes('focused');
  }

  raise(windows: number[]): void {
    for (const window of windows) this.#x.client.RaiseWindow(window);
  }

  [Symbol.dispose](): void {
    this.#tree[Symbol.dispose]();
    void this.#keyboard
      .restore()
      .catch(() => undefined)
      .finally(this.#x[Symbol.dispose].bind(this.#x));
  }

  async #active(): Promise<string> {
    return String((await this.#x.numbers(this.#x.root, '_NET_ACTIVE_WINDOW'))[0]);
  }

  async #pane(id: number): Promise<Required<Pane>> {
    const x = this.#x;
    const [application = '', title, legacy, box] = await Promise.all([
      x.classOf(id),
      x.property(id, '_NET_WM_NAME'),
      x.property(id, 'WM_NAME'),
      x.boxOf(id),
    ]);
    return {
      key: String(id),
      application,
      title: title.toString() || legacy.toString('latin1'),
      box,
    };
  }

  async #controls({ key, title, box }: Required<Pane>): Promise<Control[]> {
    const [[pid], [left = 0, , top = 0], all] = await Promise.all([
      this.#x.numbers(Number(key), '_NET_WM_PID'),
      this.#x.numbers(Number(key), '_GTK_FRAME_EXTENTS'),
      this.#tree.toplevels(),
    ]);
    // A sandboxed application has another process id on the bus.
    const own = all.filter(
      (one) => !one.popup && (one.pid === pid || (one.active && one.title === title)),
    );
    const window = own.find(({ active }) => active) ?? own.find((one) => one.title === title);
    if (!window) return [];
    // GTK counts in logical pixels, and only ever scales by a whole number.
    const scale = Math.max(1, Math.round(box.width / Math.max(1, window.box.width)));
    const offset = isGtk4(window.toolkit) ? { x: box.x + left, y: box.y + top } : { x: 0, y: 0 };
    return controlsOf(this.#tree, window, all, scale, offset);
  }

  /** A window manager's frame has no class, and stands for the window in it. */
  async #ownerOf(id: number, depth = 0): Promise<string | undefined> {
    const application = await this.#x.classOf(id);
    if (depth > 2 || (application && application !== 'i3-frame')) return application;
    const { children } = await this.#x.tree(id);
    return (await Promise.all(children.map((child) => this.#ownerOf(child, depth + 1)))).find(
      Boolean,
    );
  }

  #hands(): Hands {
    const x = this.#x;
    const guard = new X11Guard(x);
    return {
      ownerAt: async (point) => {
        const { child } = await x.translate(x.root, x.root, point);
        return child ? this.#ownerOf(child) : undefined;
      },
      frontKey: () => this.#active(),
      focus: async ({ key }) => {
        x.client.SendClientMessage(x.root, Number(key), await x.atom('_NET_ACTIVE_WINDOW'), 32, [
          FROM_PAGER,
          0,
          0,
          0,
          0,
        ]);
      },
      move: async (point) => {
        this.#moves++;
        try {
          await x.move(point);
          this.#pointer = await x.pointer();
        } finally {
          this.#moves++;
        }
      },
      // A button is let go whatever has happened, or it would stay held.
      button: (which, down) =>
        down
          ? guard.send('button', [[BUTTONS[which], true]])
          : x.fake('button', [[BUTTONS[which], false]]),
      wheel: (direction) => {
        const button =
          direction === 'left' || direction === 'right' ? SIDEWAYS[direction] : BUTTONS[direction];
        return guard.send('button', [
          [button, true],
          [button, false],
        ]);
      },
      chord: (keysyms) => this.#keyboard.chord(keysyms),
      write: (text, _into, proceed) => this.#keyboard.write(text, proceed),
      disturbed: async () => {
        const moves = this.#moves;
        const now = await x.pointer();
        if (moves % 2 === 1 || moves !== this.#moves) return false;
        const last = this.#pointer ?? now;
        this.#pointer = now;
        return now.x !== last.x || now.y !== last.y || (now.held & MODIFIER_BITS) !== 0;
      },
    };
  }
}
