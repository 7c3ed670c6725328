// bubblewrap can be installed and still be blocked, as on Ubuntu 24.04. So it is started once before Jarvis counts on it.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { attempt } from '../errors.ts';
import { howToInstall } from '../system-packages.ts';
import type { Programs } from './programs.ts';

/** These arguments have bubblewrap show the whole system as it is, except for the network. */
export const WITHOUT_NETWORK = ['--dev-bind', '/', '/', '--unshare-net'];

/** Each kind is tried apart, since a container may allow the first and refuse the second. */
const SANDBOXES = {
  offline: WITHOUT_NETWORK,
  sealed: ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', '--dev', '/dev'],
};

/** It takes a few milliseconds, so only a stuck one takes this long. */
const TIMEOUT_MS = 5000;
/** A failure is tried again after this long, so that the user's fix is noticed. */
const RETRY_MS = 10_000;

/** Ubuntu's own profile lets bubblewrap make a sandbox, and gives what runs in it no more rights. */
const PROFILE = 'bwrap-userns-restrict';
const ALLOW_IN_APPARMOR = [
  'sudo apt install apparmor-profiles',
  `sudo install -m 644 /usr/share/apparmor/extra-profiles/${PROFILE} /etc/apparmor.d/`,
  `sudo apparmor_parser -r /etc/apparmor.d/${PROFILE}`,
].join(' && ');

/** Each of these kernel settings turns user namespaces off when it is 0. */
const SWITCHES = { 'kernel.unprivileged_userns_clone': 1, 'user.max_user_namespaces': 15_000 };

export interface Blocked {
  cause: string;
  fix: string;
}

export type Bubblewrap = { works: true; path: string } | ({ works: false } & Blocked);

type KernelSetting = (name: string) => string | undefined;

const tried = new Map<string, { found: Bubblewrap; until: number }>();

export function tryBubblewrap(programs: Programs, kind: keyof typeof SANDBOXES): Bubblewrap {
  const path = programs.find('bwrap');
  if (!path) return { works: false, cause: 'bubblewrap is missing.', fix: howToInstall('bwrap') };
  const key = `${kind} ${path}`;
  const earlier = tried.get(key);
  if (earlier && performance.now() < earlier.until) return earlier.found;
  const found = start(path, SANDBOXES[kind]);
  tried.set(key, { found, until: found.works ? Infinity : performance.now() + RETRY_MS });
  return found;
}

function start(path: string, options: string[]): Bubblewrap {
  const { status, stderr, error } = spawnSync(path, [...options, '--', '/bin/sh', '-c', ':'], {
    env: {},
    stdio: ['ignore', 'ignore', 'pipe'],
    encoding: 'utf8',
    timeout: TIMEOUT_MS,
    killSignal: 'SIGKILL',
  });
  if (status === 0) return { works: true, path };
  const said = error?.message ?? (stderr.trim().split('\n')[0] || 'it gave no reason');
  return { works: false, ...whyBlocked(said, kernelSetting) };
}

function kernelSetting(name: string): string | undefined {
  return attempt(() => readFileSync(`/proc/sys/${name.replace('.', '/')}`, 'utf8').trim());
}

export function appArmorLimitsNamespaces(setting: KernelSetting = kernelSetting): boolean {
  return setting('kernel.apparmor_restrict_unprivileged_userns') === '1';
}

/** bubblewrap's own words seldom name the cause, so the kernel's settings are asked. */
export function whyBlocked(said: string, setting: KernelSetting): Blocked {
  const off = Object.entries(SWITCHES).find(([name]) => setting(name) === '0');
  if (off)
    return {
      cause: "bubblewrap can't start, since this system has user namespaces turned off.",
      fix: `To turn them on, run: echo ${off.join('=')} | sudo tee -a /etc/sysctl.d/60-user-namespaces.conf && sudo sysctl --system`,
    };
  if (appArmorLimitsNamespaces(setting))
    return {
      cause: 'AppArmor blocks bubblewrap.',
      fix: `To allow it, run: ${ALLOW_IN_APPARMOR}`,
    };
  return {
    cause: `bubblewrap can't start (${said}).`,
    fix: 'Allow user namespaces, or run Jarvis outside a container.',
  };
}
