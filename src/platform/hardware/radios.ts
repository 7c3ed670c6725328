import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { named, type LazyBus } from '../dbus/lazy-bus.ts';

export interface Switch {
  get(): Promise<boolean>;
  set(on: boolean): Promise<unknown>;
}

export function wifi(system: LazyBus): Switch {
  const manager = system.at(
    named('org.freedesktop.NetworkManager'),
    'Wi-Fi needs NetworkManager. Install the package network-manager.',
  );
  return {
    get: async () => Boolean(await manager.get('WirelessEnabled')),
    set: (on) => manager.set('WirelessEnabled', 'b', on),
  };
}

const ADAPTER = 'org.bluez.Adapter1';
const Objects = z.record(
  z.string(),
  z.object({ [ADAPTER]: z.object({ Powered: z.boolean() }).optional() }),
);

export function bluetooth(system: LazyBus): Switch {
  const destination = 'org.bluez';
  const root = system.at(
    { destination, path: '/', interface: 'org.freedesktop.DBus.ObjectManager' },
    'Bluetooth needs BlueZ. Install the package bluez.',
  );
  const adapters = async (): Promise<{ path: string; on: boolean }[]> => {
    const objects = Object.entries(Objects.parse(await root.call('GetManagedObjects')));
    const found = objects.flatMap(([path, { [ADAPTER]: adapter }]) =>
      adapter ? { path, on: adapter.Powered } : [],
    );
    if (found.length === 0) throw new Problem('This machine has no Bluetooth adapter.');
    return found;
  };
  return {
    get: async () => (await adapters()).some(({ on }) => on),
    async set(on) {
      for (const { path } of await adapters())
        await system.at({ destination, path, interface: ADAPTER }).set('Powered', 'b', on);
    },
  };
}
