import type { Accessibility, Control, Toplevel } from '../platform/screen/accessibility.ts';
import type { CompositorWindow } from '../platform/wayland/compositor.ts';
import { around, scaled, type Point, type Rect } from '../protocol/geometry.ts';
import { controlsOf } from './placement.ts';

/** Scaling rounds a window's size by up to this many pixels. */
const ROUNDING = 2;

/** Gives the controls of the focused window, in the compositor's units. */
export async function controlsIn(
  front: CompositorWindow,
  tree: Accessibility,
): Promise<{ controls: Control[]; toolkit: string } | undefined> {
  const all = await tree.toplevels();
  const window = toplevelOf(front, all);
  if (!window) return undefined;
  const children = await tree.children(window.ref).catch(() => []);
  const parts = await Promise.all(children.map((ref) => tree.extents(ref)));
  const fit = fitOf(front.box, window.box, parts);
  const controls = await controlsOf(tree, window, all, fit?.scale ?? 1, fit?.offset ?? front.box);
  // A control with no size can be read and typed into, but is never clicked by a guess.
  const unplaced = (one: Control): Control => ({ ...one, box: { ...one.box, width: 0 } });
  return { controls: fit ? controls : controls.map(unplaced), toolkit: window.toolkit };
}

function toplevelOf({ pid, title }: CompositorWindow, all: Toplevel[]): Toplevel | undefined {
  // A sandboxed application has another process id on the bus.
  const own = all.filter(
    (one) => !one.popup && (one.pid === pid || (one.active && one.title === title)),
  );
  return own.find(({ active }) => active) ?? own.find((one) => one.title === title);
}

/**
 * Finds how the application's units map to the compositor's, from the rectangle that has the same shape in both.
 * That is the whole window, or what its parts cover: GTK 3 counts its shadow as part of the window.
 */
export function fitOf(
  onScreen: Rect,
  window: Rect,
  parts: readonly Rect[],
): { scale: number; offset: Point } | undefined {
  const shown = parts.filter(({ width, height }) => width > 1 && height > 1);
  const fits = (shown.length > 0 ? [window, around(shown)] : [window]).flatMap((own) => {
    const scale = Math.abs(onScreen.width - own.width) <= ROUNDING ? 1 : onScreen.width / own.width;
    const { x, y, height } = scaled(own, scale);
    const offset = { x: onScreen.x - x, y: onScreen.y - y };
    return Math.abs(height - onScreen.height) <= ROUNDING ? { scale, offset } : [];
  });
  // A square window has the same shape with its shadow as without.
  return fits.find(({ scale }) => scale === 1) ?? fits[0];
}
