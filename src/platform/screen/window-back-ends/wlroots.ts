import type { Compositor } from '../../wayland/compositor.ts';
import type { WindowsBackEnd } from './back-end.ts';

/** sway and Hyprland each have a control socket that knows all their windows. */
export function wlrootsWindows(compositor: Compositor): WindowsBackEnd {
  return {
    suits: () => true,
    list: async () =>
      (await compositor.windows()).map(({ id, application, title, pid, focused }) => ({
        id,
        application,
        title,
        pid,
        active: focused,
      })),
    focus: (_programs, id) => compositor.focus(id),
    close: (_programs, id) => compositor.close(id),
  };
}
