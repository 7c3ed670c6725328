import { throwIfBug } from 'agent-harness/bugs';
import { isWayland, type DetectedDesktop } from '../../lib/detect-desktop.ts';
import { X11 } from '../x11/x11.ts';
import type { Windows } from './windows.ts';

export interface ActiveWindow {
  id: string;
  application: string;
  pid?: number;
}

/** Gives the window that has the keyboard, which may be Jarvis's own. GNOME on Wayland tells only of X11 windows. */
export async function activeWindow(
  desktop: DetectedDesktop,
  windows: Windows,
): Promise<ActiveWindow | undefined> {
  const { x11Display, isGnome } = desktop;
  if (isWayland(desktop) && !isGnome) return windows.active().catch(notKnown);
  return x11Display ? activeX11Window(x11Display).catch(notKnown) : undefined;
}

async function activeX11Window(display: string): Promise<ActiveWindow | undefined> {
  using x = await X11.open(display);
  const [id] = await x.numbers(x.root, '_NET_ACTIVE_WINDOW');
  if (!id) return undefined;
  const [application, [pid]] = await Promise.all([x.classOf(id), x.numbers(id, '_NET_WM_PID')]);
  // While a Wayland window has the focus, GNOME names a hidden window of its own.
  return application && !/^(gnome-shell|mutter)/i.test(application)
    ? { id: String(id), application, pid }
    : undefined;
}

function notKnown(error: unknown): undefined {
  throwIfBug(error);
  return undefined;
}
