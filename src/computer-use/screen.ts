import type { Control } from '../platform/screen/accessibility.ts';
import type { Point, Rect } from '../protocol/geometry.ts';
import type { Bitmap } from './bitmap.ts';

// Every place here is in the back end's own units: pixels on X11, and logical ones on Wayland.

export interface Pane {
  /** The key stays the same for as long as the window is open. */
  key: string;
  application: string;
  title: string;
  /** The box is missing where the desktop won't tell. The boxes of its controls then mean nothing. */
  box?: Rect;
}

export interface Scene {
  /** This window has the focus. It is undefined if the desktop doesn't say. */
  front?: Pane;
  controls: Control[];
  others: Pane[];
}

export type Direction = 'up' | 'down' | 'left' | 'right';

export interface Hands {
  /** Gives the application that a click there would reach, if that is known. */
  ownerAt(point: Point, scene: Scene): Promise<string | undefined>;
  /** Gives the key of the focused window, without the cost of reading a whole scene. */
  frontKey(): Promise<string | undefined>;
  focus(pane: Pane, proceed: Proceed): Promise<void>;
  move(point: Point): Promise<void>;
  button(which: 'left' | 'right', down: boolean): Promise<void>;
  wheel(direction: Direction): Promise<void>;
  /** Presses the keys, and leaves none of them held down. */
  chord(keysyms: number[]): Promise<void>;
  write(text: string, into: Control | undefined, proceed: Proceed): Promise<void>;
  /** Tells whether the user has moved the mouse since it was last asked, or holds a key that would change ours. */
  disturbed(): Promise<boolean>;
}

/** This is awaited before each input event. It waits while the run is paused, and rejects once it is over or the screen is locked. */
export type Proceed = () => Promise<void>;

export interface Screen extends Disposable {
  monitors(): Promise<Rect[]>;
  capture(monitor: Rect): Promise<Bitmap>;
  read(depth: 'windows' | 'controls'): Promise<Scene>;
  hasFocus(control: Control): Promise<boolean>;
  raise?(windows: number[]): void;
  /** Where menus lie above the chrome for good, a menu at the screen's edge may hide this many of its edges. */
  readonly coverableEdges?: number;
  /** A screen that was opened for a single look takes no input. */
  hands?: Hands;
}

/** `windows` only finds out which window is in front, and takes no picture. */
export type Purpose = 'windows' | 'look' | 'act';

export interface BackEnd {
  /** Tells the user why computer use can't work on this desktop. Gives nothing if it can. */
  lacks(purpose: Purpose): Promise<string | undefined>;
  open(purpose: Purpose, signal: AbortSignal): Promise<Screen>;
}
