import { setTimeout as sleep } from 'node:timers/promises';
import {
  Accessibility,
  isGtk4,
  type Control,
  type Ref,
  type Toplevel,
} from '../platform/screen/accessibility.ts';
import type { LazyBus } from '../platform/dbus/lazy-bus.ts';
import type { Keyboard } from '../platform/input/keyboard.ts';
import { RemoteDesktop } from '../platform/input/remote-desktop.ts';
import { contains, type Rect } from '../protocol/geometry.ts';
import type { Programs } from '../lib/processes/programs.ts';
import type { Bitmap } from './bitmap.ts';
import { keysymsOf, parseChord } from './keys.ts';
import { controlsOf, locate, withMenusPlaced } from './placement.ts';
import type { BackEnd, Hands, Pane, Scene, Screen } from './screen.ts';
import { frameOf, stillOf } from './wayland-capture.ts';

const BUTTONS = { left: 272, right: 273 };
const COMPOSITOR = 'gnome-shell';
const MAX_WINDOWS = 20;
const SWITCH_MS = 300;
/** A surface lies this far below the stage, through the first child each time. */
const SURFACE_DEPTH = 3;

export interface WaylandParts {
  session: LazyBus;
  programs: Programs;
  keyboard: Pick<Keyboard, 'chordsFor'>;
  tokenFile: string;
}

export function waylandBackEnd(parts: WaylandParts): BackEnd {
  const { session, programs, tokenFile } = parts;
  return {
    async lacks(purpose) {
      if (purpose === 'look') return undefined;
      if (!(await RemoteDesktop.isOffered(session)))
        return 'This desktop gives me no mouse or keyboard, since it has no RemoteDesktop portal. I can only look.';
      return programs.find('gst-launch-1.0')
        ? undefined
        : 'This needs the packages gstreamer1.0-tools and gstreamer1.0-pipewire.';
    },
    async open(purpose, signal) {
      const remote =
        purpose === 'act'
          ? await RemoteDesktop.start(session, { screen: true, tokenFile, signal })
          : undefined;
      return new WaylandScreen(parts, await Accessibility.open(session), remote, signal);
    },
  };
}

const paneOf = ({ ref, application, title }: Toplevel): Pane => ({
  key: ref.join(),
  application,
  title,
});

/** Only AT-SPI tells of windows here, so an application without it is unknown. */
class WaylandScreen implements Screen {
  readonly hands: Hands | undefined;
  readonly #parts: WaylandParts;
  readonly #tree: Accessibility;
  readonly #remote: RemoteDesktop | undefined;
  readonly #signal: AbortSignal;
  #toolkit = '';
  #lastActive = '';

  constructor(
    parts: WaylandParts,
    tree: Accessibility,
    remote: RemoteDesktop | undefined,
    signal: AbortSignal,
  ) {
    this.#parts = parts;
    this.#tree = tree;
    this.#remote = remote;
    this.#signal = signal;
    this.hands = remote && this.#hands(remote);
  }

  /** A single look learns the desktop's size only from its picture. */
  monitors(): Promise<Rect[]> {
    return Promise.resolve(this.#remote?.streams.map(({ box }) => box) ?? []);
  }

  capture(monitor: Rect): Promise<Bitmap> {
    const { session, programs } = this.#parts;
    const stream = this.#remote?.streams.find(({ box }) => contains(box, monitor));
    return stream ? frameOf(stream, programs) : stillOf(session, programs, this.#signal);
  }

  async read(depth: 'windows' | 'controls'): Promise<Scene> {
    const { all, windows, window } = await this.#survey();
    const others = windows.filter((one) => one !== window).map(paneOf);
    if (!window || depth === 'windows')
      return { front: window && paneOf(window), controls: [], others };
    this.#toolkit = window.toolkit;
    const surfaces = await this.#surfaces(
      all.find(({ application }) => application === COMPOSITOR),
    );
    const box = locate(window, surfaces);
    const scale = box ? Math.round(box.width / window.box.width) : 1;
    const offset = {
      x: (box?.x ?? 0) - scale * window.box.x,
      y: (box?.y ?? 0) - scale * window.box.y,
    };
    const controls = await controlsOf(this.#tree, window, all, scale, offset);
    const above = surfaces.slice(
      surfaces.findLastIndex((surface) => locate(window, [surface])) + 1,
    );
    return {
      front: { ...paneOf(window), box },
      controls: isGtk4(window.toolkit) ? controls : withMenusPlaced(controls, above),
      others,
    };
  }

  async hasFocus({ ref }: Control): Promise<boolean> {
    return (await this.#tree.states(ref)).includes('focused');
  }

  [Symbol.dispose](): void {
    this.#tree[Symbol.dispose]();
    this.#remote?.[Symbol.dispose]();
  }

  async #survey(): Promise<{ all: Toplevel[]; windows: Toplevel[]; window: Toplevel | undefined }> {
    // The shell is this process's parent, and goes by Electron's name here.
    const all = (await this.#tree.toplevels()).map((one) =>
      one.pid === process.ppid ? { ...one, application: 'Jarvis' } : one,
    );
    const windows = all.filter(({ popup, application }) => !popup && application !== COMPOSITOR);
    const active = windows.find((one) => one.active);
    // A window isn't called active while its menu is open.
    const last = windows.find(({ ref }) => ref.join() === this.#lastActive);
    const controls = last && !active ? await this.#tree.controls(last, last.box) : [];
    const hasMenu =
      controls.some(({ role, states }) => role === 'menu' && states.includes('selected')) ||
      all.some(({ popup, pid }) => popup && pid === last?.pid);
    const window = active ?? (hasMenu ? last : undefined);
    this.#lastActive = active ? active.ref.join() : this.#lastActive;
    return { all, windows, window };
  }

  /** An application doesn't know where its window is. GNOME Shell's own tree has the place of each, from the bottom up, and no names. */
  async #surfaces(shell: Toplevel | undefined): Promise<Rect[]> {
    const tree = this.#tree;
    let level = shell ? [shell.ref] : [];
    for (let depth = 0; depth < SURFACE_DEPTH && level[0]; depth++)
      level = await tree.children(level[0]);
    const placeOf = async (ref: Ref): Promise<Rect[]> =>
      (await tree.states(ref)).includes('showing') ? [await tree.extents(ref)] : [];
    return (await Promise.all(level.map((ref) => placeOf(ref).catch(() => [])))).flat();
  }

  #hands(remote: RemoteDesktop): Hands {
    const frontKey = async (): Promise<string | undefined> => {
      const { window } = await this.#survey();
      return window && paneOf(window).key;
    };
    return {
      ownerAt: (point, { front, controls }) => {
        const boxes = front?.box ? [front.box, ...controls.map(({ box }) => box)] : [];
        return Promise.resolve(
          boxes.some((box) => contains(box, point)) ? front?.application : undefined,
        );
      },
      frontKey,
      // No program may raise another's window, so it goes through them as the user would.
      async focus({ key }, proceed) {
        for (let presses = 1; presses <= MAX_WINDOWS && (await frontKey()) !== key; presses++) {
          await proceed();
          await remote.chord(keysymsOf(parseChord('alt+shift+Escape')));
          await sleep(SWITCH_MS);
        }
      },
      async move(point) {
        const stream = remote.streams.find(({ box }) => contains(box, point));
        if (!stream) throw new Error('That is on a monitor that the user did not share.');
        await remote.move(stream, point);
      },
      button: (which, down) => remote.button(BUTTONS[which], down),
      wheel: (direction) =>
        remote.wheel(
          direction === 'up' || direction === 'down' ? 'vertical' : 'horizontal',
          direction === 'up' || direction === 'left' ? -1 : 1,
        ),
      chord: (keysyms) => remote.chord(keysyms),
      write: async (text, into, proceed) => {
        await proceed();
        if (
          into?.states.includes('editable') &&
          (await this.#tree.insert(into.ref, text, this.#toolkit))
        )
          return;
        for (const chord of await this.#parts.keyboard.chordsFor(text)) {
          await proceed();
          await remote.chord(chord);
        }
      },
      disturbed: () => Promise.resolve(false),
    };
  }
}
