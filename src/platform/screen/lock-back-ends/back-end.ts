import type { Programs } from '../../../lib/processes/programs.ts';
import type { LazyBus } from '../../dbus/lazy-bus.ts';
import type { DetectedDesktop } from '../../../lib/detect-desktop.ts';

export type LockSign =
  | 'locked'
  | 'unlocked'
  /** Something that can lock the screen is running, and won't say whether it has. */
  | 'no answer'
  /** The desktop has no lock of its own, so it is unlocked unless something else locks it. */
  | 'bare desktop';

export interface LockParts {
  desktop: DetectedDesktop;
  session: LazyBus;
  system: LazyBus;
  programs: Programs;
}

export interface LockBackEnd {
  /** It gives no sign where it knows nothing, and never rejects. */
  signs(parts: LockParts): Promise<LockSign[]>;
  waysToLock(parts: LockParts): Promise<(() => Promise<unknown>)[]>;
}
