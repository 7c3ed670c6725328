import { expect, test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { closeMain, openMain } from '../support/main-window.ts';

const desktop = useDesktop();

test('a hotkey is recorded by pressing it, and one that would do harm is refused', async () => {
  // Openbox has Super+D, to show the desktop.
  const config = '# Mine\ndictation_hotkey: F9\nmodels:\n  embedded: { model: smollm2-135m }\n';
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: config });
  const app = await launch(desktop, home);
  const { page, press, shows } = await openMain(app, home, 'hotkeys');
  const isGrabbed = (keys) =>
    app.electron.evaluate(({ globalShortcut }, own) => globalShortcut.isRegistered(own), keys);
  const grabs = (keys) => expect.poll(() => isGrabbed(keys)).toBe(true);
  const startRecording = async () => {
    await press('Change Talk hotkey');
    await shows('Press the new keys');
  };
  await expect.poll(desktop.focusedWindow).toBe('Jarvis');

  await startRecording();
  await desktop.press('Escape');
  await shows('Tap it and speak');
  await grabs('Ctrl+Alt+Space');
  for (const [keys, reason] of [
    ['shift+j', 'Shift+J is needed for typing'],
    ['ctrl+c', 'Ctrl+C is a shortcut in most programs'],
    ['F9', 'F9 is already the hotkey for dictation'],
  ]) {
    await startRecording();
    await desktop.press(keys);
    await shows(reason);
  }
  // The window manager would take the real keys, so these go straight to the page.
  await startRecording();
  await page.keyboard.press('Meta+d');
  await shows('Another program has Super+D');
  await grabs('Ctrl+Alt+Space');
  expect([await desktop.bus.state(), home.read(CONFIG)]).toEqual(['idle', config]);
  await inspectLooks(app, page, 'hotkeys-refused');

  await desktop.tool('setxkbmap', 'de');
  await startRecording();
  await desktop.press('ctrl+alt+z');
  await shows('The hotkey is now Ctrl+Alt+Z');
  await grabs('Ctrl+Alt+Z');
  expect([await isGrabbed('Ctrl+Alt+Space'), home.read(CONFIG)]).toEqual([
    false,
    `${config}hotkey: Ctrl+Alt+Z\n`,
  ]);

  home.write(CONFIG, `${config}hotkey: Win+J\n`);
  await shows('write Super+J');
  expect([await isGrabbed('J'), await isGrabbed('Ctrl+Alt+Z')]).toEqual([false, true]);
  await press('Reset Talk to Ctrl+Alt+Space');
  await grabs('Ctrl+Alt+Space');

  await startRecording();
  await inspectLooks(app, page, 'hotkeys-recording');
  await closeMain(app);
  await grabs('Ctrl+Alt+Space');
});
