import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 50;

/** Gives the first answer that isn't undefined, or undefined once the time is up. */
export async function poll<T>(
  look: () => Promise<T | undefined>,
  ms: number,
  signal?: AbortSignal,
): Promise<T | undefined> {
  for (const until = performance.now() + ms; performance.now() < until;) {
    const seen = await look();
    if (seen !== undefined) return seen;
    await sleep(POLL_MS, undefined, { signal });
  }
  return undefined;
}

/** Tells whether the check passes before the time is up. */
export async function becomesTrue(check: () => Promise<boolean>, ms: number): Promise<boolean> {
  return (await poll(async () => (await check()) || undefined, ms)) ?? false;
}
