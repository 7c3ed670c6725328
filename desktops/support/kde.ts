import { writeFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { expect } from 'vitest';
import { x11BackEnd } from '../../src/computer-use/x11-screen.ts';
import { LazyBus } from '../../src/platform/dbus/lazy-bus.ts';
import { Accessibility } from '../../src/platform/screen/accessibility.ts';
import { firstLine, run } from '../../test/support/processes.ts';
import { readScreen } from '../../test/support/screen-reader.ts';
import { keyboardOf, resultFile, startSession } from './session.ts';

/** X numbers each key this much higher than Linux does. */
const X_KEY_OFFSET = 8;
/** KWin gives XWayland the lowest number that has no lock file, and this X server writes none. */
const MONITOR = ':50';
const KWIN_SHORTCUTS = {
  destination: 'org.kde.kglobalaccel',
  path: '/component/kwin',
  interface: 'org.kde.kglobalaccel.Component',
};
const SCREEN_SAVER = {
  destination: 'org.freedesktop.ScreenSaver',
  path: '/ScreenSaver',
  interface: 'org.freedesktop.ScreenSaver',
};

/** Starts KDE Plasma 6 on Wayland with its real portals. KWin draws into an X server, which serves as the monitor, keyboard and mouse. */
export async function startKde({ layout = 'us', monitorCount = 1 } = {}) {
  const base = await startSession({
    XDG_CURRENT_DESKTOP: 'KDE',
    KDE_SESSION_VERSION: '6',
    KDE_FULL_SESSION: 'true',
    XDG_MENU_PREFIX: 'plasma-',
    QT_QUICK_BACKEND: 'software',
    QT_LINUX_ACCESSIBILITY_ALWAYS_ON: '1',
    QT_FORCE_STDERR_LOGGING: '1',
  });
  const { home, env, session, tool, serve, owned } = base;
  home.write('.config/kxkbrc', `[Layout]\nUse=true\nLayoutList=${layout}\n`);
  home.write('.config/kscreenlockerrc', '[Daemon]\nAutolock=false\n');
  home.write('.config/kdeglobals', '[KDE]\nAnimationDurationFactor=0\n');
  // KWin learns from this index which programs may use its private protocols.
  await tool('kbuildsycoca6');

  // KWin repeats held keys itself, so the X server mustn't.
  const screenOptions = ['-screen', '0', `${1280 * monitorCount}x800x24`, '-r', '-noreset'];
  await firstLine(serve('Xvfb', MONITOR, '-displayfd', '1', ...screenOptions));
  const kwin = serve(
    'kwin_wayland',
    ...['--x11-display', MONITOR, '--width', '1280', '--height', '800'],
    ...['--output-count', String(monitorCount)],
    ...['--xwayland', '--socket', 'wayland-0', 'printenv DISPLAY'],
  );
  await expect.poll(() => kwin.stdout, { timeout: 180_000 }).toMatch(/^:\d+$/m);
  Object.assign(env, {
    WAYLAND_DISPLAY: 'wayland-0',
    DISPLAY: /^:\d+$/m.exec(kwin.stdout)[0],
    QT_QPA_PLATFORM: 'wayland',
  });
  await base.publishEnvironment();
  // The bus starts KDE's own half, whose path depends on the processor.
  serve('/usr/libexec/xdg-desktop-portal', '--replace');
  await owned('org.freedesktop.portal.Desktop');

  const xdotool = (...args) => run('xdotool', args.map(String), { ...home.env, DISPLAY: MONITOR });
  const move = ({ x, y }) => xdotool('mousemove', Math.round(x), Math.round(y));
  // Each monitor is a window, and no window manager is there to put them side by side.
  const outputs = (await run('xwininfo', ['-display', MONITOR, '-root', '-children'])).match(
    /0x\w+(?= .* 1280x800\+)/g,
  );
  for (const [at, id] of outputs.sort((a, b) => a - b).entries())
    await xdotool('windowmove', id, 1280 * at, 0);
  await move({ x: 1200, y: 400 });
  const screen = await readScreen(session);
  return {
    ...base,
    ...screen,
    ...keyboardOf((code, down) => xdotool(down ? 'keydown' : 'keyup', code + X_KEY_OFFSET)),
    display: MONITOR,
    monitors: outputs.map(() => ({ width: 1280, height: 800 })),
    move,
    click: (point) => move(point).then(() => xdotool('click', 1)),
    /** Does what one of KWin's keyboard shortcuts does, such as "Window Minimize". */
    useShortcut: (name) => session.at(KWIN_SHORTCUTS).call('invokeShortcut', 's', name),
    lock: () => session.at({ ...SCREEN_SAVER, timeoutMs: 60_000 }).call('Lock'),
    /** Answers the portal's question about the keyboard and the screen, as the user would. */
    consent: () =>
      screen.activate(
        /portal/i,
        ({ role, name }) => role === 'button' && /Share|Approve/.test(name),
      ),
    /** The panel brings the tray and the notification service. It is costly, so only the tests that need it start it. */
    async startPanel() {
      serve('kded6');
      serve('plasmashell');
      await owned('org.kde.StatusNotifierWatcher');
      await expect
        .poll(() => session.names(), { timeout: 180_000 })
        .toContain('org.freedesktop.Notifications');
    },
    /** Saves the screen in test-results/. */
    screenshot: (name) => screenshot(MONITOR, resultFile(name)),
  };
}

async function screenshot(display, file) {
  const noTree = () => Accessibility.open(new LazyBus(undefined));
  const screen = await x11BackEnd(display, noTree).open('look');
  const [monitor] = await screen.monitors();
  writeFileSync(file, PNG.sync.write(await screen.capture(monitor)));
  screen[Symbol.dispose]();
}
