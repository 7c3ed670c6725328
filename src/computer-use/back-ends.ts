import { join } from 'node:path';
import { Accessibility } from '../platform/screen/accessibility.ts';
import type { Desktop } from '../platform/desktop.ts';
import type { Places } from '../lib/places.ts';
import type { BackEnd } from './screen.ts';
import { waylandBackEnd } from './wayland-screen.ts';
import { x11BackEnd } from './x11-screen.ts';

/** The user's own screen. */
export function backEndFor(desktop: Desktop, places: Places): BackEnd {
  const { WAYLAND_DISPLAY: wayland, DISPLAY: display = ':0' } = desktop.programs.env;
  return wayland
    ? waylandBackEnd({ ...desktop, tokenFile: join(places.state, 'screen-token') })
    : x11BackEnd(display, () => Accessibility.open(desktop.session));
}
