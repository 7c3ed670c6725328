import { throwIfBug } from 'agent-harness/bugs';
import { DBusError } from 'dbus-next';
import { z } from 'zod';
import { explain, Problem } from '../../lib/errors.ts';
import { becomesTrue } from '../../lib/poll.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { Absent, named, type LazyBus } from '../dbus/lazy-bus.ts';
import type { BluetoothBlock } from './rfkill.ts';
import { settles, unchanged, type Switch } from './switch.ts';

const BY_HARDWARE =
  "It is blocked by the computer's own wireless key or switch, or in its firmware.";
const HAS_WIFI = 1;

const Radio = z.object({
  WirelessEnabled: z.boolean(),
  WirelessHardwareEnabled: z.boolean().default(true),
  /** NetworkManager has had this since version 1.38. */
  RadioFlags: z.number().default(HAS_WIFI),
});

export function wifi(system: LazyBus): Switch {
  const manager = system.at(
    named('org.freedesktop.NetworkManager'),
    `Wi-Fi needs NetworkManager. ${howToInstall('NetworkManager')}`,
  );
  const read = async (): Promise<z.infer<typeof Radio>> => Radio.parse(await manager.getAll());
  const get = async (): Promise<boolean> => {
    const radio = await read();
    return radio.WirelessEnabled && radio.WirelessHardwareEnabled && hasAdapter(radio);
  };
  const hasAdapter = ({ RadioFlags }: z.infer<typeof Radio>): boolean =>
    (RadioFlags & HAS_WIFI) > 0;
  return {
    get,
    async set(on) {
      // It is tried even under a block by hardware, since on some laptops that follows this setting.
      await manager.set('WirelessEnabled', 'b', on).catch((error: unknown) => {
        if (!(error instanceof DBusError && /Denied$/.test(error.type))) throw error;
        throw unchanged('Wi-Fi', on, "NetworkManager doesn't let this user switch it.");
      });
      if (await settles(get, on)) return;
      const radio = await read();
      if (!radio.WirelessHardwareEnabled) throw unchanged('Wi-Fi', on, BY_HARDWARE);
      if (!hasAdapter(radio)) throw new Problem('This machine has no Wi-Fi adapter.');
      throw unchanged(
        'Wi-Fi',
        on,
        "NetworkManager ignored the change. Try the desktop's own switch.",
      );
    },
  };
}

const ADAPTER = 'org.bluez.Adapter1';
/** An adapter that was blocked loads its firmware anew. */
const WAKING_MS = 8000;
const Objects = z.record(
  z.string(),
  z.object({
    [ADAPTER]: z.object({ Powered: z.boolean(), PowerState: z.string().optional() }).optional(),
  }),
);

export function bluetooth(system: LazyBus, block: Pick<BluetoothBlock, 'kind' | 'lift'>): Switch {
  const destination = 'org.bluez';
  const root = system.at(
    { destination, path: '/', interface: 'org.freedesktop.DBus.ObjectManager' },
    `Bluetooth needs BlueZ. ${howToInstall('BlueZ')}`,
  );
  const adapters = async (): Promise<{ path: string; on: boolean; isBlocked: boolean }[]> => {
    const objects = await root.call('GetManagedObjects').catch(async (error: unknown) => {
      if (error instanceof Absent && (await block.kind())) return {};
      throw error;
    });
    return Object.entries(Objects.parse(objects)).flatMap(([path, { [ADAPTER]: adapter }]) =>
      adapter ? { path, on: adapter.Powered, isBlocked: adapter.PowerState === 'off-blocked' } : [],
    );
  };
  const isOn = async (): Promise<boolean> => (await adapters()).some(({ on }) => on);
  /** On some laptops, a blocked adapter is gone altogether. */
  const needAdapter = async (): Promise<void> => {
    if ((await adapters()).length === 0 && !(await block.kind()))
      throw new Problem('This machine has no Bluetooth adapter.');
  };
  /** Gives BlueZ's refusal, if there is one. */
  const power = async (on: boolean): Promise<DBusError | undefined> => {
    let refusal: DBusError | undefined;
    for (const { path } of (await adapters()).filter((adapter) => adapter.on !== on)) {
      const adapter = system.at({ destination, path, interface: ADAPTER });
      await adapter.set('Powered', 'b', on).catch((error: unknown) => {
        if (!(error instanceof DBusError)) throw error;
        refusal = error;
      });
    }
    return refusal;
  };
  const unblock = async (): Promise<void> => {
    await block.lift().catch((error: unknown) => {
      throw unchanged(
        'Bluetooth',
        true,
        `It is blocked, and I couldn't unblock it. ${explain(error)}`,
      );
    });
    // BlueZ refuses, or doesn't list the adapter, until it is ready.
    await becomesTrue(async () => {
      await power(true).catch(throwIfBug);
      return (await isOn().catch(throwIfBug)) === true || (await block.kind()) === 'hardware';
    }, WAKING_MS);
  };
  return {
    get: () => needAdapter().then(isOn),
    async set(on) {
      await needAdapter();
      const refusal = await power(on);
      if (on && !(await isOn())) {
        const isBlocked =
          (await block.kind()) !== undefined ||
          (await adapters()).some((adapter) => adapter.isBlocked) ||
          /Blocked|rfkill/.test(`${refusal?.type} ${refusal?.message}`);
        if (isBlocked) await unblock();
        if (!(await isOn()) && (await block.kind()) === 'hardware')
          throw unchanged('Bluetooth', on, BY_HARDWARE);
      }
      if (!(await settles(isOn, on)))
        throw unchanged(
          'Bluetooth',
          on,
          "The Bluetooth service ignored the change. Try the desktop's own switch.",
        );
    },
  };
}
