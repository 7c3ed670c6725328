import { readFileSync } from 'node:fs';
import { attempt } from '../../../lib/errors.ts';
import { environmentOf, listProcesses } from '../../../lib/processes/processes.ts';
import type { DetectedDesktop } from '../../../lib/detect-desktop.ts';

/**
 * Whether a program on this display is a locker by its make: it draws on Wayland and checks passwords.
 * A desktop shell with a lock screen of its own is one too, so this alone doesn't show that the screen is locked.
 */
export function lockerRunsOn(desktop: DetectedDesktop): boolean {
  return listProcesses().some(({ pid }) => {
    if (!isOnWaylandDisplay(environmentOf(pid) ?? [], desktop)) return false;
    const libraries = attempt(() => readFileSync(`/proc/${pid}/maps`, 'latin1')) ?? '';
    return libraries.includes('/libpam.so') && libraries.includes('/libwayland-client.so');
  });
}

export function isOnWaylandDisplay(env: string[], desktop: DetectedDesktop): boolean {
  return (
    env.includes(`WAYLAND_DISPLAY=${String(desktop.waylandDisplay)}`) &&
    env.includes(`XDG_RUNTIME_DIR=${String(desktop.runtimeFolder)}`)
  );
}
