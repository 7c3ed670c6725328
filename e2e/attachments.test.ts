import { expect, test } from 'vitest';
import { startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome } from '../test/support/home.ts';
import { picturesIn, pngOf } from '../test/support/pictures.ts';
import { start } from '../test/support/processes.ts';
import { launch, RITUAL_OVER } from './support/app.ts';

const desktop = useDesktop();

test('a pasted picture and a dropped file go with the next request, and quit ends the app', async () => {
  const claude = await startClaude('A grey picture and a note.');
  const home = makeHome(
    {
      ...RITUAL_OVER,
      'note.txt': 'Buy oats',
      'bad.pdf': '%PDF-broken',
      'photo.png': pngOf(40, 20),
    },
    claude.env,
  );
  const app = await launch(desktop, home);
  await home.jarvis();
  await expect.poll(desktop.focusedWindow).toBe('Jarvis');
  await app.hudShows('Quit');
  const hud = await app.page('hud');

  start('xclip', ['-quiet', '-selection', 'clipboard', '-t', 'image/png', home.path('photo.png')], {
    env: desktop.env,
  });
  await expect
    .poll(() => desktop.tool('xclip', '-o', '-selection', 'clipboard', '-t', 'TARGETS'))
    .toContain('image/png');
  await desktop.press('ctrl+v');
  await app.hudShows('image.png');
  const devTools = await hud.context().newCDPSession(hud);
  const data = {
    items: [],
    files: [home.path('note.txt'), home.path('bad.pdf')],
    dragOperationsMask: 1,
  };
  for (const type of ['dragEnter', 'dragOver', 'drop'])
    await devTools.send('Input.dispatchDragEvent', { type, x: 100, y: 25, data });
  await app.hudShows('damaged');
  await expect
    .poll(() => hud.locator('.attachments bdi').allInnerTexts())
    .toEqual(['image.png', 'note.txt']);

  await desktop.tool('xdotool', 'type', 'what are these\n');
  await app.hudShows('A grey picture and a note.');
  expect(picturesIn(claude.requests[0])).toHaveLength(1);
  expect(claude.lastText()).toContain(`The user attached ${home.path('note.txt')}.\nBuy oats`);
  expect(await hud.locator('.attachments').count()).toBe(0);
  expect(await hud.locator('.turn .chips bdi').allInnerTexts()).toEqual(['image.png', 'note.txt']);

  const closed = app.electron.waitForEvent('close');
  expect((await home.jarvis('quit')).code).toBe(0);
  expect((await home.jarvis('status')).stdout).toBe('off\n');
  await closed;
});
