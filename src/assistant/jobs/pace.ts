// These wrappers make work in the background give way to the user.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Gate, Model } from 'agent-harness';
import type { ScreenLock } from '../../platform/screen/lock.ts';

const POLL_MS = 50;

/** No request starts while the user is talking to Jarvis. One to a local model, which they may need, is broken off and made again. */
export function yielding(isBusy: () => boolean): (model: Model, isLocal: boolean) => Model {
  return (model, isLocal) => ({
    ...model,
    async complete(request, { signal, onText }) {
      for (;;) {
        while (isBusy()) await sleep(POLL_MS, undefined, { signal });
        const needed = new AbortController();
        const watching = setInterval(() => {
          if (isLocal && isBusy()) needed.abort();
        }, POLL_MS);
        try {
          return await model.complete(request, {
            signal: AbortSignal.any([signal, needed.signal]),
            onText,
          });
        } catch (error) {
          if (signal.aborted || !needed.signal.aborted) throw error;
        } finally {
          clearInterval(watching);
        }
      }
    },
  });
}

export interface JobPace {
  model: (model: Model, isLocal: boolean) => Model;
  gate: (gate: Gate) => Gate;
}

/** A job waits while the screen is locked, where a turn would end. It also leaves a local model to the user. */
export function jobPace(
  lock: Pick<ScreenLock, 'isLocked' | 'until'>,
  isBusy: () => boolean,
): JobPace {
  const unlocked = async (signal: AbortSignal): Promise<void> => {
    if (await lock.isLocked()) await lock.until(false, signal);
  };
  return {
    model(model, isLocal) {
      const waiting: Model = {
        ...model,
        complete: (request, streaming) =>
          unlocked(streaming.signal).then(() => model.complete(request, streaming)),
      };
      return isLocal ? yielding(isBusy)(waiting, true) : waiting;
    },
    gate: (gate) => ({
      review: (requests, history, signal) =>
        unlocked(signal).then(() => gate.review(requests, history, signal)),
    }),
  };
}
