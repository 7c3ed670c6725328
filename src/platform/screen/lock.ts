import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../lib/errors.ts';
import { isWayland } from '../detect.ts';
import type { LockParts, LockSign } from './lock-back-ends/back-end.ts';
import { lockerPrograms } from './lock-back-ends/locker-programs.ts';
import { logind } from './lock-back-ends/logind.ts';
import { screenSavers } from './lock-back-ends/screen-savers.ts';

export type LockState = 'locked' | 'unlocked' | 'unknown';

/** All back ends are asked on every desktop, since the user may run any locker on any of them. */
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
