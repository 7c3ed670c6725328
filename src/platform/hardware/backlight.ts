import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { Problem } from '../../lib/errors.ts';
import { becomesTrue } from '../../lib/poll.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { loginSession } from '../dbus/logind.ts';

/** The kernel's documentation gives this order of preference for the ways to reach one panel. */
const TYPES = ['firmware', 'platform', 'raw'];
const SETTLE_MS = 2000;

interface Device {
  name: string;
  max: number;
}

export class Backlight {
  readonly #system: LazyBus;
  readonly #folder: string;

  constructor(system: LazyBus, folder = '/sys/class/backlight') {
    this.#system = system;
    this.#folder = folder;
  }

  async percent(): Promise<number> {
    const device = await this.#device();
    return Math.round((100 * (await this.#level(device))) / device.max);
  }

  /** Sets the nearest level that the panel has. */
  async set(percent: number): Promise<void> {
    const device = await this.#device();
    const before = await this.#level(device);
    // At 0 many panels go black, and the user couldn't see to turn them up again.
    const level = Math.max(1, Math.round((percent * device.max) / 100));
    if (level === before) return;
    await loginSession(this.#system).call('SetBrightness', 'ssu', 'backlight', device.name, level);
    if (!(await becomesTrue(async () => (await this.#level(device)) !== before, SETTLE_MS)))
      throw new Problem("The brightness didn't change. Try the keyboard's brightness keys.");
  }

  async #device(): Promise<Device> {
    const names = await readdir(this.#folder).catch(() => []);
    const devices = await Promise.all(
      names.map(async (name) => {
        const type = TYPES.indexOf(await this.#read(name, 'type'));
        // With two graphics cards, each has a backlight, and only one drives the panel.
        const isInUse = (await this.#read(name, 'device/enabled')) === 'enabled';
        return {
          name,
          max: Number(await this.#read(name, 'max_brightness')),
          rank: (type < 0 ? TYPES.length : type) - (isInUse ? 0.5 : 0),
        };
      }),
    );
    const [best] = devices.filter(({ max }) => max > 0).sort((a, b) => a.rank - b.rank);
    if (best) return best;
    throw new Problem(
      "This screen has no backlight that I can set. Use the monitor's own buttons.",
    );
  }

  async #level({ name }: Device): Promise<number> {
    return Number(await this.#read(name, 'brightness'));
  }

  async #read(name: string, file: string): Promise<string> {
    return (await readFile(join(this.#folder, name, file), 'utf8').catch(() => '')).trim();
  }
}
