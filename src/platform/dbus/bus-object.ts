import { interface as dbus } from 'dbus-next';
import { sendable, type Bus } from './bus.ts';

export interface Members<Signal extends string> {
  /** The bus checks the arguments against `inSignature` before `run` sees them. */
  methods: Record<
    string,
    { inSignature?: string; outSignature?: string; run: (...args: never[]) => unknown }
  >;
  properties?: Record<
    string,
    { signature: string; get: () => unknown; set?: (value: never) => void }
  >;
  /** Each signal's name maps to its signature. */
  signals: Record<Signal, string>;
}

export interface Published<Signal extends string> {
  signal(name: Signal, ...values: unknown[]): void;
  /** Announces the properties whose values differ from when it was last called. */
  propertiesChanged(): void;
}

/** Puts an interface on the bus from a plain table, where the library wants a class. */
export function publish<Signal extends string>(
  bus: Bus,
  path: string,
  name: string,
  { methods, properties = {}, signals }: Members<Signal>,
): Published<Signal> {
  class Exported extends dbus.Interface {}
  const define = (member: string, descriptor: PropertyDescriptor): void => {
    Object.defineProperty(Exported.prototype, member, descriptor);
  };
  for (const [member, { run }] of Object.entries(methods)) define(member, { value: run });
  for (const [member, { get, set }] of Object.entries(properties)) define(member, { get, set });
  // The library emits whatever a signal's method returns.
  const body = (...values: unknown[]): unknown => (values.length === 1 ? values[0] : values);
  for (const member of Object.keys(signals)) define(member, { value: body, writable: true });
  Exported.configureMembers({
    methods,
    properties: mapValues(properties, ({ signature, set }) => ({
      signature,
      access: set ? 'readwrite' : 'read',
    })),
    signals: mapValues<string, { signature: string }>(signals, (signature) => ({ signature })),
  });

  const object = new Exported(name);
  // Its constructor hides the members that were just configured behind empty fields.
  delete object.$methods;
  delete object.$properties;
  delete object.$signals;
  bus.raw.export(path, object);

  const read = (): Record<string, unknown> => mapValues(properties, ({ get }) => get());
  let announced = read();
  return {
    signal(member, ...values) {
      const emit = Reflect.get(object, member) as (...values: unknown[]) => void;
      emit.apply(object, values.map(sendable));
    },
    propertiesChanged() {
      const now = read();
      const changed = Object.entries(now).filter(([key, value]) => value !== announced[key]);
      announced = now;
      if (changed.length > 0)
        dbus.Interface.emitPropertiesChanged(object, Object.fromEntries(changed));
    },
  };
}

function mapValues<A, const B>(record: Record<string, A>, map: (value: A) => B): Record<string, B> {
  return Object.fromEntries(Object.entries(record).map(([key, value]) => [key, map(value)]));
}
