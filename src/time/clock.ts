import { readFileSync, readlinkSync } from 'node:fs';
import { uptime } from 'node:os';
import { attempt } from '../system/errors.ts';
import type { Environment } from '../system/places.ts';

/** One reading of the machine's clocks. */
export interface Now {
  /** Since 1970. The user can set it. */
  ms: number;
  /** Since this boot, suspend included. Nobody can set it. */
  uptimeMs: number;
  boot: string;
  zone: string;
}

export type Clock = () => Now;

export function systemClock(env: Environment): Clock {
  const boot = readFileSync('/proc/sys/kernel/random/boot_id', 'utf8').trim();
  return () => ({ ms: Date.now(), uptimeMs: uptime() * 1000, boot, zone: zoneOf(env) });
}

let known = { setting: '', zone: '' };

/** Node reads the zone once, and a laptop's changes as it travels. */
function zoneOf(env: Environment): string {
  const setting = env.TZ ?? attempt(() => readlinkSync('/etc/localtime')) ?? '';
  if (setting !== known.setting || !known.zone)
    known = { setting, zone: canonical(setting.replace(/^:|.*zoneinfo\/(posix\/)?/, '')) };
  return known.zone;
}

function canonical(timeZone: string): string {
  const format =
    attempt(() => new Intl.DateTimeFormat('en', { timeZone })) ?? new Intl.DateTimeFormat();
  return format.resolvedOptions().timeZone;
}
