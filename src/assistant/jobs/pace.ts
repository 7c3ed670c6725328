// These wrappers make work in the background give way to the user.
import type { Gate, Model } from 'agent-harness';
import { giveWay } from '../../lib/processes/give-way.ts';
import type { ScreenLock } from '../../platform/screen/lock.ts';

/** No request starts while the user is talking to Jarvis. One to a local model, which they may need, is broken off and made again. */
export function yielding(isBusy: () => boolean): (model: Model, isLocal: boolean) => Model {
  return (model, isLocal) => ({
    ...model,
    complete: (request, { signal, onText }) =>
      giveWay((signal) => model.complete(request, { signal, onText }), {
        isBusy,
        breaksOff: isLocal,
        signal,
      }),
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
