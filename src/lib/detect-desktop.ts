import type { Environment } from './places.ts';

/** Says which desktop Jarvis runs on. All other code asks this, and never reads the environment itself. */
export interface DetectedDesktop {
  sessionType: 'wayland' | 'x11' | 'none';
  /** The desktop gives itself these names, such as "ubuntu" and "GNOME". A bare window manager may give none. */
  names: readonly string[];
  isGnome: boolean;
  isKde: boolean;
  isSway: boolean;
  /** These are the paths of the compositors' control sockets. */
  swaySocket: string | undefined;
  hyprlandSocket: string | undefined;
  /** On Wayland, this is the display of XWayland. */
  x11Display: string | undefined;
  waylandDisplay: string | undefined;
  /** The Wayland display's name is unique only within this folder. */
  runtimeFolder: string | undefined;
}

/** A service with several ways of working lists a back end for each, the preferred one first. */
export interface DesktopBackEnd {
  suits(desktop: DetectedDesktop): boolean;
}

export function detectDesktop(env: Environment): DetectedDesktop {
  const unlessEmpty = (value: string | undefined): string | undefined =>
    value === '' ? undefined : value;
  const x11Display = unlessEmpty(env.DISPLAY);
  const waylandDisplay = unlessEmpty(env.WAYLAND_DISPLAY);
  const names = (env.XDG_CURRENT_DESKTOP ?? '').split(':').filter(Boolean);
  // A user's service manager keeps these variables from an earlier session on another desktop.
  const unlessStale = (value: string | undefined, desktop: string): string | undefined => {
    const others = names.filter((name) => /^(gnome|kde|sway|hyprland)$/i.test(name));
    const isStale = others.length > 0 && !others.some((name) => name.toLowerCase() === desktop);
    return isStale || !waylandDisplay ? undefined : unlessEmpty(value);
  };
  const swaySocket = unlessStale(env.SWAYSOCK, 'sway');
  const hyprland = unlessStale(env.HYPRLAND_INSTANCE_SIGNATURE, 'hyprland');
  return {
    // XDG_SESSION_TYPE says "tty" for a desktop that was started from a console, so the displays decide.
    sessionType: waylandDisplay ? 'wayland' : x11Display ? 'x11' : 'none',
    names,
    isGnome: names.some((name) => /gnome/i.test(name)),
    isKde: names.includes('KDE'),
    isSway: swaySocket !== undefined,
    swaySocket,
    hyprlandSocket: hyprland && `${env.XDG_RUNTIME_DIR ?? ''}/hypr/${hyprland}/.socket.sock`,
    x11Display,
    waylandDisplay,
    runtimeFolder: env.XDG_RUNTIME_DIR,
  };
}

export function isWayland({ sessionType }: DetectedDesktop): boolean {
  return sessionType === 'wayland';
}
