import type { Programs } from '../../../lib/processes/programs.ts';
import type { LazyBus } from '../../dbus/lazy-bus.ts';
import type { DesktopBackEnd, DetectedDesktop } from '../../detect.ts';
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

export interface TypingBackEnd extends DesktopBackEnd {
  /** It must await `checkLock` between keys. If it rejects for another reason, the next back end is tried. */
  type(text: string, checkLock: () => Promise<void>): Promise<void>;
}
