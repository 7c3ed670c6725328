import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { startProduct } from '../e2e/support/product.ts';
import { BUS_DAEMON } from '../src/platform/dbus/bus.ts';
import { NOTIFICATIONS } from '../src/platform/notifications/notifications.ts';
import { startGnome } from './support/gnome.ts';
import { startKde } from './support/kde.ts';

const isQuietOn = {
  GNOME: async ({ tool }) =>
    (await tool('gsettings', 'get', 'org.gnome.desktop.notifications', 'show-banners')) === 'false',
  KDE: ({ session }) => session.at(NOTIFICATIONS).get('Inhibited'),
};

test.each([
  ['GNOME', startGnome],
  ['KDE', startKde],
])('on %s, the volume, Do Not Disturb and opening Files really happen', async (name, begin) => {
  const desktop = await begin();
  await desktop.startPanel?.();
  // Each use is a `jarvis ask` of its own, so each effect has to outlast Jarvis.
  const { use } = await startProduct({
    env: { ...desktop.env, XDG_CONFIG_HOME: desktop.home.path('.config') },
  });

  // At first the sink has never played, and in that state PipeWire keeps a change to itself.
  expect(await use('set_volume', { percent: 40 })).toBe('Volume 40%.');
  await desktop.record();
  await desktop.tool('pactl', 'set-sink-volume', 'speaker', '20%', '70%');
  expect(await use('set_volume', { change: 10 })).toBe('Volume 80%.');
  expect(await desktop.tool('pactl', 'get-sink-volume', 'speaker')).toMatch(/ 23%.* 80%/);

  for (const on of [true, false]) {
    await use('set_switch', { name: 'do_not_disturb', on });
    expect(await isQuietOn[name](desktop)).toBe(on);
  }

  expect(await use('open_app', { name: 'files' })).toBe('Opened Files.');
  const files = await desktop.session
    .at(BUS_DAEMON)
    .call('GetConnectionUnixProcessID', 's', 'org.gnome.Nautilus');
  // Only the bus starts it with this option.
  expect(readFileSync(`/proc/${files}/cmdline`, 'utf8')).toContain('--gapplication-service');
  await expect.poll(desktop.inFront).toMatch(/nautilus/i);
});
