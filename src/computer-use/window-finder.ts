import type { Accessibility, Control, Toplevel } from '../platform/screen/accessibility.ts';
import type { Point, Rect } from '../protocol/geometry.ts';
import { controlsOf, withMenusPlaced } from './placement.ts';
import type { Hands, Scene } from './screen.ts';

/** On Wayland an application doesn't know where its window is, and each compositor tells that in its own way. */
export interface WindowFinder extends Pick<Hands, 'ownerAt' | 'frontKey' | 'focus'> {
  read(depth: 'windows' | 'controls'): Promise<Scene & { toolkit?: string }>;
  /** This is needed where one screen cast covers several monitors. */
  monitors?(): Promise<Rect[]>;
  pointer?(): Promise<Point>;
}

export interface Place {
  /** The window's box is here on the screen. */
  box: Rect;
  /** Its open menus are among these surfaces. */
  above: readonly Rect[];
}

/** Gives the controls of a window and of its open menus, each at its place on the screen. */
export async function controlsAt(
  tree: Accessibility,
  window: Toplevel,
  all: Toplevel[],
  { box, above }: Place,
): Promise<Control[]> {
  const scale = box.width / Math.max(1, window.box.width);
  const offset = {
    x: Math.round(box.x - scale * window.box.x),
    y: Math.round(box.y - scale * window.box.y),
  };
  const controls = await controlsOf(tree, window, all, scale, offset);
  return withMenusPlaced(controls, above);
}
