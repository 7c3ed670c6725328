import type { Accessibility, Control, Toplevel } from '../platform/screen/accessibility.ts';
import { around, centreOf, grown, scaled, type Point, type Rect } from '../protocol/geometry.ts';

/** This margin is wide enough to take in any menu. */
const ANYWHERE = 100_000;
/** A menu's surface is at most this much larger than its items. GTK 4 adds a shadow and an arrow. */
const MAX_MENU_ROOM = 100;

/** Gives the controls of a window and of its open menus, moved from the application's units to the screen's. */
export async function controlsOf(
  tree: Accessibility,
  window: Toplevel,
  all: Toplevel[],
  scale: number,
  offset: Point,
): Promise<Control[]> {
  const popups = all.filter(
    ({ popup, ref }) => popup && ref[0] === window.ref[0] && ref !== window.ref,
  );
  const found = await Promise.all([
    tree.controls(window, window.box),
    ...popups.map((popup) => tree.controls(popup, grown(popup.box, ANYWHERE))),
  ]);
  // A menu is both under its title and a window of its own.
  const unique = new Map(found.flat().map((control) => [control.ref.join(), control]));
  return [...unique.values()].map((control) => {
    const box = scaled(control.box, scale);
    return { ...control, box: { ...box, x: box.x + offset.x, y: box.y + offset.y } };
  });
}

/**
 * On Wayland a menu's items are placed from the corner of its own surface, which is the lowest one above
 * the window that fits round them. Items that can't be placed are given no size.
 */
export function withMenusPlaced(controls: Control[], above: readonly Rect[]): Control[] {
  const free = [...above];
  const shifts = new Map<string | undefined, Point | undefined>([[undefined, { x: 0, y: 0 }]]);
  for (const [popup, items] of Map.groupBy(controls, (control) => control.popup)) {
    if (popup === undefined) continue;
    const all = around(items.map(({ box }) => box));
    const fits = (room: number): boolean => room >= 0 && room <= MAX_MENU_ROOM;
    const at = free.findIndex(
      ({ width, height }) => fits(width - all.width) && fits(height - all.height),
    );
    const [surface] = at < 0 ? [] : free.splice(at, 1);
    shifts.set(
      popup,
      surface && {
        x: centreOf(surface).x - centreOf(all).x,
        y: centreOf(surface).y - centreOf(all).y,
      },
    );
  }
  return controls.map(({ box, ...control }) => {
    const shift = shifts.get(control.popup);
    return {
      ...control,
      box: shift ? { ...box, x: box.x + shift.x, y: box.y + shift.y } : { ...box, width: 0 },
    };
  });
}
