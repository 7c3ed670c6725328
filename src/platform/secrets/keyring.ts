import { throwIfBug, TimedOut, withTimeout } from 'agent-harness';
import { DBusError } from 'dbus-next';
import pLimit from 'p-limit';
import { explain, Problem } from '../../lib/errors.ts';
import { BUS_DAEMON, type Bus } from '../dbus/bus.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { untilOwned, watchName } from '../dbus/name-watch.ts';
import { Dismissed, SecretService, SERVICE, SERVICE_NAME, Stopped } from './secret-service.ts';

/** At login, the keyring may be a little behind Jarvis. */
const ARRIVAL_MS = 10_000;

export const WAITING_FOR_KEYRING = 'Waiting for you to answer your keyring.';
const NOT_RUNNING =
  'The keyring is not running. Start it (GNOME Keyring, KWallet or KeePassXC), and try again.';
const STAYED_LOCKED = 'The keyring stayed locked. Try again, and unlock it when it asks.';

/** This is a client of the Secret Service, which GNOME Keyring, KWallet and KeePassXC provide. */
export class Keyring implements Disposable {
  /** This is called when the user has a prompt of the keyring's to answer. */
  onPrompt: () => void = () => undefined;
  readonly #session: LazyBus;
  readonly #closed = new AbortController();
  /** Requests that come together share one prompt, since the later ones find the keyring unlocked. */
  readonly #oneAtATime = pLimit(1);

  constructor(session: LazyBus) {
    this.#session = session;
  }

  /** Tells whether a keyring runs, or would be started for a request. It rejects if the bus doesn't say. */
  async exists(): Promise<boolean> {
    const bus = await this.#bus();
    return bus !== undefined && ((await isRunning(bus)) || (await startsOnDemand(bus)));
  }

  /**
   * Gives those of the secrets that can be read with no prompt. It doesn't start a keyring either, since
   * GNOME's would then take the place of a KeePassXC that is still starting.
   */
  async readUnlocked(names: readonly string[]): Promise<Map<string, string>> {
    const found = new Map<string, string>();
    const bus = names.length > 0 ? await this.#bus() : undefined;
    if (!bus || !(await isRunning(bus))) return found;
    const service = new SecretService(bus);
    if ((await service.collections()).unlocked.length === 0) return found;
    for (const name of names) {
      const [item] = (await service.search(name)).unlocked;
      if (item) found.set(name, await service.read(item));
    }
    return found;
  }

  /** Waits for the keyring to start, and asks the user to unlock it. */
  read(name: string): Promise<string | undefined> {
    return this.#use(async (service) => {
      const [item] = await itemsNamed(service, name);
      return item === undefined ? undefined : service.read(item);
    });
  }

  write(name: string, value: string): Promise<void> {
    return this.#use(async (service) => {
      const collection =
        (await service.defaultCollection()) ?? (await service.createDefaultCollection());
      await service.unlock([collection]);
      await service.write(collection, name, value);
      // An old copy in another collection could be found in place of the new one.
      const { unlocked } = await service.search(name);
      if (unlocked.length > 1)
        for (const item of unlocked)
          if ((await service.read(item)) !== value) await service.delete(item);
    });
  }

  remove(name: string): Promise<void> {
    return this.#use(async (service) => {
      for (const item of await itemsNamed(service, name)) await service.delete(item);
    });
  }

  /** Calls back whenever the keyring starts, or one of its collections appears or is unlocked, until the bus closes. */
  async watch(onChange: () => void): Promise<void> {
    const bus = await this.#bus();
    if (!bus) return;
    await watchName(this.#session, SERVICE_NAME, onChange);
    for (const signal of ['CollectionChanged', 'CollectionCreated'])
      await bus.watch(SERVICE, signal, onChange);
  }

  [Symbol.dispose](): void {
    this.#closed.abort(new Problem('Jarvis has stopped.'));
  }

  /** Gives nothing where there is no session bus, as over SSH. */
  async #bus(): Promise<Bus | undefined> {
    // Opening the bus again would keep the process from ending.
    this.#closed.signal.throwIfAborted();
    return this.#session.open().catch((error: unknown) => {
      if (error instanceof Error && error.cause instanceof TimedOut)
        throw new Problem("The session bus doesn't answer, so the keyring can't be reached.");
      return undefined;
    });
  }

  #use<T>(work: (service: SecretService) => Promise<T>): Promise<T> {
    return this.#oneAtATime(async () => {
      const bus = await this.#bus();
      if (!bus)
        throw new Problem("The keyring can't be reached from outside your desktop session.");
      try {
        await this.#waitForArrival(bus);
        return await work(new SecretService(bus, this.onPrompt));
      } catch (error) {
        throw problemOf(error);
      }
    });
  }

  async #waitForArrival(bus: Bus): Promise<void> {
    if ((await isRunning(bus)) || (await startsOnDemand(bus))) return;
    await withTimeout(ARRIVAL_MS, this.#closed.signal, (signal) =>
      untilOwned(this.#session, SERVICE_NAME, signal),
    ).catch(() => {
      throw new Problem(NOT_RUNNING);
    });
  }
}

/** Finds the items, and unlocks them. KeePassXC can't search a locked database, so it may take several steps. */
async function itemsNamed(service: SecretService, name: string): Promise<string[]> {
  const search = async (): Promise<string[]> => {
    const { unlocked, locked } = await service.search(name);
    if (unlocked.length > 0) return unlocked;
    await service.unlock(locked);
    return locked;
  };
  const { unlocked, locked } = await service.collections();
  const first = await service.defaultCollection();
  // Unlike a search that raises the dialog, an unlock tells whether the user cancelled it.
  const found = unlocked.length > 0 || locked.length === 0 ? await search() : [];
  const likeliestFirst = locked.toSorted((a, b) => Number(b === first) - Number(a === first));
  for (const collection of likeliestFirst) {
    if (found.length > 0) break;
    await service.unlock([collection]);
    found.push(...(await search()));
  }
  // With no database open, KeePassXC finds nothing, which doesn't show that the item is gone.
  if (found.length === 0 && unlocked.length + locked.length === 0)
    if ((await service.collections()).unlocked.length === 0) throw new Dismissed();
  return found;
}

async function isRunning(bus: Bus): Promise<boolean> {
  return (await bus.call(BUS_DAEMON, 'NameHasOwner', 's', SERVICE_NAME))[0] === true;
}

async function startsOnDemand(bus: Bus): Promise<boolean> {
  const [names] = await bus.call(BUS_DAEMON, 'ListActivatableNames');
  return Array.isArray(names) && names.includes(SERVICE_NAME);
}

function problemOf(error: unknown): Problem {
  if (error instanceof Problem) return error;
  throwIfBug(error);
  const type = error instanceof DBusError ? error.type : '';
  const say = (message: string): Problem => new Problem(message, undefined, { cause: error });
  if (error instanceof Dismissed || type.endsWith('.IsLocked')) return say(STAYED_LOCKED);
  if (error instanceof Stopped || /ServiceUnknown|NoReply/.test(type)) return say(NOT_RUNNING);
  if (error instanceof TimedOut) return say("The keyring didn't answer. Unlock it, and try again.");
  return say(`The keyring failed: ${(explain(error) || type).replace(/\.$/, '')}.`);
}
