import type { LazyBus, Service } from './lazy-bus.ts';

const NO_LOGIND = 'This needs systemd-logind or elogind, and neither is running.';

const at = (system: LazyBus, path: string, name: string): Service =>
  system.at(
    {
      destination: 'org.freedesktop.login1',
      path: `/org/freedesktop/login1${path}`,
      interface: `org.freedesktop.login1.${name}`,
    },
    NO_LOGIND,
  );

export function loginManager(system: LazyBus): Service {
  return at(system, '', 'Manager');
}

/** Gives the caller's session or, for a user service that is in none, the user's graphical one. */
export function loginSession(system: LazyBus): Service {
  return at(system, '/session/auto', 'Session');
}
