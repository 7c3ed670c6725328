import { Problem } from '../lib/errors.ts';

export const MAX_WAITING = 16;

/** `count` includes the one that is running. */
export function checkRoom(count: number): void {
  if (count > MAX_WAITING)
    throw new Problem(`${MAX_WAITING} requests are already waiting. Try again when they are done.`);
}

/** Keeps a flood of requests of one kind from piling up. */
export class Waiting {
  #count = 0;

  /** Throws at once when there is no room. */
  add<T>(work: () => Promise<T>): Promise<T> {
    checkRoom(this.#count);
    this.#count++;
    return work().finally(() => this.#count--);
  }
}
