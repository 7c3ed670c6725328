import { throwIfBug } from 'agent-harness/bugs';
import { DBusError } from 'dbus-next';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { allOf } from '../../lib/text/saying.ts';
import type { LazyBus } from '../dbus/lazy-bus.ts';
import { loginManager } from '../dbus/logind.ts';

const MAX_WORDS_LENGTH = 80;
const REFUSED = /\.(?:BlockedByInhibitorLock|AccessDenied|InteractiveAuthorizationRequired)$/;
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

/** Each says what is held up, by whom, why, and whether for good or only for a moment. */
const Inhibitors = z.array(z.tuple([z.string(), z.string(), z.string(), z.string()], z.unknown()));

type Leaving = 'Suspend' | 'PowerOff' | 'Reboot';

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
      await this.#system.at(target, `This needs UPower. ${howToInstall('UPower')}`).getAll(),
    );
    if (!device.IsPresent) return undefined;
    return {
      percent: Math.round(device.Percentage),
      state: STATES[device.State] ?? 'unknown',
      seconds: device.TimeToEmpty || device.TimeToFull,
    };
  }

  /** Names the programs that have asked for this not to happen now, each with its reason. */
  async objectors(how: Leaving): Promise<string[]> {
    const listed = await loginManager(this.#system).call('ListInhibitors').catch(throwIfBug);
    const held = how === 'Suspend' ? 'sleep' : 'shutdown';
    const names = Inhibitors.parse(listed ?? [])
      .filter(([what, , , mode]) => what.split(':').includes(held) && mode.startsWith('block'))
      .map(([, who, why]) => `${shortened(who) || 'A program'}${why && ` (${shortened(why)})`}`);
    return [...new Set(names)];
  }

  async leave(how: Leaving): Promise<void> {
    try {
      await loginManager(this.#system).call(how, 'b', false);
    } catch (error) {
      if (!(error instanceof DBusError && REFUSED.test(error.type))) throw error;
      const objectors = await this.objectors(how);
      throw new Problem(
        objectors.length > 0
          ? `The system refused, because of ${allOf(objectors)}. Try again when that has finished.`
          : "The system refused. It may want an administrator's password, so use the desktop's own menu.",
      );
    }
  }
}

function shortened(text: string): string {
  return text
    .replace(/[\s\p{C}]+/gu, ' ')
    .trim()
    .slice(0, MAX_WORDS_LENGTH);
}
