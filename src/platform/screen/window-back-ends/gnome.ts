import { hash } from 'node:crypto';
import { Problem } from '../../../lib/errors.ts';
import type { Programs } from '../../../lib/processes/programs.ts';
import type { LazyBus } from '../../dbus/lazy-bus.ts';
import { isWayland } from '../../../lib/detect-desktop.ts';
import { RemoteDesktop } from '../../input/remote-desktop.ts';
import { Accessibility, type Ref, type Toplevel } from '../accessibility.ts';
import { becomesTrue } from '../../../lib/poll.ts';
import { GnomeShell, isApplicationWindow, LONGEST_WAIT_MS } from '../gnome-shell.ts';
import type { ScreenLock } from '../lock.ts';
import type { Window, WindowsBackEnd } from './back-end.ts';

const [ENTER, ALT, F4] = [0xff0d, 0xffe9, 0xffc1];
/** One request lists the windows several times, and the overview should show only once for that. */
const TITLES_LAST_MS = 10_000;
const OWN_TITLE = /^Jarvis(:|$)/;
const UNKNOWN_APPLICATION = 'an unnamed application';

export interface GnomeParts {
  session: LazyBus;
  lock: Pick<ScreenLock, 'isLocked'>;
  /** Keeps the token with which the desktop needn't ask again for the keyboard. */
  tokenFile: string;
}

interface GnomeWindow extends Window {
  /** It is missing for an application that doesn't use AT-SPI, such as most browsers and some terminals. */
  ref?: Ref;
}

/** AT-SPI names the windows of most applications, and the overview those of the rest. A window is chosen there as the user would, with Enter. */
export function gnomeWindows({ session, lock, tokenFile }: GnomeParts): WindowsBackEnd {
  let seen: { key: string; titles: string[]; at: number } | undefined;

  async function windowsIn(tree: Accessibility): Promise<GnomeWindow[]> {
    const shell = new GnomeShell(session, tree);
    const all = await tree.toplevels();
    const known = all.filter(isApplicationWindow);
    const actors = await shell.actors(all);
    const key = JSON.stringify([actors.map(String).sort(), known.map(({ title }) => title)]);
    if (seen?.key !== key || performance.now() - seen.at > TITLES_LAST_MS) {
      const titles = await shell.inOverview((found) =>
        Promise.resolve(found.map(({ title }) => title)),
      );
      seen = { key, titles, at: performance.now() };
    }
    return merged(known, seen.titles);
  }

  async function press(keyboard: RemoteDesktop, keys: number[]): Promise<void> {
    if (await lock.isLocked()) throw new Problem('The screen is locked.');
    await keyboard.chord(keys);
  }

  async function bringForward(
    window: GnomeWindow,
    tree: Accessibility,
    keyboard: RemoteDesktop,
  ): Promise<void> {
    const shell = new GnomeShell(session, tree);
    // The overview doesn't tell windows of one title apart, so each is tried.
    for (let nth = 0; ; nth++) {
      await shell.inOverview(async (previews) => {
        const preview = previewsOf(window, previews)[nth];
        if (!preview)
          throw new Problem(
            "That window didn't get the focus. It may have closed, or have a dialog open.",
          );
        await shell.choose(preview, () => press(keyboard, [ENTER]));
      });
      if (!window.ref || (await becomesTrue(() => isActive(window, tree), LONGEST_WAIT_MS))) return;
    }
  }

  async function find(id: string, tree: Accessibility): Promise<GnomeWindow> {
    const window = (await windowsIn(tree)).find((one) => one.id === id);
    if (!window) throw new Problem('That window has gone, or has another title now.');
    return window;
  }

  const keyboardFor = (signal?: AbortSignal): Promise<RemoteDesktop> =>
    RemoteDesktop.start(session, { screen: false, tokenFile, signal });

  return {
    suits: (desktop) => desktop.isGnome && isWayland(desktop),
    async list() {
      using tree = await Accessibility.asItIs(session);
      return await windowsIn(tree);
    },
    async focus(_programs, id, signal) {
      using tree = await Accessibility.asItIs(session);
      const window = await find(id, tree);
      if (await isActive(window, tree)) return;
      using keyboard = await keyboardFor(signal);
      await bringForward(window, tree, keyboard);
    },
    async close(programs, id, signal) {
      using tree = await Accessibility.asItIs(session);
      const window = await find(id, tree);
      if (!window.ref)
        throw new Problem(
          "GNOME doesn't tell me when that window has the focus, so I could close the wrong one. Please close it yourself.",
        );
      await checkCloseKeys(programs);
      using keyboard = await keyboardFor(signal);
      if (!(await isActive(window, tree))) await bringForward(window, tree, keyboard);
      await press(keyboard, [ALT, F4]);
    },
  };
}

async function isActive({ ref }: GnomeWindow, tree: Accessibility): Promise<boolean> {
  return ref !== undefined && (await tree.states(ref)).includes('active');
}

async function checkCloseKeys(programs: Programs): Promise<void> {
  const keys = await programs.output(
    'gsettings',
    'get',
    'org.gnome.desktop.wm.keybindings',
    'close',
  );
  if (!/'<Alt>F4'/i.test(keys))
    throw new Problem(
      "I close a window with Alt+F4, but that isn't the shortcut for it in GNOME's keyboard settings. Please close it yourself.",
    );
}

const idOf = (...parts: unknown[]): string => hash('sha256', JSON.stringify(parts)).slice(0, 8);

/** Qt gives AT-SPI a title without the application's name, which the overview has at the end. */
function previewsOf<T extends { title: string }>(window: { title: string }, previews: T[]): T[] {
  const title = window.title.trim();
  const same = previews.filter((one) => one.title.trim() === title);
  const goesOn = (one: T): boolean =>
    one.title.startsWith(title) && /^\s*— /.test(one.title.slice(title.length));
  return same.length > 0 ? same : previews.filter(goesOn);
}

/** Adds the overview's titles that no application has told of. */
function merged(known: Toplevel[], titles: string[]): GnomeWindow[] {
  const rest = titles.map((title) => ({ title }));
  for (const window of known.toSorted((a, b) => b.title.length - a.title.length)) {
    const [same] = previewsOf(window, rest);
    if (same) rest.splice(rest.indexOf(same), 1);
  }
  return [
    ...known.map(({ ref, application, title, pid }) => ({
      id: idOf(ref),
      ref,
      // The shell is this process's parent, and goes by Electron's name here.
      application: pid === process.ppid ? 'Jarvis' : application,
      title,
    })),
    ...[...new Set(rest.map(({ title }) => title))].map((title) => ({
      id: idOf(title),
      application: OWN_TITLE.test(title) ? 'Jarvis' : UNKNOWN_APPLICATION,
      title,
    })),
  ];
}
