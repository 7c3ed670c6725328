import type { Accessibility, Toplevel } from '../screen/accessibility.ts';
import type { ActiveWindow } from '../screen/active-window.ts';
import {
  isApplicationWindow,
  locate,
  type GnomeShell,
  type Surface,
} from '../screen/gnome-shell.ts';

/** Anything lower is a tooltip or a short list of suggestions, and has not taken the keyboard. */
const LEAST_WINDOW_HEIGHT = 150;

/** Describes the window that has the keyboard. Its application is "" if the desktop doesn't name it. */
export interface FrontWindow extends ActiveWindow {
  /** It is one of these, if AT-SPI shows it at all. */
  toplevels: Toplevel[];
  hasFocus: () => Promise<boolean>;
}

export interface FrontWindowParts {
  tree: Accessibility;
  shell: GnomeShell;
  /** Gives nothing where the desktop doesn't tell. */
  activeWindow: () => Promise<ActiveWindow | undefined>;
}

export const isChromium = ({ toolkit }: Toplevel): boolean => /^chromium/i.test(toolkit);

/** Asks the window manager, then the applications, and then looks at what GNOME has on top. */
export async function frontWindow(parts: FrontWindowParts): Promise<FrontWindow> {
  const { tree, activeWindow } = parts;
  const [window, all] = await Promise.all([activeWindow(), tree.toplevels()]);
  const applications = all.filter(isApplicationWindow);
  const active = applications.find((one) => one.active);
  if (window)
    return {
      ...window,
      // Chromium never calls its window active.
      toplevels: active ? [active] : applications.filter(({ pid }) => pid === window.pid),
      hasFocus: async () => (await activeWindow())?.id === window.id,
    };
  if (!active) return topOfGnome(parts, all);
  return {
    id: active.ref.join(),
    application: active.application,
    pid: active.pid,
    toplevels: [active],
    hasFocus: async () =>
      (await tree.states(active.ref).catch(() => undefined))?.includes('active') ?? false,
  };
}

/** GNOME tells only the size of each window, so one is recognised by that, unless an unknown window has the same. */
async function topOfGnome({ shell }: FrontWindowParts, all: Toplevel[]): Promise<FrontWindow> {
  const windows = async (): Promise<Surface[]> =>
    (await shell.surfaces(all).catch(() => [])).filter(
      ({ height }) => height >= LEAST_WINDOW_HEIGHT,
    );
  const stack = await windows();
  const top = stack.at(-1);
  const alike = stack.filter(({ width, height }) => width === top?.width && height === top.height);
  const fitting = all.filter((one) => isApplicationWindow(one) && locate(one, alike));
  const toplevels = fitting.length >= alike.length ? fitting.filter(isChromium) : [];
  const id = top?.ref.join() ?? '';
  return {
    id,
    application: toplevels[0]?.application ?? '',
    pid: toplevels[0]?.pid,
    toplevels,
    hasFocus: async () => ((await windows()).at(-1)?.ref.join() ?? '') === id,
  };
}
