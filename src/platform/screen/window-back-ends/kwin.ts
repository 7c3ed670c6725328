import type { LazyBus } from '../../dbus/lazy-bus.ts';
import { isWayland } from '../../../lib/detect-desktop.ts';
import { Kwin } from '../kwin.ts';
import type { WindowsBackEnd } from './back-end.ts';

export function kwinWindows(session: LazyBus): WindowsBackEnd {
  const kwin = new Kwin(session);
  return {
    suits: (desktop) => desktop.isKde && isWayland(desktop),
    list: async () => (await kwin.survey()).windows.filter(({ listed }) => listed),
    focus: (_programs, id) => kwin.focus(id),
    close: (_programs, id) => kwin.close(id),
  };
}
