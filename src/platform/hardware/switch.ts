import { Problem } from '../../lib/errors.ts';
import { becomesTrue } from '../../lib/poll.ts';

/** Services answer first and act afterwards. */
const SETTLE_MS = 3000;

export interface Switch {
  get(): Promise<boolean>;
  /** Rejects, with the cause, unless it is then seen to be so. */
  set(on: boolean): Promise<void>;
}

export function settles(get: Switch['get'], on: boolean): Promise<boolean> {
  return becomesTrue(async () => (await get()) === on, SETTLE_MS);
}

export function unchanged(name: string, wanted: boolean, why: string): Problem {
  return new Problem(`${name} is still ${wanted ? 'off' : 'on'}. ${why}`);
}
