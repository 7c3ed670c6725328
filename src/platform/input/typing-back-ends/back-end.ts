import type { Programs } from '../../../lib/processes/programs.ts';
import type { LazyBus } from '../../dbus/lazy-bus.ts';
import type { DesktopBackEnd, DetectedDesktop } from '../../../lib/detect-desktop.ts';
import type { ScreenLock } from '../../screen/lock.ts';
import type { Clipboard } from '../clipboard.ts';

export interface KeyboardParts {
  desktop: DetectedDesktop;
  session: LazyBus;
  programs: Programs;
  clipboard: Clipboard;
  lock: Pick<ScreenLock, 'isLocked'>;
  /** The portal's token is kept here, so that the desktop asks for consent only once. */
  tokenFile: string;
}

/** This is awaited before each key, and ends the typing by throwing. */
export type Check = () => Promise<void>;

export interface Keys {
  /** Tells whether `type` would enter every character rightly. */
  canType(text: string): boolean | Promise<boolean>;
  type(text: string, check: Check): Promise<void>;
  /** Presses the keysyms together, so many times. */
  press(chord: number[], times: number, check: Check): Promise<void>;
}

export interface TypingBackEnd extends DesktopBackEnd {
  /** Rejects when it can't type here, and the next back end is then tried. */
  open(): Promise<Keys>;
}
