import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { named } from '../../src/platform/dbus/lazy-bus.ts';
import { mockService } from '../../test/support/services.ts';
import { readScreen } from '../../test/support/screen-reader.ts';
import { keyboardOf, resultFile, startSession } from './session.ts';

const SCREEN = { width: 1280, height: 800 };
const LEFT_BUTTON = 272;
const PORTAL = /portal/;

/** Starts GNOME 48 on Wayland with no monitor, and with its real portals. */
export async function startGnome({ layout = 'us' } = {}) {
  const base = await startSession({ XDG_CURRENT_DESKTOP: 'GNOME' });
  const { env, session, system, tool, serve, owned } = base;
  // Without a display manager, the shell refuses to lock.
  await mockService(system, 'org.gnome.DisplayManager', '/org/gnome/DisplayManager/Manager', {
    iface: 'org.gnome.DisplayManager.Manager',
    properties: "{'Version': <'48.0'>}",
  });
  for (const setting of [
    ['org.gnome.desktop.interface', 'enable-animations', 'false'],
    ['org.gnome.shell', 'welcome-dialog-last-shown-version', '999'],
    ['org.gnome.desktop.session', 'idle-delay', '0'],
    ['org.gnome.desktop.input-sources', 'sources', `[('xkb', '${layout}')]`],
  ])
    await tool('gsettings', 'set', ...setting);

  const size = `${SCREEN.width}x${SCREEN.height}`;
  const shell = serve('gnome-shell', '--headless', '--wayland', '--virtual-monitor', size);
  await expect.poll(() => shell.stderr, { timeout: 180_000 }).toContain('GNOME Shell started');
  const cookie = readdirSync(env.XDG_RUNTIME_DIR).find((name) => name.includes('Xwaylandauth'));
  Object.assign(env, {
    WAYLAND_DISPLAY: 'wayland-0',
    DISPLAY: /Using public X11 display (:\d+)/.exec(shell.stderr)[1],
    XAUTHORITY: join(env.XDG_RUNTIME_DIR, cookie),
  });
  await base.publishEnvironment();
  // The portal gives up on GNOME for good if it starts before this service.
  await owned('org.gnome.Mutter.ServiceChannel');
  serve('gjs', '-m', '/usr/share/gnome-shell/org.gnome.ScreenSaver');
  await base.takeOver(
    'org.freedesktop.impl.portal.desktop.gnome',
    '/usr/libexec/xdg-desktop-portal-gnome',
  );
  await base.takeOver('org.freedesktop.portal.Desktop', '/usr/libexec/xdg-desktop-portal');
  await owned('org.gnome.ScreenSaver');

  const overview = (shown) =>
    session.at(named('org.gnome.Shell')).set('OverviewActive', 'b', shown);
  await overview(false);
  const screenSaver = session.at(named('org.gnome.ScreenSaver'));
  const screen = await readScreen(session);
  const isButton = (label) => (one) =>
    one.role === 'button' && label.test(one.name) && one.states.includes('sensitive');
  return {
    ...base,
    ...screen,
    ...(await plugInHands(session)),
    overview,
    lock: () => screenSaver.call('Lock'),
    unlock: () => screenSaver.call('SetActive', 'b', false),
    /** Answers the portal's question about the keyboard and the screen, as the user would. */
    async consent() {
      await screen.activate(
        PORTAL,
        ({ role, name }) =>
          ['checkbox', 'toggle'].includes(role) && /Remote Interaction/.test(name),
      );
      await screen.activate(PORTAL, isButton(/Share/));
    },
    /** Answers the question that GNOME asks when an application first wants its keys. */
    answerAboutKeys: (label = /Add/) =>
      screen.activate(/shortcuts|control-center/i, isButton(label)),
    /** Saves the screen in test-results/. */
    screenshot: (name) => screenshot(base, resultFile(name)),
  };
}

/** The user's keyboard and mouse go to the compositor itself, past the portal. */
async function plugInHands(session) {
  const mutter = named('org.gnome.Mutter.RemoteDesktop');
  const path = await session.at(mutter).call('CreateSession');
  const hands = session.at({ ...mutter, path, interface: `${mutter.interface}.Session` });
  await hands.call('Start');
  const keyboard = keyboardOf((code, down) =>
    hands.call('NotifyKeyboardKeycode', 'ub', code, down),
  );
  // The pointer only moves by steps, so it starts from a corner that does nothing.
  const move = async ({ x, y }) => {
    await hands.call('NotifyPointerMotionRelative', 'dd', SCREEN.width, SCREEN.height);
    const [dx, dy] = [x - SCREEN.width + 1, y - SCREEN.height + 1];
    await hands.call('NotifyPointerMotionRelative', 'dd', dx, dy);
  };
  // No window has the focus until there is a keyboard, and a new pointer loses its first click.
  await keyboard.press('shift');
  await move({ x: 1200, y: 400 });
  return {
    ...keyboard,
    move,
    async click(point) {
      await move(point);
      for (const down of [true, false])
        await hands.call('NotifyPointerButton', 'ib', LEFT_BUTTON, down);
    },
  };
}

async function screenshot({ session, tool }, file) {
  const mutter = named('org.gnome.Mutter.ScreenCast');
  const at = (path, name) => ({ ...mutter, path, interface: `${mutter.interface}.${name}` });
  const cast = session.at(
    at(await session.at(mutter).call('CreateSession', 'a{sv}', {}), 'Session'),
  );
  const stream = at(await cast.call('RecordMonitor', 'sa{sv}', '', {}), 'Stream');
  const added = Promise.withResolvers();
  await (await session.open()).watch(stream, 'PipeWireStreamAdded', added.resolve);
  await cast.call('Start');
  const [node] = await added.promise;
  const pipeline = `pipewiresrc path=${node} num-buffers=1 ! videoconvert ! pngenc ! filesink`;
  await tool('gst-launch-1.0', '-q', ...pipeline.split(' '), `location=${file}`);
  await cast.call('Stop');
}
