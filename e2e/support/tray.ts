import { sessionBus } from 'dbus-next';
import { expect, onTestFinished } from 'vitest';
import { publish } from '../../src/platform/dbus/bus-object.ts';

const WATCHER = 'org.kde.StatusNotifierWatcher';

/** Takes the part of a desktop's panel in the StatusNotifierItem protocol. */
export async function hostTray(desktop) {
  const raw = sessionBus({ busAddress: desktop.env.DBUS_SESSION_BUS_ADDRESS });
  onTestFinished(() => raw.disconnect());
  let item;
  raw.on('message', ({ member, sender, body }) => {
    if (member !== 'RegisterStatusNotifierItem') return;
    item = [
      '--session',
      '--dest',
      sender,
      '--object-path',
      body[0].startsWith('/') ? body[0] : '/StatusNotifierItem',
    ];
  });
  publish({ raw }, '/StatusNotifierWatcher', WATCHER, {
    methods: { RegisterStatusNotifierItem: { inSignature: 's', run: () => undefined } },
    properties: { IsStatusNotifierHostRegistered: { signature: 'b', get: () => true } },
    signals: {},
  });
  await raw.requestName(WATCHER);

  const property = (name) =>
    desktop.tool(
      'gdbus',
      'call',
      ...item,
      '--method',
      'org.freedesktop.DBus.Properties.Get',
      'org.kde.StatusNotifierItem',
      name,
    );
  return {
    tooltip: async () => item && property('ToolTip'),
    async choose(label) {
      const [, path] = /'(.+)'/.exec(await property('Menu'));
      const menu = (method, ...args) =>
        desktop.tool(
          'gdbus',
          'call',
          ...item.slice(0, -1),
          path,
          '--method',
          `com.canonical.dbusmenu.${method}`,
          ...args,
        );
      // Each change of state makes a new menu with new ids, so this tries until a click lands.
      const click = async () => {
        const layout = await menu('GetLayout', '--', '0', '-1', '@as []');
        const [, id] = new RegExp(`\\((\\d+), \\{[^}]*'label': <'${label}'>`).exec(layout);
        return menu('Event', id, 'clicked', '<0>', '0');
      };
      await expect.poll(click).toBe('()');
    },
  };
}
