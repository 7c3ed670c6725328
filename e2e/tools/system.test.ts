import { expect } from 'vitest';
import { startBus } from '../../test/support/bus.ts';
import { JARVIS } from '../../test/support/home.ts';
import { asSystemBus, mockLogind, mockService, mockTemplate } from '../../test/support/services.ts';
import { startProduct } from '../support/product.ts';
import { toolTest } from '../support/tool-test.ts';

// Every service here is python-dbusmock on a private bus, so the machine itself is never touched.

toolTest(['system_status'], 'the battery is read', async () => {
  const system = await startBus();
  const upower = await mockTemplate(system, 'upower', 'org.freedesktop.UPower', {
    DaemonVersion: '0.99',
  });
  await upower.call(
    '/org/freedesktop/UPower',
    'org.freedesktop.DBus.Mock.SetupDisplayDevice',
    ...'2 2 41.6 40.0 100.0 9.0 5400 0 true icon 1'.split(' '),
  );
  const { use } = await startProduct({ env: asSystemBus(system) });
  expect(await use('system_status')).toContain('Battery: 42%, discharging');
});

toolTest(['set_switch'], 'Wi-Fi is switched off', async () => {
  const system = await startBus();
  const [name, path] = ['org.freedesktop.NetworkManager', '/org/freedesktop/NetworkManager'];
  const manager = await mockService(system, name, path, {
    properties: "{'WirelessEnabled': <true>}",
  });
  const { use } = await startProduct({ env: asSystemBus(system) });
  await use('set_switch', { name: 'wifi', on: false });
  expect(
    await manager.call(path, 'org.freedesktop.DBus.Properties.Get', name, 'WirelessEnabled'),
  ).toContain('false');
});

toolTest(['power'], 'logind is asked to suspend', async () => {
  const system = await startBus();
  const logind = await mockLogind(system);
  const { use } = await startProduct({ env: asSystemBus(system) });
  await use('power', { action: 'suspend' }, { approve: true });
  await expect.poll(logind.log).toContain('Suspend False');
});

toolTest(['set_brightness'], 'logind is asked for a brighter screen', async () => {
  const system = await startBus();
  const { use, home } = await startProduct({
    env: asSystemBus(system),
    files: {
      'class/backlight/panel/brightness': '300\n',
      'class/backlight/panel/max_brightness': '1000\n',
    },
    // In this view of the file system, the machine has that backlight.
    command: ['bwrap', '--dev-bind', '/', '/', '--bind', 'class', '/sys/class', JARVIS],
  });
  const logind = await mockLogind(system, home.path('class/backlight'));
  expect(await use('set_brightness', { change: 10 })).toBe('Brightness 40%.');
  await expect.poll(logind.log).toContain('SetBrightness "backlight" "panel" 400');
});

toolTest(['lock_screen'], "the desktop's screen saver locks", async () => {
  const [bus, path] = [await startBus(), '/org/freedesktop/ScreenSaver'];
  const saver = await mockService(bus, 'org.freedesktop.ScreenSaver', path, {
    methods: {
      GetActive: ['', 'b', 'ret = hasattr(self, "locked")'],
      Lock: ['', '', 'self.locked = True'],
    },
  });
  const { use } = await startProduct({ env: bus.env });
  await use('lock_screen');
  expect(await saver.call(path, 'org.freedesktop.ScreenSaver.GetActive')).toContain('true');
});
