import { z } from 'zod';
import type { LazyBus } from './dbus/lazy-bus.ts';
import { watchName } from './dbus/name-watch.ts';

const WATCHER = {
  destination: 'org.kde.StatusNotifierWatcher',
  path: '/StatusNotifierWatcher',
  interface: 'org.kde.StatusNotifierWatcher',
};
const ITEM = 'org.kde.StatusNotifierItem';

/** Calls back each time that a panel with a tray starts. On KDE the panel follows the service that lists the icons. */
export async function watchForTray(session: LazyBus, onStarted: () => void): Promise<void> {
  await watchName(session, WATCHER.destination, onStarted);
  await (await session.open()).watch(WATCHER, 'StatusNotifierHostRegistered', onStarted);
}

/** Tells whether there is a tray, and whether it lists Jarvis's icon. */
export async function lookAtTray(session: LazyBus): Promise<'no tray' | 'no icon' | 'icon'> {
  if (!(await session.names()).includes(WATCHER.destination)) return 'no tray';
  const listed = await session.at(WATCHER).get('RegisteredStatusNotifierItems');
  // An item is written as a bus name, which may have a path after it.
  const tooltips = z
    .array(z.string())
    .parse(listed)
    .map((item) => {
      const [, destination = '', path = '/StatusNotifierItem'] =
        /^([^/@]*)@?(\/.*)?/.exec(item) ?? [];
      return session
        .at({ destination, path, interface: ITEM })
        .get('ToolTip')
        .catch(() => '');
    });
  return (await Promise.all(tooltips))
    .flat()
    .some((part) => /(^Jarvis|\(Jarvis\)): /.test(String(part)))
    ? 'icon'
    : 'no icon';
}
