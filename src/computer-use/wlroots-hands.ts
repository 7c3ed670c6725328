import { Problem } from '../lib/errors.ts';
import type { Programs } from '../lib/processes/programs.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { Compositor } from '../platform/wayland/compositor.ts';
import type { VirtualPointer } from '../platform/wayland/virtual-pointer.ts';
import { pressChord, typeText } from '../platform/wayland/wtype.ts';
import { ScreenLocked } from '../platform/x11/guard.ts';
import { around, contains, type Point, type Rect } from '../protocol/geometry.ts';
import { Barred } from './gates.ts';
import type { Hands } from './screen.ts';

/** A scaled monitor rounds the pointer's place. */
const POINTER_SLACK = 2;

export interface HandsParts {
  compositor: Compositor;
  pointer: VirtualPointer;
  programs: Programs;
  lock: Pick<ScreenLock, 'state'>;
  monitors: () => Promise<Rect[]>;
}

const apart = (a: Point, b: Point): boolean => Math.hypot(a.x - b.x, a.y - b.y) > POINTER_SLACK;

/** Makes the virtual mouse and keyboard for sway and Hyprland. */
export function wlrootsHands({ compositor, pointer, programs, lock, monitors }: HandsParts): Hands {
  let lastPlace: Point | undefined;
  /** This counts up when a move of ours starts and when it ends. */
  let moves = 0;
  return {
    async ownerAt(point, { front, controls }) {
      // The compositor doesn't list menus, which may hang out of their window.
      if (controls.some(({ popup, box }) => popup !== undefined && contains(box, point)))
        return front?.application;
      const windows = await compositor.windows();
      return windows.findLast(({ visible, box }) => visible && contains(box, point))?.application;
    },
    frontKey: async () => (await compositor.windows()).find(({ focused }) => focused)?.id,
    async focus({ key }) {
      // Hyprland moves the pointer to the window, which isn't the user's doing.
      moves++;
      await compositor.focus(key).finally(() => moves++);
      lastPlace = undefined;
    },
    async move(point) {
      const all = await monitors();
      // The compositor would put the pointer on the nearest edge, over something else.
      if (!all.some((monitor) => contains(monitor, point)))
        throw new Problem('That is beyond the edge of the screen. Use keys to reach it.');
      moves++;
      try {
        await pointer.move(point, around(all));
        lastPlace = await compositor.pointer?.();
      } finally {
        moves++;
      }
      if (lastPlace && apart(lastPlace, point))
        throw new Problem("The pointer didn't go where I sent it, so I broke off.");
    },
    button: (which, down) => pointer.button(which, down),
    wheel: (direction) =>
      pointer.wheel(
        direction === 'up' || direction === 'down' ? 'vertical' : 'horizontal',
        direction === 'up' || direction === 'left' ? -1 : 1,
      ),
    // The keyboard takes a moment to set up, so the lock is checked once more after that.
    chord: (keysyms) =>
      pressChord(programs, keysyms, async () => {
        const state = await lock.state();
        if (state === 'locked') throw new ScreenLocked();
        if (state === 'unknown') throw new Barred(state);
      }),
    write: (text, _into, proceed) => typeText(programs, text, proceed),
    async disturbed() {
      const movesBefore = moves;
      const now = await compositor.pointer?.();
      if (!now || movesBefore % 2 === 1 || movesBefore !== moves) return false;
      const last = lastPlace ?? now;
      lastPlace = now;
      return apart(last, now);
    },
  };
}
