import { Problem } from '../lib/errors.ts';

/** The provider can't serve now, whatever is asked of it. The next in the fallback order may. */
export class Unavailable extends Problem {}

/** The provider won't serve until the user mends something, such as a key or a spending limit. */
export class UnavailableUntilFixed extends Unavailable {}

/** Tells whether the same request may work later, with no help from the user. */
export function mayPass(error: unknown): boolean {
  return error instanceof Unavailable && !(error instanceof UnavailableUntilFixed);
}

export const NO_USE_WAITING = "Waiting won't help.";
