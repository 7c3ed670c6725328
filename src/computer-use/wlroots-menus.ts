import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../lib/errors.ts';
import type { Control } from '../platform/screen/accessibility.ts';
import { centreOf, type Point } from '../protocol/geometry.ts';

/** The pointer is tried this many heights of the item above its stated centre. */
const LIFTS = [0, 0.5, 1, 1.5, 2, 0];
const HOVER = { tries: 8, everyMs: 40 };

/**
 * On Wayland, GTK 3 places a menu's items too low by the width of the menu's shadow, which depends on the theme,
 * and the compositor doesn't tell where menus are. So the pointer goes up until the item itself lights up.
 */
export async function pointAtMenuItem(
  item: Control,
  move: (point: Point) => Promise<void>,
  isLit: (item: Control) => Promise<boolean>,
): Promise<void> {
  const { x, y } = centreOf(item.box);
  for (const lift of LIFTS) {
    await move({ x, y: Math.round(y - lift * item.box.height) });
    for (let tries = 0; tries < HOVER.tries; tries++) {
      await sleep(HOVER.everyMs);
      if (await isLit(item)) return;
    }
  }
  throw new Problem("I couldn't point at that menu item. Choose it with the arrow keys.");
}
