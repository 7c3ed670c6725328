import { join } from 'node:path';
import { _electron } from 'playwright';
import { expect, onTestFinished, vi } from 'vitest';
import { CONFIG, ROOT, WORKSPACE } from '../../test/support/home.ts';
import { childrenOf, parentOf } from '../../test/support/processes.ts';
import { utter } from '../../test/support/speech.ts';

export const HOTKEY = 'ctrl+alt+space';
/** Not that it is silent: the virtual one gives zeros, which Jarvis rightly tells after a while. */
export const MICROPHONE_FAULT = /microphone(?! "Headset" is silent)/;
export const RITUAL_OVER = {
  [`${WORKSPACE}/BOOTSTRAP.md`]: '# completed',
  [CONFIG]: 'follow_up: false',
};

/** Also a shell that took the place of one that was killed. */
export async function quitWhateverRuns({ bus }) {
  const daemon = await bus.owner();
  const shell = daemon && (await parentOf(daemon).catch(() => undefined));
  // A daemon that is on its way out has lost its parent.
  if (shell && (await childrenOf(shell, '--type=')).length > 0) process.kill(shell);
  // Unlike `expect.poll`, this also works after the last test of a file.
  await vi.waitUntil(async () => (await bus.state()) === 'off', { timeout: 60_000 });
}

/** Starts the tray app in real Electron, and waits until it answers on the bus. */
export async function launch(
  desktop,
  home,
  {
    executablePath = join(ROOT, '.runtime/electron/electron'),
    args = [ROOT],
    ready = /to talk|hotkey/,
    cleanUp = onTestFinished,
  } = {},
) {
  Object.assign(home.env, desktop.env);
  const electron = await _electron.launch({
    executablePath,
    args,
    env: home.env,
    colorScheme: null,
  });
  const { pid } = electron.process();
  const quit = async () => {
    await electron.close().catch(() => undefined);
    await quitWhateverRuns(desktop);
  };
  cleanUp(quit);

  /** The HUD's page stays loaded while it is closed, so it counts only while it has a window on the screen. */
  const isHudOnScreen = () =>
    electron
      .evaluate(({ BrowserWindow, webContents }) =>
        webContents
          .getAllWebContents()
          .filter((contents) => contents.getURL().endsWith('/hud.html'))
          .some((contents) => BrowserWindow.fromWebContents(contents)?.isVisible()),
      )
      .catch(() => false);
  const find = async (name) => {
    if (name === 'hud' && !(await isHudOnScreen())) return undefined;
    return electron
      .windows()
      .find((page) => !page.isClosed() && page.url().endsWith(`/${name}.html`));
  };
  const page = async (name) => {
    let found;
    const address = async () => (found = await find(name))?.url();
    await expect.poll(address, { message: `the ${name} page` }).toBeDefined();
    return found;
  };
  const hudText = async () => {
    const hud = await find('hud');
    return (await hud?.innerText('body', { timeout: 20_000 }).catch(() => '')) ?? '';
  };
  const hudShows = (text) => expect.poll(hudText).toMatch(text);
  await desktop.bus.reaches('idle');
  if (ready) await hudShows(ready);

  return {
    electron,
    pid,
    quit,
    closes: (name) => expect.poll(async () => (await find(name))?.url()).toBeUndefined(),
    page,
    hudText,
    hudShows,
    /** Presses the hotkey, waits for the cue, and speaks. */
    async talk(text) {
      const speech = await utter(text);
      await desktop.press(HOTKEY);
      await hudShows('Listening');
      await desktop.speak(speech);
    },
    /** The dialog, once Allow has woken up. */
    async dialog() {
      const dialog = await page('dialog');
      await dialog.locator('button:enabled', { hasText: 'Allow' }).waitFor();
      return dialog;
    },
  };
}

/** Clicks with the real pointer. */
export async function click(desktop, page, name) {
  const [x, y] = await page.getByRole('button', { name }).evaluate((button) => {
    const box = button.getBoundingClientRect();
    return [
      globalThis.screenX + box.x + box.width / 2,
      globalThis.screenY + box.y + box.height / 2,
    ];
  });
  await desktop.tool(
    'xdotool',
    'mousemove',
    String(Math.round(x)),
    String(Math.round(y)),
    'click',
    '1',
  );
  await desktop.tool('xdotool', 'mousemove', '0', '0');
}

export async function transcribe(home, file) {
  const { code, stdout, stderr } = await home.jarvis('transcribe', file);
  expect(code, stderr).toBe(0);
  return stdout.trim();
}
