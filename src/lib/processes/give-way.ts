import { setTimeout as sleep } from 'node:timers/promises';

const POLL_MS = 50;

export interface GivingWay {
  isBusy: () => boolean;
  /** Work that has begun is broken off and started again, since it holds something that the user needs. */
  breaksOff: boolean;
  signal: AbortSignal;
}

/** Does background work only while the user isn't waiting for Jarvis. */
export async function giveWay<Result>(
  work: (signal: AbortSignal) => Promise<Result>,
  { isBusy, breaksOff, signal }: GivingWay,
): Promise<Result> {
  for (;;) {
    while (isBusy()) await sleep(POLL_MS, undefined, { signal });
    const needed = new AbortController();
    const watching = setInterval(() => {
      if (breaksOff && isBusy()) needed.abort();
    }, POLL_MS);
    try {
      return await work(AbortSignal.any([signal, needed.signal]));
    } catch (error) {
      if (signal.aborted || !needed.signal.aborted) throw error;
    } finally {
      clearInterval(watching);
    }
  }
}
