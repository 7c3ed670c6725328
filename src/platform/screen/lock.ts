import { setTimeout as sleep } from 'node:timers/promises';
import { Problem } from '../../lib/errors.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import type { LockBackEnd, LockParts, LockSign } from './lock-back-ends/back-end.ts';
import { hyprland } from './lock-back-ends/hyprland.ts';
import { lockerPrograms, lockersFor } from './lock-back-ends/locker-programs.ts';
import { logind } from './lock-back-ends/logind.ts';
import { screenSavers } from './lock-back-ends/screen-savers.ts';
import { sway } from './lock-back-ends/sway.ts';

export type LockState = 'locked' | 'unlocked' | 'unknown';

/** All back ends are asked on every desktop, since the user may run any locker on any of them. */
const BACK_ENDS = [screenSavers, logind, lockerPrograms];
/** These are asked last, so that their answer is the newest when a key follows it. */
const COMPOSITORS = [sway, hyprland];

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
    const ask = (backEnds: LockBackEnd[]): Promise<LockSign[][]> =>
      Promise.all(backEnds.map((backEnd) => backEnd.signs(this.#parts)));
    return lockStateOf([...(await ask(BACK_ENDS)), ...(await ask(COMPOSITORS))].flat());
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
    const [example] = lockersFor(this.#parts.desktop);
    throw new Problem(
      `The screen did not lock. It needs a locker, such as ${example}. ${howToInstall(example)}`,
    );
  }
}
