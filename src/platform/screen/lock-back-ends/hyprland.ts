import { Hyprland } from '../../wayland/hyprland.ts';
import type { LockBackEnd } from './back-end.ts';

/** Hyprland itself says whether the session is locked, whichever program locked it. */
export const hyprland: LockBackEnd = {
  async signs({ desktop: { hyprlandSocket } }) {
    if (!hyprlandSocket) return [];
    return new Hyprland(hyprlandSocket).isLocked().then(
      (locked) => [locked ? 'locked' : 'unlocked'],
      () => ['no answer'],
    );
  },
  waysToLock: () => Promise.resolve([]),
};
