import type { EventEmitter } from 'node:events';
import { abortable, withTimeout } from 'agent-harness';
import { Message, MessageType, sessionBus, type MessageBus } from 'dbus-next';
import { Problem } from '../../lib/errors.ts';

/** The library has no timeouts of its own. */
const TIMEOUT_MS = 5000;

export interface Target {
  destination: string;
  path: string;
  interface: string;
  timeoutMs?: number;
}

export const BUS_DAEMON: Target = {
  destination: 'org.freedesktop.DBus',
  path: '/org/freedesktop/DBus',
  interface: 'org.freedesktop.DBus',
};

/** A connection to a bus on which nothing waits for ever. */
export class Bus {
  readonly raw: MessageBus;
  readonly #lost = new AbortController();

  private constructor(busAddress?: string) {
    this.raw = sessionBus({ busAddress });
    (this.raw as EventEmitter).on('error', (error: unknown) => {
      this.#lost.abort(error);
    });
    // The library tells nobody when the bus closes the connection.
    (Reflect.get(this.raw, '_connection') as EventEmitter).on('end', () => {
      this.#lost.abort();
    });
  }

  /** The bus gave this connection this unique name. */
  get name(): string {
    return String(Reflect.get(this.raw, 'name'));
  }

  /** Rejects when the bus goes away. */
  get lost(): Promise<never> {
    return abortable(new Promise<never>(() => undefined), this.#lost.signal).catch(() => {
      throw new Problem('The session bus has gone away.');
    });
  }

  /** With an address, it can be any bus. */
  static async session(address?: string): Promise<Bus> {
    const bus = new Bus(address);
    try {
      await bus.call(BUS_DAEMON, 'GetId');
      return bus;
    } catch (error) {
      bus.close();
      const fix = 'Run this in a desktop session, or under dbus-run-session.';
      throw new Problem(`There is no D-Bus session bus. ${fix}`, undefined, { cause: error });
    }
  }

  async call(
    target: Target,
    member: string,
    signature = '',
    ...body: unknown[]
  ): Promise<unknown[]> {
    const message = new Message({ ...target, member, signature, body });
    const reply = await withTimeout(target.timeoutMs ?? TIMEOUT_MS, this.#lost.signal, () =>
      this.raw.call(message),
    );
    return reply?.body ?? [];
  }

  /** Resolves once the bus routes the signal here, and gives the means to stop watching. */
  async watch(
    target: Target,
    member: string,
    listener: (body: unknown[]) => void,
  ): Promise<Disposable> {
    const hear = (message: Message): void => {
      const matches = message.interface === target.interface && message.member === member;
      if (message.type === MessageType.SIGNAL && matches && message.path === target.path) {
        listener(message.body);
      }
    };
    this.raw.on('message', hear);
    const rule = `type='signal',sender='${target.destination}',interface='${target.interface}',member='${member}'`;
    await this.call(BUS_DAEMON, 'AddMatch', 's', rule);
    return {
      [Symbol.dispose]: () => {
        (this.raw as EventEmitter).off('message', hear);
        this.call(BUS_DAEMON, 'RemoveMatch', 's', rule).catch(() => undefined);
      },
    };
  }

  close(): void {
    this.raw.disconnect();
  }
}

/** The bus drops a connection that sends a NUL or broken Unicode. */
export function sendable(value: unknown): unknown {
  return typeof value === 'string' ? value.toWellFormed().replaceAll('\0', '') : value;
}
