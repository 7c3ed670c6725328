import { expect, onTestFinished, test } from 'vitest';
import { keysymsOf, parseChord } from '../src/computer-use/keys.ts';
import { x11BackEnd } from '../src/computer-use/x11-screen.ts';
import { Accessibility } from '../src/platform/screen/accessibility.ts';
import { LazyBus } from '../src/platform/dbus/lazy-bus.ts';
import { openDesktop } from '../src/platform/desktop.ts';
import { X11 } from '../src/platform/x11/x11.ts';
import { startBus } from '../test/support/bus.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { startLocker } from '../test/support/locker.ts';
import { mockPortal } from '../test/support/portal.ts';
import { start } from '../test/support/processes.ts';

const x11 = useDesktop('i3');
const LONG = 'abc '.repeat(1200);
const always = () => Promise.resolve();

function desktopOf(home) {
  const desktop = openDesktop(home.env, home.places);
  onTestFinished(() => desktop[Symbol.dispose]());
  return desktop;
}

async function openScreen() {
  const tree = () => Accessibility.open(LazyBus.session(x11.env));
  const screen = await x11BackEnd(x11.env.DISPLAY, tree).open('act');
  onTestFinished(() => screen[Symbol.dispose]());
  return screen;
}

async function openTerminal() {
  const home = makeHome({}, x11.env);
  const record = ['sh', '-c', 'stty -icanon; cat > "$0"', home.path('typed')];
  start('xterm', ['-T', home.dir, '-e', ...record], { env: home.env });
  await expect.poll(async () => home.has('typed') && (await x11.focusedWindow())).toBe(home.dir);
  return home;
}

test.each(['i3lock', 'unheard-of'])(
  'a locker named %s gets no key of a dictation that it interrupts',
  async (name) => {
    const home = await openTerminal();
    const typing = desktopOf(home).keyboard.type(LONG).catch(String);
    await expect.poll(() => home.read('typed')).toContain('abc');
    const locker = startLocker(x11, name);

    expect([await typing, await locker.unlock()]).toEqual(['Error: The screen is locked.', '']);
  },
);

test('with no help from the lock state, the X11 hands send a locker no text, key, click or scroll', async () => {
  const [home, { hands }] = await Promise.all([openTerminal(), openScreen()]);
  const typing = hands.write(LONG, undefined, always).catch(String);
  await expect.poll(() => home.read('typed')).toContain('abc');
  const locker = startLocker(x11, 'unheard-of');

  expect(await typing).toContain('The screen is locked.');
  for (const act of [
    () => hands.chord([0x61]),
    () => hands.button('left', true),
    () => hands.wheel('up'),
  ])
    await expect(act()).rejects.toThrow('The screen is locked.');
  expect(await locker.unlock()).toBe('');
});

test('a locker that takes the keyboard and shows nothing gets no key', async () => {
  const [, { hands }] = await Promise.all([openTerminal(), openScreen()]);
  using locker = await X11.open(x11.env.DISPLAY);
  const events = [];
  locker.client.on('event', ({ name }) => events.push(name));
  expect(
    await locker.ask((done) => locker.client.GrabKeyboard(locker.root, 0, 0, 1, 1, done)),
  ).toBe(0);

  await expect(hands.write('abc', undefined, always)).rejects.toThrow('has taken the keyboard');
  await locker.pointer();
  expect(events).not.toContain('KeyPress');
});

test("an open menu gets its keys, and a full-screen window isn't taken for a locker", async () => {
  start('mousepad', [], { env: makeHome({}, x11.env).env });
  await expect.poll(x11.focusedWindow).toMatch(/Mousepad/);
  await x11.tool('wmctrl', '-r', ':ACTIVE:', '-b', 'add,fullscreen');
  const screen = await openScreen();
  const names = async () => (await screen.read('controls')).controls.map(({ name }) => name);
  const press = (keys) => screen.hands.chord(keysymsOf(parseChord(keys)));

  await press('shift+F10');
  await expect.poll(names).toContain('Select All');
  await press('Escape');
  await expect.poll(names).not.toContain('Select All');
});

test('through the portal, dictation stops at the key after a lock', async () => {
  const bus = await startBus();
  const portal = await mockPortal(bus);
  const home = makeHome({}, { ...bus.env, WAYLAND_DISPLAY: 'none' });
  home.env.PATH = home.path('empty');
  const keys = () => portal.of('NotifyKeyboardKeysym').filter(([, , , down]) => down).length;
  const desktop = desktopOf(home);
  desktop.lock.state = async () => (keys() < 3 ? 'unlocked' : 'locked');

  await expect(desktop.keyboard.type('secret')).rejects.toThrow('The screen is locked.');
  expect(keys()).toBe(3);
});
