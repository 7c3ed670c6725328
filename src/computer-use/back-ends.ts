import { Problem } from '../lib/errors.ts';
import type { Places } from '../lib/places.ts';
import type { Desktop } from '../platform/desktop.ts';
import { isWayland, type DesktopBackEnd } from '../lib/detect-desktop.ts';
import { Accessibility } from '../platform/screen/accessibility.ts';
import { compositorOf } from '../platform/wayland/compositors.ts';
import type { BackEnd } from './screen.ts';
import { waylandBackEnd } from './wayland-screen.ts';
import { wlrootsBackEnd } from './wlroots-screen.ts';
import { x11BackEnd } from './x11-screen.ts';

interface ScreenBackEnd extends DesktopBackEnd {
  create(desktop: Desktop, places: Places): BackEnd;
}

const BACK_ENDS: ScreenBackEnd[] = [
  {
    suits: isWayland,
    create: ({ detected, session, programs, keyboard }, { state }) =>
      waylandBackEnd({ detected, session, programs, keyboard, stateFolder: state }),
  },
  {
    suits: (desktop) => !isWayland(desktop),
    create: ({ detected, session }) =>
      x11BackEnd(detected.x11Display ?? ':0', () => Accessibility.open(session)),
  },
];

/** Chooses the back end for the user's own screen. A private desktop brings its own. */
export function backEndFor(desktop: Desktop, places: Places): BackEnd {
  const backEnd = BACK_ENDS.find((one) => one.suits(desktop.detected));
  if (!backEnd) throw new Problem("I don't know how to use the screen on this desktop.");
  const general = backEnd.create(desktop, places);
  // sway and Hyprland have no RemoteDesktop portal, and offer protocols of their own in its place.
  const compositor = compositorOf(desktop.detected);
  return compositor ? wlrootsBackEnd(desktop, compositor, general) : general;
}
