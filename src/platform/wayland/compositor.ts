import type { Point, Rect } from '../../protocol/geometry.ts';

export interface CompositorWindow {
  id: string;
  application: string;
  title: string;
  pid: number;
  /** The box is in logical pixels, without the compositor's own border and title bar. */
  box: Rect;
  /** A window on a hidden workspace, or behind another tab, isn't visible. */
  visible: boolean;
  /** No window is focused while a launcher has the keyboard. */
  focused: boolean;
}

/** Queries and controls sway or Hyprland through its control socket. */
export interface Compositor {
  /** A window comes after those that it can cover. */
  windows(): Promise<CompositorWindow[]>;
  focus(id: string): Promise<void>;
  close(id: string): Promise<void>;
  pointer?(): Promise<Point>;
  /** Makes the windows with this title follow the user to other workspaces, where they don't by themselves. */
  pin?(title: string): Promise<void>;
}
