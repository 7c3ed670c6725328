import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { isWayland, type DetectedDesktop } from '../detect.ts';
import { lockerPrograms } from './lock-back-ends/locker-programs.ts';
import { logind } from './lock-back-ends/logind.ts';
import { screenSavers } from './lock-back-ends/screen-savers.ts';

export type LockState = 'locked' | 'unlocked' | 'unknown';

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

/** All of them are asked on every desktop, since the user may run any locker on any of them. */
const BACK_ENDS = [screenSavers, logind, lockerPrograms];

const POLL_MS = 250;
const LOCKING_MS = 3000;

/** Any sign of a lock wins. */
export function lockStateOf(signs: readonly LockSign[]): LockState {
  if (signs.includes('locked')) return 'locked';
  if (signs.includes('unlocked')) return 'unlocked';
  return signs.includes('bare desktop') && !signs.includes('no answer') ? 'unlocked' : 'unknown';
}

export class ScreenLock {
  readonly #parts: LockParts;

  constructor(parts: LockParts) {
    this.#parts = parts;
  }

  /** It asks afresh each time, since several lockers send no signal. It never rejects. */
  async state(): Promise<LockState> {
    const signs = await Promise.all(BACK_ENDS.map((backEnd) => backEnd.signs(this.#parts)));
    return lockStateOf(signs.flat());
  }

  async isLocked(): Promise<boolean> {
    return (await this.state()) === 'locked';
  }

  /** Resolves once the screen is locked, or with `false` once it no longer is. */
  async until(locked: boolean, signal: AbortSignal): Promise<void> {
    do await sleep(POLL_MS, undefined, { signal });
    while ((await this.isLocked()) !== locked);
  }

  /** Tries each way in turn, and believes only what it then sees. */
  async lock(): Promise<void> {
    const ways = await Promise.all(BACK_ENDS.map((backEnd) => backEnd.waysToLock(this.#parts)));
    for (const way of ways.flat()) {
      const worked = await way()
        .then(() => this.until(true, AbortSignal.timeout(LOCKING_MS)))
        .then(
          () => true,
          () => this.isLocked(),
        );
      if (worked) return;
    }
    const example = isWayland(this.#parts.desktop) ? 'swaylock' : 'i3lock';
    throw new Problem(`The screen did not lock. Install a locker, such as ${example}.`);
  }
}
