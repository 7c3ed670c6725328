import { isDeepStrictEqual } from 'node:util';
import { Problem } from '../lib/errors.ts';
import { howToInstall } from '../lib/system-packages.ts';
import type { Desktop } from '../platform/desktop.ts';
import { Accessibility, type Control } from '../platform/screen/accessibility.ts';
import type { Compositor, CompositorWindow } from '../platform/wayland/compositor.ts';
import { outputsOf } from '../platform/wayland/outputs.ts';
import { VirtualPointer } from '../platform/wayland/virtual-pointer.ts';
import { CHROME_TITLE } from '../protocol/chrome.ts';
import { centreOf, contains, type Rect } from '../protocol/geometry.ts';
import type { Bitmap } from './bitmap.ts';
import type { BackEnd, Hands, Pane, Scene, Screen } from './screen.ts';
import { pictureOf } from './wlroots-capture.ts';
import { wlrootsHands } from './wlroots-hands.ts';
import { pointAtMenuItem } from './wlroots-menus.ts';
import { controlsIn } from './wlroots-placement.ts';

export type WlrootsParts = Pick<Desktop, 'detected' | 'session' | 'programs' | 'lock'>;

/** Uses the screen of sway or Hyprland. Without grim, `portal` can still take a single look. */
export function wlrootsBackEnd(
  parts: WlrootsParts,
  compositor: Compositor,
  portal: BackEnd,
): BackEnd {
  const { detected, session, programs } = parts;
  return {
    async lacks(purpose) {
      // A Wayland window can't choose its place, and would be tiled.
      if (!detected.x11Display)
        return "I need XWayland to show the border round the screen. Switch it on in your compositor's configuration.";
      if (purpose !== 'act') return programs.find('grim') ? undefined : portal.lacks(purpose);
      const missing = ['grim', 'wtype'].filter((name) => !programs.find(name));
      return missing.length > 0
        ? `Using the screen here needs ${missing.join(' and ')}. ${howToInstall(...missing)}`
        : undefined;
    },
    async open(purpose, signal) {
      if (purpose === 'look' && !programs.find('grim')) return portal.open(purpose, signal);
      const pointer = purpose === 'act' ? await VirtualPointer.open(detected) : undefined;
      return new WlrootsScreen(parts, compositor, await Accessibility.open(session), pointer);
    },
  };
}

function paneOf({ id, application, title, box, visible }: CompositorWindow): Pane {
  return { key: id, application, title, box: visible ? box : undefined };
}

class WlrootsScreen implements Screen {
  readonly hands: Hands | undefined;
  /** A tiled window's first menu opens right on the border. The pill has two edges, so it must still show. */
  readonly coverableEdges = 1;
  readonly #parts: WlrootsParts;
  readonly #compositor: Compositor;
  readonly #tree: Accessibility;
  readonly #pointer: VirtualPointer | undefined;
  #pinning: Promise<unknown> = Promise.resolve();
  #gtk3MenuItems: Control[] = [];

  constructor(
    parts: WlrootsParts,
    compositor: Compositor,
    tree: Accessibility,
    pointer: VirtualPointer | undefined,
  ) {
    this.#parts = parts;
    this.#compositor = compositor;
    this.#tree = tree;
    this.#pointer = pointer;
    this.hands = pointer && this.#hands(pointer);
  }

  async monitors(): Promise<Rect[]> {
    return (await outputsOf(this.#parts.detected)).map(({ box }) => box);
  }

  async capture(monitor: Rect): Promise<Bitmap> {
    const { detected, programs } = this.#parts;
    const output = (await outputsOf(detected)).find(({ box }) => contains(box, monitor));
    if (!output) throw new Problem('The monitor that I was using has gone.');
    return pictureOf(output, programs);
  }

  async read(depth: 'windows' | 'controls'): Promise<Scene> {
    const windows = await this.#compositor.windows();
    const front = windows.find(({ focused }) => focused);
    const read = front && depth === 'controls' ? await controlsIn(front, this.#tree) : undefined;
    const { controls = [], toolkit = '' } = read ?? {};
    this.#gtk3MenuItems = controls.filter(
      ({ popup, states }) =>
        /^gtk 3/i.test(toolkit) && popup !== undefined && states.includes('sensitive'),
    );
    return {
      front: front && paneOf(front),
      controls,
      others: windows.filter((window) => window !== front).map(paneOf),
    };
  }

  async hasFocus({ ref }: Control): Promise<boolean> {
    return (await this.#tree.states(ref)).includes('focused');
  }

  /** Hyprland leaves the chrome behind on the workspace where it opened. If this fails, the chrome's gate stays shut. */
  raise(): void {
    // Two at once would each pin the same window, which unpins it.
    const pin = async (): Promise<void> => this.#compositor.pin?.(CHROME_TITLE);
    this.#pinning = this.#pinning.then(pin).catch(() => undefined);
  }

  [Symbol.dispose](): void {
    this.#tree[Symbol.dispose]();
    this.#pointer?.[Symbol.dispose]();
  }

  #hands(pointer: VirtualPointer): Hands {
    const hands = wlrootsHands({
      compositor: this.#compositor,
      pointer,
      programs: this.#parts.programs,
      lock: this.#parts.lock,
      monitors: () => this.monitors(),
    });
    const isLit = async ({ ref }: Control): Promise<boolean> =>
      (await this.#tree.states(ref)).includes('selected');
    return {
      ...hands,
      move: (point) => {
        const item = this.#gtk3MenuItems.find(({ box }) => isDeepStrictEqual(centreOf(box), point));
        return item ? pointAtMenuItem(item, (to) => hands.move(to), isLit) : hands.move(point);
      },
    };
  }
}
