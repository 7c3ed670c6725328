import type { Control } from '../platform/screen/accessibility.ts';
import type { Point, Rect } from '../protocol/geometry.ts';
import type { Bitmap } from './bitmap.ts';

// Every place here is in the back end's own units: pixels on X11, and logical ones on Wayland.

export interface Pane {
  /** The same for as long as the window is open. */
  key: string;
  application: string;
  title: string;
  /** Absent where the desktop won't tell. The boxes of its controls then mean nothing. */
  box?: Rect;
}

export interface Scene {
  /** The window with the focus, if it is known. */
  front?: Pane;
  controls: Control[];
  others: Pane[];
}

export type Direction = 'up' | 'down' | 'left' | 'right';

export interface Hands {
  /** The application that a click there would reach, if that is known. */
  ownerAt(point: Point, scene: Scene): Promise<string | undefined>;
  /** The key of the window with the focus, quickly. */
  frontKey(): Promise<string | undefined>;
  focus(pane: Pane, proceed: Proceed): Promise<void>;
  move(point: Point): Promise<void>;
  button(which: 'left' | 'right', down: boolean): Promise<void>;
  wheel(direction: Direction): Promise<void>;
  /** Leaves no key held. */
  chord(keysyms: number[]): Promise<void>;
  write(text: string, into: Control | undefined, proceed: Proceed): Promise<void>;
  /** Whether the user has moved the mouse since it was last asked, or holds a key that would change ours. */
  disturbed(): Promise<boolean>;
}

/** Awaited before each input event. It waits while the run is paused, and rejects once it is over or the screen is locked. */
export type Proceed = () => Promise<void>;

export interface Screen extends Disposable {
  monitors(): Promise<Rect[]>;
  capture(monitor: Rect): Promise<Bitmap>;
  read(depth: 'windows' | 'controls'): Promise<Scene>;
  hasFocus(control: Control): Promise<boolean>;
  raise?(windows: number[]): void;
  /** Absent for a single look. */
  hands?: Hands;
}

export type Purpose = 'look' | 'act';

export interface BackEnd {
  /** Why this desktop can't serve, in words for the user. */
  lacks(purpose: Purpose): Promise<string | undefined>;
  open(purpose: Purpose, signal: AbortSignal): Promise<Screen>;
}
