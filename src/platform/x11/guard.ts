import { setTimeout as sleep } from 'node:timers/promises';
import { overlap, type Rect } from '../../protocol/geometry.ts';
import { Problem } from '../../lib/errors.ts';
import { isOwn } from '../screen/windows.ts';
import type { X11 } from './x11.ts';

/** A menu takes the keyboard just before it shows, and a hotkey has it until it is let go. */
const GRAB_RETRIES = { tries: 20, everyMs: 50 };
/** Some lockers have a window of one pixel, only to take the keyboard with. */
const SMALLEST_POPUP = 8;
const MENU_TYPES = ['MENU', 'DROPDOWN_MENU', 'POPUP_MENU', 'COMBO'];
/** Windows of these types never take the keyboard. */
const PASSIVE_TYPES = ['TOOLTIP', 'NOTIFICATION', 'DOCK', 'DESKTOP', 'DND'];
/** These launchers take the keyboard as a menu does, without saying that they are one. */
const LAUNCHERS = /^(dmenu|rofi|bemenu)$/i;

/** A locker's window is in the way of all input. */
export class ScreenLocked extends Problem {
  constructor() {
    super('The screen is locked.');
  }
}

/** A program that shows no menu has the keyboard. It may be a locker that hides nothing. */
export class KeyboardTaken extends Problem {
  constructor() {
    super('Another program has taken the keyboard, as a screen locker does, so I stopped.');
  }
}

/** An overlay is a visible window that the window manager doesn't manage. */
interface Overlay {
  id: number;
  box: Rect;
}

/**
 * Sends input only while no locker could get it. A locker is known by what it does and not by its name:
 * it covers a monitor, or takes the keyboard without showing a menu. The server attends to no other
 * program between the check and the input, so a locker can't come between them.
 */
export class X11Guard {
  readonly #x: X11;

  constructor(x: X11) {
    this.#x = x;
  }

  /** Throws `ScreenLocked` or `KeyboardTaken` in place of sending. */
  async send(kind: 'key' | 'button', events: [code: number, down: boolean][]): Promise<void> {
    const x = this.#x;
    const monitors = await x.monitors();
    for (let tries = GRAB_RETRIES.tries; tries > 0; tries--) {
      const sent = await x.exclusively(async () => {
        const [grabbed, overlays] = await Promise.all([x.keyboardIsGrabbed(), this.#overlays()]);
        const covers = overlays.filter(({ box }) => monitors.some((one) => hides(box, one)));
        if ((await this.#inFront(covers)).length > 0) throw new ScreenLocked();
        if (grabbed && !(await this.#showsMenu(overlays))) return false;
        await x.fake(kind, events);
        return true;
      });
      if (sent) return;
      await sleep(GRAB_RETRIES.everyMs);
    }
    throw new KeyboardTaken();
  }

  async #overlays(): Promise<Overlay[]> {
    const x = this.#x;
    const describe = async (id: number): Promise<Overlay> => ({ id, box: await x.boxOf(id) });
    return Promise.all((await x.overlays()).map(describe));
  }

  /** Keeps the overlays above the active window. A window manager's frames and passive windows can't take input, so they don't count. */
  async #inFront(overlays: Overlay[]): Promise<Overlay[]> {
    if (overlays.length === 0) return [];
    const x = this.#x;
    const [{ children: stack }, frame] = await Promise.all([
      x.tree(x.root),
      this.#active().then((id) => this.#frameOf(id)),
    ]);
    const counts = await Promise.all(
      overlays.map(
        async ({ id }) =>
          stack.indexOf(id) > stack.indexOf(frame) &&
          !(await this.#hasType(id, PASSIVE_TYPES)) &&
          !(await this.#isFrame(id)),
      ),
    );
    return overlays.filter((_, at) => counts[at]);
  }

  /** X doesn't tell who has the keyboard, so an open menu or popup is taken to have it. */
  async #showsMenu(overlays: Overlay[]): Promise<boolean> {
    const x = this.#x;
    const active = await this.#active();
    for (const { id, box } of await this.#inFront(overlays)) {
      if (Math.min(box.width, box.height) < SMALLEST_POPUP) continue;
      const application = await x.classOf(id);
      if (await this.#hasType(id, MENU_TYPES)) return true;
      if (LAUNCHERS.test(application ?? '')) return true;
      // Jarvis's border and HUD stay up for long, and never take the keyboard.
      if (x.haveOneOwner(id, active) && !isOwn(application)) return true;
    }
    return false;
  }

  async #active(): Promise<number> {
    return (await this.#x.numbers(this.#x.root, '_NET_ACTIVE_WINDOW'))[0] ?? 0;
  }

  /** Finds the child of the root that holds the window, or 0 if the window has gone. */
  async #frameOf(id: number): Promise<number> {
    const parent = (await this.#x.tree(id).catch(() => undefined))?.parent;
    if (!parent) return 0;
    return parent === this.#x.root ? id : this.#frameOf(parent);
  }

  /** Some window managers, such as i3, make their frames the way a locker makes its window. */
  async #isFrame(id: number): Promise<boolean> {
    const managed = await this.#x.numbers(this.#x.root, '_NET_CLIENT_LIST');
    return (await Promise.all(managed.map((one) => this.#frameOf(one)))).includes(id);
  }

  async #hasType(id: number, types: string[]): Promise<boolean> {
    const [own, wanted] = await Promise.all([
      this.#x.numbers(id, '_NET_WM_WINDOW_TYPE'),
      Promise.all(types.map((type) => this.#x.atom(`_NET_WM_WINDOW_TYPE_${type}`))),
    ]);
    return own.some((atom) => wanted.includes(atom));
  }
}

function hides(box: Rect, monitor: Rect): boolean {
  const hidden = overlap(box, monitor);
  return hidden?.width === monitor.width && hidden.height === monitor.height;
}
