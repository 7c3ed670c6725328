import { abortable } from 'agent-harness';
import { BUS_DAEMON } from './bus.ts';
import type { LazyBus } from './lazy-bus.ts';

/**
 * Calls back each time that a service takes its name from now on. At login, the panel, the keyring and the
 * notification service may all start after Jarvis.
 */
export async function watchName(
  bus: LazyBus,
  name: string,
  onOwned: () => void,
  onLost?: () => void,
): Promise<Disposable> {
  return (await bus.open()).watch(BUS_DAEMON, 'NameOwnerChanged', ([changed, , owner]) => {
    if (changed !== name) return;
    if (owner === '') onLost?.();
    else onOwned();
  });
}

/** Resolves once the service is running, which may be at once. */
export async function untilOwned(bus: LazyBus, name: string, signal: AbortSignal): Promise<void> {
  const owned = Promise.withResolvers<undefined>();
  using _ = await watchName(bus, name, owned.resolve.bind(null, undefined));
  if (!(await bus.names()).includes(name)) await abortable(owned.promise, signal);
}
