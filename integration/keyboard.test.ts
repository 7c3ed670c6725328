import { symlinkSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { Ducker } from '../src/voice/output/ducker.ts';
import { openDesktop } from '../src/platform/desktop.ts';
import { DatabaseFile } from '../src/store/database.ts';
import { Facts } from '../src/store/facts.ts';
import { startBus } from '../test/support/bus.ts';
import { startSway, useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { mockPortal } from '../test/support/portal.ts';
import { start } from '../test/support/processes.ts';

const x11 = useDesktop();
const TEXT = 'Zoé a 2 quiz @ midi';
const RECORD = ['sh', '-c', 'stty -icanon; cat > "$0"'];

function desktopOf(home) {
  const desktop = openDesktop(home.env, home.places);
  onTestFinished(() => desktop[Symbol.dispose]());
  return desktop;
}

async function openTerminal(layout, title = layout) {
  const home = makeHome({}, x11.env);
  await x11.tool('setxkbmap', layout);
  start('xterm', ['-u8', '-T', title, '-e', ...RECORD, home.path('typed')], { env: home.env });
  await expect.poll(async () => home.has('typed') && (await x11.focusedWindow())).toBe(title);
  return home;
}

test.each(['us', 'fr', 'de'])('on X11, text is typed right under the %s layout', async (layout) => {
  const home = await openTerminal(layout);
  // With capitals that no layout has, and more such letters than there are unused keys.
  const text = `${TEXT} Å Съешь же ещё этих мягких французских булок да выпей чаю`;

  await desktopOf(home).keyboard.type(`${text}\n`);

  await expect.poll(() => home.read('typed')).toBe(`${text} `);
});

test('on X11, typing waits until the modifiers are let go', async () => {
  const home = await openTerminal('us', 'held');
  await x11.tool('xdotool', 'keydown', 'Shift_R');
  const typing = desktopOf(home).keyboard.type('quiet');
  await x11.tool('xdotool', 'sleep', '0.3', 'keyup', 'Shift_R');

  await typing;
  await expect.poll(() => home.read('typed')).toBe('quiet');
});

test('on sway, text is typed through the virtual keyboard until the screen locks', async () => {
  const sway = await startSway();
  const home = makeHome({}, sway.env);
  const desktop = desktopOf(home);
  // A headless seat has no keyboard, and a window gets no keys until it has one.
  sway.launch('wtype', '-s', '600000', 'x');
  sway.launch('foot', ...RECORD, home.path('typed'));
  await expect.poll(async () => home.has('typed') && (await desktop.windows.list()).length).toBe(1);

  await desktop.keyboard.type(`${TEXT} 日本`);

  await expect.poll(() => home.read('typed')).toBe(`${TEXT} 日本`);

  desktop.lock.state = async () => (home.read('typed').includes('_') ? 'locked' : 'unlocked');
  await expect(desktop.keyboard.type('_'.repeat(5000))).rejects.toThrow('The screen is locked.');
});

test('through the portal, plain text is typed and the rest pasted; with no portal nothing can type', async () => {
  const [sway, bus] = await Promise.all([startSway(), startBus()]);
  const home = makeHome({ 'bin/.keep': '' }, { ...sway.env, ...bus.env });
  for (const name of ['wl-copy', 'wl-paste', 'cat'])
    symlinkSync(`/usr/bin/${name}`, home.path(`bin/${name}`));
  home.env.PATH = home.path('bin');
  const { keyboard, clipboard } = desktopOf(home);
  await expect(keyboard.type('One.')).rejects.toThrow("I can't type on this desktop.");
  await clipboard.write("the user's own");

  const portal = await mockPortal(bus);
  await keyboard.type('Hi');
  let pasted;
  await keyboard.type('é', {
    untilPasted: async () => (pasted = await clipboard.read('clipboard')),
  });
  expect(
    portal
      .of('NotifyKeyboardKeysym')
      .map(([, , keysym, down]) => `${keysym.toString(16)}${down ? '↓' : '↑'}`)
      .join(' '),
  ).toBe('ffe1↑ 48↓ 48↑ 69↓ 69↑ ffe1↑ ffe1↓ ff63↓ ff63↑ ffe1↑');
  expect([pasted, await clipboard.read('clipboard')]).toEqual(['é', "the user's own"]);
  await desktopOf(home).keyboard.type('a');
  expect(portal.of('SelectDevices').map(([, options]) => options.restore_token?.value)).toEqual([
    undefined,
    expect.stringMatching(/^token/),
  ]);
});

test("the portal's shortcuts report both the press and the release", async () => {
  const bus = await startBus();
  const portal = await mockPortal(bus);
  const seen = [];
  const listen = {
    description: 'Talk',
    keys: 'Ctrl+Alt+Space',
    onDown: () => seen.push('down'),
    onUp: () => seen.push('up'),
  };
  await desktopOf(makeHome({}, bus.env)).bindShortcuts({
    shortcuts: { listen },
    onBound: () => undefined,
    signal: new AbortController().signal,
  });
  for (const signal of ['Activated', 'Deactivated']) portal.key(signal, 'listen');
  await expect.poll(() => seen).toEqual(['down', 'up']);
  expect(portal.of('BindShortcuts')[0][1][0][1].preferred_trigger.value).toBe('CTRL+ALT+space');
});

test('other sound is ducked, and comes back even after a crash', async () => {
  const home = makeHome({}, x11.env);
  const { sound } = desktopOf(home);
  const facts = new Facts(new DatabaseFile(':memory:').db);
  start('pacat', ['--volume=40000', '--channels=1', '/dev/zero'], { env: home.env });
  const volume = async () => (await sound.playing())[0]?.volume;
  await expect.poll(volume).toEqual([40_000]);

  new Ducker(sound, facts).set(true);
  await expect.poll(volume).toEqual([18_000]);
  await new Ducker(sound, facts).restore();
  expect(await volume()).toEqual([40_000]);
});
