import { setTimeout as sleep } from 'node:timers/promises';
import { Bus } from '../../platform/dbus/bus.ts';
import type { Jarvis } from './assemble.ts';
import { serve, type Exits } from './dbus-service.ts';

/** A bus that is away for longer went with the user's session. */
const RETURN_MS = 15_000;
const RETRY_MS = 250;

/** Waits for the session bus to come back, and gives undefined if it doesn't. */
export async function awaitBus(signal?: AbortSignal): Promise<Bus | undefined> {
  for (let left = RETURN_MS; left > 0; left -= RETRY_MS) {
    const bus = await Bus.session().catch(() => undefined);
    if (bus) return bus;
    await sleep(RETRY_MS, undefined, { signal });
  }
  return undefined;
}

/** Keeps Jarvis on the session bus, also when that restarts. */
export class BusPresence implements Disposable {
  /** Rejects when the bus has gone for good. */
  readonly lost: Promise<void>;
  readonly #closed = new AbortController();
  #bus: Bus;

  private constructor(bus: Bus, jarvis: Jarvis, exits: Exits) {
    this.#bus = bus;
    this.lost = this.#stay(jarvis, exits).catch((error: unknown) => {
      if (!this.#closed.signal.aborted) throw error;
    });
  }

  static async join(jarvis: Jarvis, exits: Exits): Promise<BusPresence> {
    const bus = await Bus.session();
    await serve(bus, jarvis, exits).catch((error: unknown) => {
      bus.close();
      throw error;
    });
    return new BusPresence(bus, jarvis, exits);
  }

  [Symbol.dispose](): void {
    this.#closed.abort();
    this.#bus.close();
  }

  async #stay(jarvis: Jarvis, exits: Exits): Promise<never> {
    const { signal } = this.#closed;
    for (;;) {
      this.#bus = await this.#bus.lost.catch(async (error: unknown) => {
        signal.throwIfAborted();
        const bus = await awaitBus(signal);
        if (!bus) throw error;
        return bus;
      });
      if (signal.aborted) this.#bus.close();
      await serve(this.#bus, jarvis, exits);
      const text = 'The session bus restarted, and Jarvis is back on it.';
      jarvis.events.emit({ type: 'notice', level: 'info', text });
    }
  }
}
