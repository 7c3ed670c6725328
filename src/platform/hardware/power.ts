import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { loginManager, loginSession } from '../dbus/logind.ts';

const BACKLIGHTS = '/sys/class/backlight';
const STATES = [
  'unknown',
  'charging',
  'discharging',
  'empty',
  'full',
  'not charging',
  'discharging',
];

const Device = z.object({
  IsPresent: z.boolean(),
  Percentage: z.number(),
  State: z.number(),
  TimeToEmpty: z.coerce.number().default(0),
  TimeToFull: z.coerce.number().default(0),
});

export interface Battery {
  percent: number;
  state: string;
  /** The battery is empty or full after this long. It is 0 when UPower doesn't know. */
  seconds: number;
}

export class Power {
  readonly #system: LazyBus;

  constructor(system: LazyBus) {
    this.#system = system;
  }

  /** Gives nothing on a machine without a battery. */
  async battery(): Promise<Battery | undefined> {
    const target = {
      destination: 'org.freedesktop.UPower',
      path: '/org/freedesktop/UPower/devices/DisplayDevice',
      interface: 'org.freedesktop.UPower.Device',
    };
    const device = Device.parse(
      await this.#system.at(target, 'This needs UPower. Install the package upower.').getAll(),
    );
    if (!device.IsPresent) return undefined;
    return {
      percent: Math.round(device.Percentage),
      state: STATES[device.State] ?? 'unknown',
      seconds: device.TimeToEmpty || device.TimeToFull,
    };
  }

  async leave(how: 'Suspend' | 'PowerOff' | 'Reboot'): Promise<void> {
    await loginManager(this.#system).call(how, 'b', false);
  }

  /** Gives the brightness in percent. */
  async brightness(): Promise<number> {
    const { level, max } = await backlight();
    return Math.round((100 * level) / max);
  }

  async setBrightness(percent: number): Promise<void> {
    const { name, max } = await backlight();
    // At 0 many panels go black, and the user couldn't see to turn them up again.
    const level = Math.max(1, Math.round((percent * max) / 100));
    await loginSession(this.#system).call('SetBrightness', 'ssu', 'backlight', name, level);
  }
}

async function backlight(): Promise<{ name: string; level: number; max: number }> {
  const [name] = await readdir(BACKLIGHTS).catch(() => []);
  if (!name)
    throw new Problem(
      "This screen has no backlight that I can set. Use the monitor's own buttons.",
    );
  const read = async (file: string): Promise<number> =>
    Number(await readFile(join(BACKLIGHTS, name, file), 'utf8'));
  return { name, level: await read('brightness'), max: await read('max_brightness') };
}
