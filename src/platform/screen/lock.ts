import { setTimeout as sleep } from 'node:timers/promises';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import { environmentOf, listProcesses, ownerOf } from '../../lib/processes/processes.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { named, type LazyBus } from '../dbus/lazy-bus.ts';
import { loginSession } from '../dbus/logind.ts';

export type LockState = 'locked' | 'unlocked' | 'unknown';

const SCREEN_SAVERS = ['gnome', 'freedesktop', 'xfce', 'mate', 'cinnamon'].map(
  (name) => `org.${name}.ScreenSaver`,
);
/** Programs that run only while the screen is locked. */
const LOCKERS =
  /^(i3lock(-color)?|swaylock|hyprlock|gtklock|waylock|xsecurelock|slock|xlock|xtrlock|physlock|alock|kscreenlocker_g)$/;
/** Desktops that have no lock but such a program. */
const BARE_DESKTOPS = /^(i3(-with-shmlog)?|openbox|sway)$/i;
const PATIENCE_MS = 1000;
const POLL_MS = 250;
const LOCKING_MS = 3000;

/** Each answer is absent where its source is, or won't say. */
export interface LockEvidence {
  session: { LockedHint: boolean; Active: boolean } | undefined;
  screenSavers: (boolean | undefined)[];
  locker: boolean;
  bareDesktop: boolean;
}

/** Any sign of a lock wins. logind's "not locked" proves nothing, since most desktops never tell it. */
export function lockStateOf({
  session,
  screenSavers,
  locker,
  bareDesktop,
}: LockEvidence): LockState {
  if (locker || session?.LockedHint || session?.Active === false || screenSavers.includes(true))
    return 'locked';
  if (screenSavers.includes(false)) return 'unlocked';
  return bareDesktop && screenSavers.length === 0 ? 'unlocked' : 'unknown';
}

const Session = z.object({ LockedHint: z.boolean(), Active: z.boolean() });

export class ScreenLock {
  readonly #session: LazyBus;
  readonly #system: LazyBus;
  readonly #programs: Programs;

  constructor(session: LazyBus, system: LazyBus, programs: Programs) {
    this.#session = session;
    this.#system = system;
    this.#programs = programs;
  }

  /** Asked afresh each time, since several lockers send no signal. It never rejects. */
  async state(): Promise<LockState> {
    const session = loginSession(this.#system)
      .getAll()
      .then((all) => Session.parse(all))
      .catch(() => undefined);
    const running = this.#onThisDisplay();
    const { XDG_CURRENT_DESKTOP: desktop = '', SWAYSOCK: sway } = this.#programs.env;
    const savers = await this.#savers();
    const answers = savers.map((name) =>
      this.#session
        .at({ ...named(name), timeoutMs: PATIENCE_MS })
        .call('GetActive')
        .then(Boolean, () => undefined),
    );
    if (running.includes('xscreensaver')) answers.push(this.#xscreensaver());
    // A full desktop may use Openbox as its window manager, and have a lock of its own.
    const bare =
      desktop === ''
        ? sway !== undefined || running.some((name) => BARE_DESKTOPS.test(name))
        : desktop.split(':').some((name) => BARE_DESKTOPS.test(name));
    return lockStateOf({
      session: await session,
      screenSavers: await Promise.all(answers),
      locker: running.some((name) => LOCKERS.test(name)),
      bareDesktop: bare,
    });
  }

  async isLocked(): Promise<boolean> {
    return (await this.state()) === 'locked';
  }

  /** Resolves once the screen is locked, or with `false` once it no longer is. */
  async until(locked: boolean, signal: AbortSignal): Promise<void> {
    do await sleep(POLL_MS, undefined, { signal });
    while ((await this.isLocked()) !== locked);
  }

  /** Tries each way in turn, and believes only what it then sees. */
  async lock(): Promise<void> {
    const { WAYLAND_DISPLAY: wayland } = this.#programs.env;
    const lockers = (wayland ? ['swaylock', 'hyprlock'] : ['i3lock', 'slock']).filter((name) =>
      this.#programs.find(name),
    );
    const ways = [
      ...(await this.#savers()).map(
        (name) => () =>
          name.includes('cinnamon')
            ? this.#session.at(named(name)).call('Lock', 's', '')
            : this.#session.at(named(name)).call('Lock'),
      ),
      () => loginSession(this.#system).call('Lock'),
      ...lockers.map((name) => () => this.#programs.launch(name, [])),
    ];
    for (const way of ways) {
      const locked = way().then(() => this.until(true, AbortSignal.timeout(LOCKING_MS)));
      if (
        await locked.then(
          () => true,
          () => this.isLocked(),
        )
      )
        return;
    }
    throw new Problem(
      `The screen did not lock. Install a locker, such as ${wayland ? 'swaylock' : 'i3lock'}.`,
    );
  }

  async #savers(): Promise<string[]> {
    const names = await this.#session.names();
    return SCREEN_SAVERS.filter((name) => names.includes(name));
  }

  #xscreensaver(): Promise<boolean | undefined> {
    return this.#programs.output('xscreensaver-command', '-time').then(
      (said) => /screen (locked|blanked)/.test(said),
      () => undefined,
    );
  }

  /** The names of the lockers and window managers on this display. One that hides its environment counts. */
  #onThisDisplay(): string[] {
    const { DISPLAY: x11, WAYLAND_DISPLAY: wayland, XDG_RUNTIME_DIR: runtime } = this.#programs.env;
    if (!x11 && !wayland) return [];
    const isHere = (pid: number): boolean => {
      const env = environmentOf(pid);
      if (!env) return ownerOf(pid) === 0 || ownerOf(pid) === process.getuid?.();
      const screenless = (value: string): string => value.replace(/\.\d+$/, '');
      return (
        env.map(screenless).includes(`DISPLAY=${screenless(x11 ?? '?')}`) ||
        (env.includes(`WAYLAND_DISPLAY=${String(wayland)}`) &&
          env.includes(`XDG_RUNTIME_DIR=${String(runtime)}`))
      );
    };
    return listProcesses()
      .filter(
        ({ name, pid }) =>
          (LOCKERS.test(name) || BARE_DESKTOPS.test(name) || name === 'xscreensaver') &&
          isHere(pid),
      )
      .map(({ name }) => name);
  }
}
