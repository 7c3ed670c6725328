import { readFileSync, readlinkSync } from 'node:fs';
import { uptime } from 'node:os';
import { attempt } from '../../lib/errors.ts';
import { stampAt } from '../../lib/files/file-stamp.ts';
import type { Environment } from '../../lib/places.ts';

/** This is one reading of the machine's clocks. */
export interface Now {
  /** This is the time since 1970, which the user can set. */
  ms: number;
  /** This is the time since boot, suspend included, which nobody can set. */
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
export function zoneOf(env: Environment): string {
  const named = env.TZ?.replace(/^:/, '') ?? '/etc/localtime';
  // A zone's file is named by where its link leads. A copy of one shows only that it has changed.
  const setting = named.startsWith('/')
    ? (attempt(() => readlinkSync(named)) ??
      (named.includes('zoneinfo/') ? named : attempt(() => stampAt(named))) ??
      '')
    : named;
  if (setting !== known.setting || !known.zone) {
    if (known.zone) rereadZone();
    known = { setting, zone: canonical(setting.replace(/.*zoneinfo\/(posix\/)?/, '')) };
  }
  return known.zone;
}

/** Node asks the system for its zone again whenever this variable is set or removed. */
function rereadZone(): void {
  const { TZ: zone } = process.env;
  process.env.TZ = zone ?? 'UTC';
  if (zone === undefined) delete process.env.TZ;
}

function canonical(timeZone: string): string {
  const format =
    attempt(() => new Intl.DateTimeFormat('en', { timeZone })) ?? new Intl.DateTimeFormat();
  return format.resolvedOptions().timeZone;
}
