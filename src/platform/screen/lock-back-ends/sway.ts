import type { DetectedDesktop } from '../../../lib/detect-desktop.ts';
import { WaylandConnection } from '../../wayland/connection.ts';
import { Sway } from '../../wayland/sway.ts';
import { topLayerShows } from '../../wayland/top-layer.ts';
import type { LockBackEnd, LockSign } from './back-end.ts';
import { lockerRunsOn } from './wayland-lockers.ts';

/** sway offers this since 1.10, which is also the first to tell a surface that it is covered. Forks number their versions differently. */
const SINCE_1_10 = 'ext_foreign_toplevel_list_v1';

/** sway has no request for its lock state, so that is told from what a lock does, whatever the locker is called. */
export const sway: LockBackEnd = {
  async signs({ desktop }) {
    if (!desktop.swaySocket) return [];
    return [await signOf(desktop, new Sway(desktop.swaySocket)).catch(() => 'no answer' as const)];
  },
  waysToLock: () => Promise.resolve([]),
};

async function signOf(desktop: DetectedDesktop, compositor: Sway): Promise<LockSign> {
  const topLayer = await topLayerOf(desktop);
  if (topLayer === 'shows') return 'unlocked';
  const focus = await compositor.focusHolder();
  if (topLayer === 'hidden')
    // With neither, the monitor may only be switched off.
    return focus === 'nothing' || lockerRunsOn(desktop) ? 'locked' : 'no answer';
  if (focus === 'window') return 'unlocked';
  if (lockerRunsOn(desktop)) return 'locked';
  // A launcher and a locker that has crashed look the same.
  return focus === 'nothing' ? 'no answer' : 'unlocked';
}

async function topLayerOf(desktop: DetectedDesktop): Promise<'shows' | 'hidden' | 'not told'> {
  using wayland = await WaylandConnection.open(desktop);
  if (!wayland.offers(SINCE_1_10)) return 'not told';
  return (await topLayerShows(wayland)) ? 'shows' : 'hidden';
}
