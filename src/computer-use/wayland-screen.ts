import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../lib/errors.ts';
import type { Programs } from '../lib/processes/programs.ts';
import type { LazyBus } from '../platform/dbus/lazy-bus.ts';
import type { DetectedDesktop } from '../lib/detect-desktop.ts';
import type { Keyboard } from '../platform/input/keyboard.ts';
import { RemoteDesktop } from '../platform/input/remote-desktop.ts';
import { Accessibility, type Control } from '../platform/screen/accessibility.ts';
import { GnomeShell } from '../platform/screen/gnome-shell.ts';
import { Kwin } from '../platform/screen/kwin.ts';
import { startScreenCast, type ScreenCast } from '../platform/screen/screen-cast.ts';
import { centreOf, contains, overlap, type Point, type Rect } from '../protocol/geometry.ts';
import { cropped, type Bitmap } from './bitmap.ts';
import { gnomeFinder } from './gnome-finder.ts';
import { kwinFinder } from './kwin-finder.ts';
import type { BackEnd, Hands, Purpose, Scene, Screen } from './screen.ts';
import { frameOf, lacksForCasts, stillOf } from './wayland-capture.ts';
import type { WindowFinder } from './window-finder.ts';

const BUTTONS = { left: 272, right: 273 };
const POINTER = { tries: 8, waitMs: 15, slack: 2 };

export interface WaylandParts {
  detected: DetectedDesktop;
  session: LazyBus;
  programs: Programs;
  keyboard: Pick<Keyboard, 'typeThrough'>;
  /** The portals' restore tokens are kept here. */
  stateFolder: string;
}

/** Uses the screen through the desktop's portals. */
export function waylandBackEnd(parts: WaylandParts): BackEnd {
  const { session, programs } = parts;
  return {
    async lacks(purpose) {
      if (purpose === 'look') return undefined;
      if (!(await RemoteDesktop.isOffered(session)))
        return 'This desktop gives me no mouse or keyboard, since it has no RemoteDesktop portal. I can only look.';
      return lacksForCasts(programs);
    },
    async open(purpose, signal) {
      const cast = await castFor(purpose, parts, signal);
      const kwin = parts.detected.isKde ? await kwinIfItAnswers(session) : undefined;
      return new WaylandScreen(parts, await Accessibility.open(session), cast, signal, kwin);
    },
  };
}

async function castFor(
  purpose: Purpose,
  { detected: { isGnome, isKde }, session, programs, stateFolder }: WaylandParts,
  signal: AbortSignal,
): Promise<ScreenCast | undefined> {
  if (purpose === 'act') {
    const tokenFile = join(stateFolder, 'screen-token');
    return RemoteDesktop.start(session, { screen: true, isKde, tokenFile, signal });
  }
  // GNOME lets only the focused application ask for its first screenshot, but lets any ask for a screen cast.
  if (purpose === 'look' && isGnome && !(await lacksForCasts(programs)))
    return startScreenCast(session, join(stateFolder, 'look-token'), signal);
  return undefined;
}

/** Plasma 5 doesn't, and is then used by keys and by points in a screenshot. */
function kwinIfItAnswers(session: LazyBus): Promise<Kwin | undefined> {
  const kwin = new Kwin(session);
  return kwin.survey().then(
    () => kwin,
    () => undefined,
  );
}

class WaylandScreen implements Screen {
  readonly hands: Hands | undefined;
  readonly #parts: WaylandParts;
  readonly #tree: Accessibility;
  readonly #cast: ScreenCast | undefined;
  readonly #finder: WindowFinder;
  readonly #signal: AbortSignal;
  #toolkit = '';

  constructor(
    parts: WaylandParts,
    tree: Accessibility,
    cast: ScreenCast | undefined,
    signal: AbortSignal,
    kwin: Kwin | undefined,
  ) {
    this.#parts = parts;
    this.#tree = tree;
    this.#cast = cast;
    this.#signal = signal;
    const remote = cast instanceof RemoteDesktop ? cast : undefined;
    this.#finder = kwin
      ? kwinFinder(tree, kwin)
      : gnomeFinder(tree, new GnomeShell(parts.session, tree), async (keys) => remote?.chord(keys));
    this.hands = remote && this.#hands(remote);
  }

  /** Without a screen cast, the desktop's size is learnt only from its picture. */
  async monitors(): Promise<Rect[]> {
    const shared = this.#cast?.streams.map(({ box }) => box) ?? [];
    const all = (await this.#finder.monitors?.()) ?? shared;
    return all.flatMap((monitor) =>
      shared.flatMap((box) => overlap(monitor, box) ?? []).slice(0, 1),
    );
  }

  async capture(monitor: Rect): Promise<Bitmap> {
    const { detected, session, programs } = this.#parts;
    const stream = this.#cast?.streams.find(({ box }) => contains(box, monitor));
    if (stream) return cropped(await frameOf(stream, programs), monitor);
    return stillOf(session, programs, this.#signal).catch(async (cause: unknown) => {
      const fix = detected.isGnome && cause instanceof Problem && (await lacksForCasts(programs));
      if (!fix) throw cause;
      throw new Problem(`GNOME refused the screenshot, but I can ask it for a screen cast. ${fix}`);
    });
  }

  async read(depth: 'windows' | 'controls'): Promise<Scene> {
    const { toolkit, ...scene } = await this.#finder.read(depth);
    this.#toolkit = toolkit ?? this.#toolkit;
    return scene;
  }

  async hasFocus({ ref }: Control): Promise<boolean> {
    return (await this.#tree.states(ref)).includes('focused');
  }

  [Symbol.dispose](): void {
    this.#tree[Symbol.dispose]();
    this.#cast?.[Symbol.dispose]();
  }

  /** KWin holds the pointer back where it crosses to another monitor, so it is sent until it has arrived. */
  async #move(remote: RemoteDesktop, point: Point): Promise<void> {
    const stream = remote.streams.find(({ box }) => contains(box, point));
    if (!stream) throw new Error('That is on a monitor that the user did not share.');
    await remote.move(stream, point);
    if (!this.#finder.pointer) return;
    for (let tries = 1; ; tries++) {
      await sleep(tries * POINTER.waitMs);
      const { x, y } = await this.#finder.pointer();
      if (Math.hypot(x - point.x, y - point.y) <= POINTER.slack) return;
      if (tries === POINTER.tries)
        throw new Error("The pointer didn't go where I sent it, so I broke off.");
      // A short way over the edge isn't enough to cross it.
      const monitor = (await this.monitors()).find((one) => contains(one, point));
      if (monitor && !contains(monitor, { x, y })) await remote.move(stream, centreOf(monitor));
      await remote.move(stream, point);
    }
  }

  #hands(remote: RemoteDesktop): Hands {
    const finder = this.#finder;
    return {
      ownerAt: (point, scene) => finder.ownerAt(point, scene),
      frontKey: () => finder.frontKey(),
      focus: (pane, proceed) => finder.focus(pane, proceed),
      move: (point) => this.#move(remote, point),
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
        await this.#parts.keyboard.typeThrough(remote, text, proceed);
      },
      disturbed: () => Promise.resolve(false),
    };
  }
}
