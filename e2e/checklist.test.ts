import { expect, test } from 'vitest';
import { call, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { makeHome, WORKSPACE } from '../test/support/home.ts';
import { launch, RITUAL_OVER } from './support/app.ts';

const SHOPPING = `${WORKSPACE}/lists/shopping.md`;
const desktop = useDesktop();

test('items are ticked in the HUD by mouse and keyboard, on the one card', async () => {
  const claude = await startClaude({ calls: [call('read_list', {})] }, 'Here it is.');
  const files = { ...RITUAL_OVER, [SHOPPING]: '- [ ] milk\n- [ ] mac and cheese\n- [x] eggs\n' };
  const home = makeHome(files, claude.env);
  const app = await launch(desktop, home);
  await home.jarvis();
  await desktop.bus.call('Ask', 'Go on then.');
  await app.hudShows('Here it is.');
  const hud = await app.page('hud');
  const box = (name, checked) => hud.getByRole('checkbox', { name, checked });

  await box('milk', false).click();
  await box('milk', true).waitFor();
  await hud.keyboard.press('Tab');
  await hud.keyboard.press('Space');
  await box('mac and cheese', true).waitFor();
  await hud.keyboard.press('Tab');
  await hud.keyboard.press('Space');
  await box('eggs', false).waitFor();

  expect(home.read(SHOPPING)).toBe('- [x] milk\n- [x] mac and cheese\n- [ ] eggs\n');
  expect(await hud.locator('.turn').count()).toBe(1);
});

test('after several turns with cards, the newest is in view from its request to its card', async () => {
  const items = Array.from({ length: 6 }, (_, at) => `- [ ] item ${at}\n`).join('');
  const claude = await startClaude();
  const home = makeHome({ ...RITUAL_OVER, [SHOPPING]: items }, claude.env);
  const app = await launch(desktop, home);
  await home.jarvis();
  for (const reply of ['First look.', 'Second look.', 'Third look.']) {
    claude.add({ calls: [call('read_list', {})] }, reply);
    await desktop.bus.call('Ask', 'Go on then.');
    await app.hudShows(reply);
  }
  const hud = await app.page('hud');
  const hiddenPixels = async () => {
    const view = await hud.locator('main').boundingBox();
    const turn = await hud.locator('.turn').last().boundingBox();
    return Math.max(view.y - turn.y, turn.y + turn.height - view.y - view.height);
  };
  await expect.poll(hiddenPixels).toBeLessThan(1);
});
