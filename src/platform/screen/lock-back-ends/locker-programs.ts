import { environmentOf, listProcesses, ownerOf } from '../../../lib/processes/processes.ts';
import type { Programs } from '../../../lib/processes/programs.ts';
import { isWayland, type DetectedDesktop } from '../../../lib/detect-desktop.ts';
import type { LockBackEnd, LockSign } from './back-end.ts';
import { isOnWaylandDisplay } from './wayland-lockers.ts';

/** These programs run only while the screen is locked. */
const LOCKERS =
  /^(i3lock(-color)?|swaylock|hyprlock|gtklock|waylock|xsecurelock|slock|xlock|xtrlock|physlock|alock|kscreenlocker_g)$/;
/** These desktops have no lock but such a program. */
const BARE_DESKTOPS = /^(i3(-with-shmlog)?|openbox|sway)$/i;
const XSCREENSAVER = 'xscreensaver';

/** These signs share one back end because they all come from one pass over the running processes. */
export const lockerPrograms: LockBackEnd = {
  async signs({ desktop, programs }) {
    const running = runningOn(desktop);
    const signs: LockSign[] = [];
    if (running.some((name) => LOCKERS.test(name))) signs.push('locked');
    if (isBare(desktop, running)) signs.push('bare desktop');
    if (running.includes(XSCREENSAVER)) signs.push(await askXscreensaver(programs));
    return signs;
  },
  waysToLock({ desktop, programs }) {
    const installed = lockersFor(desktop).filter((name) => programs.find(name));
    return Promise.resolve(installed.map((name) => () => programs.launch(name, [])));
  },
};

/** Names the lockers that Jarvis can start, with the desktop's own first. */
export function lockersFor(desktop: DetectedDesktop): [string, ...string[]] {
  if (!isWayland(desktop)) return ['i3lock', 'slock'];
  const others = ['gtklock', 'waylock'];
  return desktop.hyprlandSocket
    ? ['hyprlock', 'swaylock', ...others]
    : ['swaylock', 'hyprlock', ...others];
}

/** A full desktop may use Openbox as its window manager and have a lock of its own, so its name comes first. */
function isBare({ names, isSway }: DetectedDesktop, running: string[]): boolean {
  if (names.length > 0) return names.some((name) => BARE_DESKTOPS.test(name));
  return isSway || running.some((name) => BARE_DESKTOPS.test(name));
}

function askXscreensaver(programs: Programs): Promise<LockSign> {
  return programs.output('xscreensaver-command', '-time').then(
    (said) => (/screen (locked|blanked)/.test(said) ? 'locked' : 'unlocked'),
    () => 'no answer',
  );
}

/** Names the lockers and window managers on this display. One that hides its environment counts. */
function runningOn(desktop: DetectedDesktop): string[] {
  const { sessionType, x11Display } = desktop;
  if (sessionType === 'none') return [];
  const withoutScreen = (display: string): string => display.replace(/\.\d+$/, '');
  const isHere = (pid: number): boolean => {
    const env = environmentOf(pid);
    if (!env) return ownerOf(pid) === 0 || ownerOf(pid) === process.getuid?.();
    return (
      env.map(withoutScreen).includes(`DISPLAY=${withoutScreen(x11Display ?? '?')}`) ||
      isOnWaylandDisplay(env, desktop)
    );
  };
  return listProcesses()
    .filter(({ name }) => LOCKERS.test(name) || BARE_DESKTOPS.test(name) || name === XSCREENSAVER)
    .filter(({ pid }) => isHere(pid))
    .map(({ name }) => name);
}
