import { chmodSync } from 'node:fs';
import { expect, test } from 'vitest';
import { checkTaskOnSway } from '../e2e/support/sway-task.ts';
import { backEndFor } from '../src/computer-use/back-ends.ts';
import { keysymsOf, parseChord } from '../src/computer-use/keys.ts';
import { openDesktop } from '../src/platform/desktop.ts';
import { bindingLines } from '../src/platform/input/binding-lines.ts';
import { centreOf } from '../src/protocol/geometry.ts';
import { makeHome } from '../test/support/home.ts';
import {
  checkHands,
  checkUnknownLocker,
  startSwaylock,
  startWatched,
} from '../test/support/sway.ts';
import { startSway } from './support/sway.ts';

async function withTwoMonitors() {
  const sway = await startSway();
  await sway.swaymsg('create_output');
  return sway;
}

test('a locker of any name is seen, and gets none of the keys', async () => {
  await checkUnknownLocker(await startSway());
});

test('the screen stays locked when its locker crashes, and a monitor that is off is no lock', async () => {
  const sway = await startSway();
  using desktop = openDesktop(sway.home.env, sway.home.places);
  await startWatched(sway.home.env, 'foot', 'cat').hasKeyboard();
  await sway.swaymsg('output * power off');
  await expect.poll(() => desktop.lock.state()).toBe('unknown');
  await sway.swaymsg('output * power on');
  await expect.poll(() => desktop.lock.state()).toBe('unlocked');

  const locker = startSwaylock(sway.env, 'night-guard');
  await locker.hasKeyboard();
  await Promise.all([locker.stop('SIGKILL'), locker.done]);
  expect(await desktop.lock.state()).toBe('locked');
});

test('the mouse and keyboard reach a window on a second, scaled monitor', async () => {
  await checkHands(await withTwoMonitors());
});

test('an X11 application gets the right letters and chords, and its controls are placed', async () => {
  const sway = await startSway({ layout: 'de' });
  using desktop = openDesktop(sway.home.env, sway.home.places);
  sway.serve('env', 'GDK_BACKEND=x11', 'mousepad');
  const field = await sway.control(
    /mousepad/,
    ({ role, states }) => role === 'field' && states.includes('focused'),
  );
  using screen = await backEndFor(desktop, sway.home.places).open('act');
  const { hands } = screen;
  const text = 'Yesterday, Zoë @ 日本!';
  await hands.write('old', undefined, async () => undefined);
  await expect.poll(() => sway.textOf(field)).toBe('old');
  await hands.chord(keysymsOf(parseChord('ctrl+a')));
  await hands.write(text, undefined, async () => undefined);
  await expect.poll(() => sway.textOf(field)).toBe(text);

  const control = async (name) =>
    (await screen.read('controls')).controls.find((one) => one.name === name);
  await sway.click(centreOf((await control('Search')).box));
  await expect.poll(() => control('Find Next')).toBeDefined();
});

test('Jarvis looks, does the editor task on a scaled monitor, and stops at a lock', async () => {
  await checkTaskOnSway(await withTwoMonitors(), async (pilot, terminal) => {
    await pilot.step('key', { keys: 'ctrl+shift+s' });
    await pilot.until(/button "Save"/);
    await pilot.click(/button "Cancel"/);
    await pilot.until(/menu "File"/);

    await pilot.step('focus', { window: 'foot' });
    const { failed, text } = await pilot.asking('type', { text: 'ls' });
    expect(failed, text).toBe(false);
    await expect.poll(terminal.keys).toEqual([38, 31]);
    await pilot.step('observe', { screenshot: true });
    await pilot.asking('drag', { from: { x: 100, y: 100 }, to: { x: 300, y: 200 } });
    const buttons = () => terminal.events('wl_pointer.button').map((values) => values.at(-1));
    await expect.poll(buttons).toEqual([1, 0]);
    await pilot.step('focus', { window: 'mousepad' });
  });
});

test('the lines to paste report each press and release, whichever key is let go first', async () => {
  const own = makeHome({ 'my bin/jarvis': '#!/bin/sh\necho "$@" >> "$0.calls"\n' });
  const command = own.path('my bin/jarvis');
  chmodSync(command, 0o755);
  const keys = { hotkey: 'Ctrl+Alt+Space', dictation_hotkey: 'Ctrl+Alt+Shift+Space' };
  const lines = bindingLines(keys, { ...own.places, command });
  const sway = await startSway({ config: lines.find(({ desktop }) => desktop === 'sway').text });
  let expected = '';
  const gives = async (keysMoving, call) => {
    await keysMoving;
    expected += `${call}\n`;
    await expect.poll(() => own.read('my bin/jarvis.calls')).toBe(expected);
  };
  await gives(sway.keyDown('ctrl+alt+space'), 'listen --press');
  await gives(sway.keyUp('ctrl+alt+space'), 'listen --release');
  await gives(sway.keyDown('ctrl+alt+shift+space'), 'dictate --press');
  await gives(sway.keyUp('space+alt+ctrl+shift'), 'dictate --release');
  await gives(sway.press('ctrl+shift+escape'), 'stop');
});
