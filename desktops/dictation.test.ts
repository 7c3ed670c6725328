import { expect, onTestFinished, test } from 'vitest';
import { openBrowserField } from '../e2e/support/browser.ts';
import {
  dictateLetter,
  DICTATION_KEY,
  DICTATION_SETTINGS,
  rewriteAndUndo,
  untilListening,
  USERS_CLIPBOARD,
} from '../e2e/support/dictation.ts';
import { openDesktop } from '../src/platform/desktop.ts';
import { bindingLines } from '../src/platform/input/binding-lines.ts';
import { CONFIG, JARVIS } from '../test/support/home.ts';
import { utter } from '../test/support/speech.ts';
import { startGnome } from './support/gnome.ts';
import { addJarvis, DESKTOPS } from './support/jarvis.ts';
import { startSway } from './support/sway.ts';

async function setUp(desktop, { settings = DICTATION_SETTINGS, hasPortal = true } = {}) {
  const jarvis = await addJarvis(desktop, { [CONFIG]: settings });
  await jarvis.start();
  await desktop.answerAboutKeys?.();
  if (hasPortal) await expect.poll(jarvis.hotkey).toBeDefined();
  const own = openDesktop(desktop.home.env, desktop.home.places);
  onTestFinished(() => own[Symbol.dispose]());
  await own.clipboard.write(USERS_CLIPBOARD);
  const keepsClipboard = () =>
    expect.poll(() => own.clipboard.read('clipboard')).toBe(USERS_CLIPBOARD);
  return { ...jarvis, keepsClipboard };
}

test('on GNOME, a letter is dictated into an editor and a browser, then rewritten in place and restored', async () => {
  const gnome = await startGnome();
  const { claude, keepsClipboard } = await setUp(gnome);
  const editor = await gnome.openEditor(gnome.home.env);
  await dictateLetter(gnome, editor.read);
  await rewriteAndUndo(gnome, claude, editor.read);
  await editor.close('SIGKILL');

  const browser = await openBrowserField(gnome.home.env);
  await dictateLetter(gnome, browser.read, gnome.consent);
  await rewriteAndUndo(gnome, claude, browser.read);
  expect(browser.enters()).toBe(0);
  await keepsClipboard();
});

test('on sway, a letter is dictated into an editor and a browser', async () => {
  const keys = { hotkey: 'Ctrl+Alt+Space', dictation_hotkey: 'Ctrl+Alt+Shift+Space' };
  const { text: config } = bindingLines(keys, { command: JARVIS, config: '/' }).find(
    ({ desktop }) => desktop === 'sway',
  );
  const sway = await startSway({ config });
  const { keepsClipboard } = await setUp(sway, { hasPortal: false });
  const editor = await sway.openEditor(sway.home.env);
  await dictateLetter(sway, editor.read);
  await editor.close('SIGKILL');

  const browser = await openBrowserField(sway.home.env);
  await dictateLetter(sway, browser.read);
  expect(browser.enters()).toBe(0);
  await keepsClipboard();
});

const LAYOUTS = DESKTOPS.flatMap(([name, start]) =>
  ['us', 'de'].map((layout) => [name, layout, start]),
);

test.each(LAYOUTS)(
  'on %s with the %s layout, dictated keys and pasted text reach a terminal',
  async (_, layout, startDesktop) => {
    const desktop = await startDesktop({ layout });
    const { home } = desktop;
    const { keepsClipboard } = await setUp(desktop, {
      settings: `${DICTATION_SETTINGS}dictation: {replacements: {coffee: café}}`,
    });
    desktop.serve('foot', 'sh', '-c', 'stty -icanon; cat > "$0"', home.path('typed'));
    await expect.poll(() => home.has('typed')).toBe(true);

    await desktop.press(DICTATION_KEY);
    await untilListening(desktop);
    await desktop.speak(await utter('Yesterday was a lazy day.'));
    await desktop.consent();
    await expect.poll(() => home.read('typed')).toMatch(/^Yesterday was a lazy day\.?$/);
    await desktop.press(DICTATION_KEY);
    await desktop.bus.reaches('idle');

    await desktop.keyDown(DICTATION_KEY);
    await untilListening(desktop);
    await desktop.speak(await utter('We sat in the coffee house.'));
    await desktop.keyUp(DICTATION_KEY);
    await expect
      .poll(() => home.read('typed'))
      .toMatch(/^Yesterday was a lazy day\. We sat in the café house\.?$/);
    await desktop.bus.reaches('idle');
    await keepsClipboard();
  },
);
