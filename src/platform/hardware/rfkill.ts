// The desktops' own Bluetooth toggles block the radio in the kernel, and BlueZ then refuses to power it.
import { readdir, readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { z } from 'zod';
import type { Programs } from '../../lib/processes/programs.ts';
import { named, type LazyBus } from '../dbus/lazy-bus.ts';

const GNOME = named('org.gnome.SettingsDaemon.Rfkill');
const GnomeState = z.object({
  BluetoothAirplaneMode: z.boolean().catch(false),
  BluetoothHardwareAirplaneMode: z.boolean().catch(false),
});

export class BluetoothBlock {
  readonly #session: LazyBus;
  readonly #programs: Programs;
  readonly #folder: string;

  constructor(session: LazyBus, programs: Programs, folder = '/sys/class/rfkill') {
    this.#session = session;
    this.#programs = programs;
    this.#folder = folder;
  }

  /** Only a key or a switch on the machine lifts a block by hardware. */
  async kind(): Promise<'hardware' | 'software' | undefined> {
    const gnome = GnomeState.parse(
      (await this.#hasGnome()) ? await this.#session.at(GNOME).getAll() : {},
    );
    if (gnome.BluetoothHardwareAirplaneMode || (await this.#kernelSays('hard'))) return 'hardware';
    return gnome.BluetoothAirplaneMode || (await this.#kernelSays('soft')) ? 'software' : undefined;
  }

  async lift(): Promise<void> {
    if (await this.#hasGnome()) {
      await this.#session.at(GNOME).set('BluetoothAirplaneMode', 'b', false);
      return;
    }
    // Debian keeps it in a folder that isn't on a user's PATH.
    const rfkill = this.#programs.find('rfkill') ?? this.#programs.find('/usr/sbin/rfkill');
    await this.#programs.output(rfkill ?? 'rfkill', 'unblock', 'bluetooth');
  }

  async #hasGnome(): Promise<boolean> {
    return (await this.#session.names()).includes(GNOME.destination);
  }

  async #kernelSays(block: 'soft' | 'hard'): Promise<boolean> {
    for (const radio of await readdir(this.#folder).catch(() => [])) {
      const read = async (file: string): Promise<string> =>
        (await readFile(join(this.#folder, radio, file), 'utf8').catch(() => '')).trim();
      if ((await read('type')) === 'bluetooth' && (await read(block)) === '1') return true;
    }
    return false;
  }
}
