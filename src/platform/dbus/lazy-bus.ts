import { DBusError, Variant } from 'dbus-next';
import { Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { Bus, BUS_DAEMON, type Target } from './bus.ts';

const PROPERTIES = 'org.freedesktop.DBus.Properties';
const ABSENT = /ServiceUnknown|NameHasNoOwner|Spawn\./;

/** This is thrown when the service, or its whole bus, isn't running. */
export class Absent extends Problem {}

/** Connects to one of the desktop's buses at first use, and again after the connection was lost. */
export class LazyBus {
  readonly #address: string | undefined;
  #connecting: Promise<Bus> | undefined;

  constructor(address: string | undefined) {
    this.#address = address;
  }

  static session({
    DBUS_SESSION_BUS_ADDRESS: address,
    XDG_RUNTIME_DIR: runtime,
  }: Environment): LazyBus {
    return new LazyBus(address ?? (runtime && `unix:path=${runtime}/bus`));
  }

  static system(env: Environment): LazyBus {
    return new LazyBus(env.DBUS_SYSTEM_BUS_ADDRESS ?? 'unix:path=/run/dbus/system_bus_socket');
  }

  async open(): Promise<Bus> {
    if (!this.#address) throw new Absent('There is no D-Bus session bus.');
    if (!this.#connecting) {
      this.#connecting = Bus.session(this.#address);
      this.#connecting.then((bus) => bus.lost).catch(() => (this.#connecting = undefined));
    }
    return this.#connecting;
  }

  /** Lists the names that have an owner now. Asking this way starts no service. */
  async names(): Promise<string[]> {
    const reply = await this.open()
      .then((bus) => bus.call(BUS_DAEMON, 'ListNames'))
      .catch(() => []);
    return (reply[0] ?? []) as string[];
  }

  /** `whenAbsent` is the error's message when the service isn't there. */
  at(target: Target, whenAbsent = `${target.destination} is not running.`): Service {
    return new Service(this, target, whenAbsent);
  }

  [Symbol.dispose](): void {
    this.#connecting?.then(
      (bus) => {
        bus.close();
      },
      () => undefined,
    );
  }
}

/** Calls one interface of one object on the bus. */
export class Service {
  readonly #bus: LazyBus;
  readonly #target: Target;
  readonly #whenAbsent: string;

  constructor(bus: LazyBus, target: Target, whenAbsent: string) {
    this.#bus = bus;
    this.#target = target;
    this.#whenAbsent = whenAbsent;
  }

  /** Gives the first value of the reply, with its variants opened. */
  async call(member: string, signature = '', ...body: unknown[]): Promise<unknown> {
    return (await this.callForAll(member, signature, ...body))[0];
  }

  callForAll(member: string, signature = '', ...body: unknown[]): Promise<unknown[]> {
    return this.#call(this.#target, member, signature, body);
  }

  get(property: string): Promise<unknown> {
    return this.#properties('Get', 'ss', property);
  }

  getAll(): Promise<unknown> {
    return this.#properties('GetAll', 's');
  }

  async set(property: string, signature: string, value: unknown): Promise<void> {
    await this.#properties('Set', 'ssv', property, new Variant(signature, value));
  }

  async #properties(member: string, signature: string, ...rest: unknown[]): Promise<unknown> {
    const target = { ...this.#target, interface: PROPERTIES };
    return (await this.#call(target, member, signature, [this.#target.interface, ...rest]))[0];
  }

  async #call(
    target: Target,
    member: string,
    signature: string,
    body: unknown[],
  ): Promise<unknown[]> {
    const absent = (cause: unknown): never => {
      throw new Absent(this.#whenAbsent, undefined, { cause });
    };
    const bus = await this.#bus.open().catch(absent);
    const values = await bus.call(target, member, signature, ...body).catch((error: unknown) => {
      if (error instanceof DBusError && ABSENT.test(error.type)) absent(error);
      throw error;
    });
    return values.map(opened);
  }
}

/** Most services spell their path and their interface as they spell their name. */
export function named(name: string): Target {
  return { destination: name, path: `/${name.replaceAll('.', '/')}`, interface: name };
}

export function opened(value: unknown): unknown {
  if (value instanceof Variant) return opened(value.value);
  if (Array.isArray(value)) return value.map(opened);
  if (typeof value !== 'object' || value === null || Buffer.isBuffer(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, opened(item)]));
}
