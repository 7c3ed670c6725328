import type { LockState } from '../platform/screen/lock.ts';

/** These sentences tell the model and the user why a step doesn't run, or why a grant is over. */
export const REASONS = {
  grant: 'There is no grant to use the screen.',
  time: 'The time for using the screen is up.',
  chrome: "The border and the Stop button aren't showing, so the screen can't be used.",
  budget: 'The steps that were granted are used up.',
  locked: 'The screen is locked.',
  unknown: "I can't tell whether the screen is locked, so I won't use it.",
  confirming: 'A confirmation is open, and only the user may act until it is answered.',
  circles: 'The same action had no effect three times, so I stopped using the screen.',
} as const;
export type Barrier = keyof typeof REASONS;

export interface Grant {
  task: string;
  /** A confined grant allows only this application. */
  application?: string;
  endsAt: number;
  stepsLeft: number;
}

export interface Evidence {
  now: number;
  lock: LockState;
  chrome: boolean;
  confirming: boolean;
  /** The step has already been counted against the budget. */
  underWay: boolean;
}

/** Applies the four gates, and the rule that Jarvis keeps still while it asks. */
export function barrierTo(
  grant: Grant,
  { now, lock, chrome, confirming, underWay }: Evidence,
): Barrier | undefined {
  // A lock hides the chrome too, and is the truer reason.
  if (lock !== 'unlocked') return lock;
  if (!(now < grant.endsAt)) return 'time';
  if (!chrome) return 'chrome';
  if (grant.stepsLeft <= 0 && !underWay) return 'budget';
  return confirming ? 'confirming' : undefined;
}

export class Barred extends Error {
  readonly barrier: Barrier;

  constructor(barrier: Barrier) {
    super(REASONS[barrier]);
    this.barrier = barrier;
  }
}
