import { expect, test } from 'vitest';
import { hold, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { HOTKEY, launch, RITUAL_OVER } from './support/app.ts';

const desktop = useDesktop('i3');

test('on a tiling window manager, the HUD of a spoken turn floats, leaves the focus alone, and goes away by itself', async () => {
  const rest = hold();
  const claude = await startClaude({ text: ['Hello. ', rest] });
  const app = await launch(desktop, makeHome(RITUAL_OVER, claude.env));
  await app.electron.evaluate(({ BrowserWindow }) => void new BrowserWindow({ title: 'Editor' }));
  const editor = () =>
    desktop.tool('xdotool', 'getwindowfocus', 'getwindowname', 'getwindowgeometry');
  await expect.poll(editor).toMatch(/^Editor.*Geometry: 12\d\dx/s);
  const before = await editor();
  await app.closes('hud');

  await app.talk('Hello there.');
  await app.hudShows('Hello.');

  const shown = await desktop.tool(
    'xdotool',
    'search',
    '--onlyvisible',
    '--name',
    '^Jarvis$',
    'getwindowgeometry',
  );
  expect(shown).toMatch(/Position: 380,64 .*Geometry: 520x/s);
  expect(await editor()).toBe(before);
  await desktop.press(HOTKEY);
  await app.closes('hud');
});
