import { mkdirSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished } from 'vitest';
import { Accessibility } from '../../src/platform/screen/accessibility.ts';
import { LazyBus, named } from '../../src/platform/dbus/lazy-bus.ts';
import { startBus } from '../../test/support/bus.ts';
import { scratch } from '../../test/support/home.ts';
import { run, start } from '../../test/support/processes.ts';
import { mockService, mockTemplate } from '../../test/support/services.ts';

/** A headless GNOME Shell on Wayland, with its real portals. Only logind and GDM are mocks. */
export async function startGnome() {
  const HOME = scratch();
  const runtime = join(HOME, 'run');
  mkdirSync(runtime, { mode: 0o700 });
  const [bus, system] = [await startBus(), await startBus()];
  await mockTemplate(system, 'logind', 'org.freedesktop.login1');
  await mockService(system, 'org.gnome.DisplayManager', '/org/gnome/DisplayManager/Manager', {
    iface: 'org.gnome.DisplayManager.Manager',
    properties: "{'Version': <'43.0'>}",
  });
  const env = {
    ...bus.env,
    DBUS_SYSTEM_BUS_ADDRESS: system.env.DBUS_SESSION_BUS_ADDRESS,
    XDG_RUNTIME_DIR: runtime,
    XDG_CURRENT_DESKTOP: 'GNOME',
    XDG_SESSION_TYPE: 'wayland',
    GSETTINGS_BACKEND: 'keyfile',
  };
  const own = () => ({ ...env, HOME, PATH: '/usr/bin:/bin', LANG: 'C.UTF-8' });
  const tool = (command, ...args) => run(command, args, own());
  const serve = (command, ...args) => start(command, args, { env: own() });
  const owned = (name) =>
    expect
      .poll(() =>
        tool(
          'gdbus',
          'call',
          '-e',
          '-d',
          'org.freedesktop.DBus',
          '-o',
          '/',
          '-m',
          'org.freedesktop.DBus.NameHasOwner',
          name,
        ),
      )
      .toContain('true');
  const callShell = (method, ...args) =>
    tool(
      'gdbus',
      'call',
      '-e',
      '-d',
      'org.gnome.Shell',
      '-o',
      '/org/gnome/Shell',
      '-m',
      method,
      ...args,
    );
  const overview = (shown) =>
    callShell(
      'org.freedesktop.DBus.Properties.Set',
      'org.gnome.Shell',
      'OverviewActive',
      `<${shown}>`,
    );

  await tool('gsettings', 'set', 'org.gnome.desktop.interface', 'enable-animations', 'false');
  await tool('gsettings', 'set', 'org.gnome.shell', 'welcome-dialog-last-shown-version', '999');
  serve('/usr/libexec/at-spi-bus-launcher', '--launch-immediately');
  serve('pipewire');
  await owned('org.a11y.Bus');
  await expect.poll(() => readdirSync(runtime)).toContain('pipewire-0');
  serve('wireplumber');
  const shell = serve('gnome-shell', '--headless', '--wayland', '--virtual-monitor', '1280x800');
  await expect.poll(() => shell.stderr).toContain('GNOME Shell started');
  Object.assign(env, {
    WAYLAND_DISPLAY: 'wayland-0',
    DISPLAY: /Using public X11 display (:\d+)/.exec(shell.stderr)[1],
    XAUTHORITY: join(
      runtime,
      readdirSync(runtime).find((name) => name.startsWith('.mutter-Xwaylandauth')),
    ),
  });
  serve('gjs', '/usr/share/gnome-shell/org.gnome.ScreenSaver');
  serve('/usr/libexec/xdg-permission-store');
  serve('/usr/libexec/xdg-desktop-portal-gnome');
  await owned('org.freedesktop.impl.portal.desktop.gnome');
  serve('/usr/libexec/xdg-desktop-portal');
  await Promise.all([owned('org.freedesktop.portal.Desktop'), owned('org.gnome.ScreenSaver')]);
  await overview(false);

  const session = LazyBus.session(env);
  const tree = await Accessibility.open(session);
  const a11y = new LazyBus(
    await session
      .at({ destination: 'org.a11y.Bus', path: '/org/a11y/bus', interface: 'org.a11y.Bus' })
      .call('GetAddress'),
  );
  onTestFinished(() => [tree, a11y, session].forEach((one) => one[Symbol.dispose]()));
  // With no keyboard plugged in, no window has the focus.
  const mutter = named('org.gnome.Mutter.RemoteDesktop');
  const keyboard = session.at({
    ...mutter,
    path: await session.at(mutter).call('CreateSession'),
    interface: `${mutter.interface}.Session`,
  });
  await keyboard.call('Start');
  for (const down of [true, false]) await keyboard.call('NotifyKeyboardKeysym', 'ub', 0xffe1, down);
  const portalControls = async () => {
    const dialog = (await tree.toplevels()).find(({ application }) =>
      application.includes('portal'),
    );
    return dialog ? tree.controls(dialog, dialog.box) : [];
  };
  const press = async (picks) => {
    await expect.poll(async () => (await portalControls()).some(picks)).toBe(true);
    const [destination, path] = (await portalControls()).find(picks).ref;
    await a11y
      .at({ destination, path, interface: 'org.a11y.atspi.Action' })
      .call('DoAction', 'i', 0);
  };
  return {
    env,
    bus,
    tool,
    tree,
    overview,
    /** Answers the portal's own dialog as the user would. */
    async consent() {
      await press(({ role }) => role === 'checkbox' || role === 'toggle');
      await press(({ name, states }) => /Share/.test(name) && states.includes('sensitive'));
    },
    lock: () =>
      tool(
        'gdbus',
        'call',
        '-e',
        '-d',
        'org.gnome.ScreenSaver',
        '-o',
        '/org/gnome/ScreenSaver',
        '-m',
        'org.gnome.ScreenSaver.Lock',
      ),
  };
}
