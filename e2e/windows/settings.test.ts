import { expect, test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { closeMain, openMain } from '../support/main-window.ts';

const desktop = useDesktop();

test('a setting applies at once, a wrong value is told beside its field, and typed text outlasts the window', async () => {
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: '# Mine\nfollow_up: false # too chatty\n' });
  const app = await launch(desktop, home);
  let main = await openMain(app, home, 'settings');
  const limit = () => main.field('Daily token limit');

  await limit().fill('banana');
  await limit().press('Enter');
  await main.shows('Enter a number.');
  await inspectLooks(app, main.page, 'settings-wrong-value');
  await closeMain(app);
  main = await openMain(app, home, 'settings');
  expect(await limit().inputValue()).toBe('banana');
  await main.shows('This isn’t saved. Enter a number.');
  expect(home.read(CONFIG)).not.toMatch('daily_tokens');

  await limit().fill('20,000');
  await closeMain(app);
  await expect.poll(() => home.read(CONFIG)).toMatch('daily_tokens: 20000');
  expect(home.read(CONFIG)).toMatch('# Mine\nfollow_up: false # too chatty\n');

  main = await openMain(app, home, 'settings');
  expect(await limit().inputValue()).toBe('20000');
  await main.field('Search settings').fill('last dicta');
  await main.field('Keep my last 20 dictations').uncheck();
  await expect.poll(() => home.read(CONFIG)).toMatch('history: false');
  expect(await main.page.innerText('main')).not.toMatch(/Daily token limit|No settings found/);
  await inspectLooks(app, main.page, 'settings-search');
  await main.field('Search settings').fill('zebra');
  await main.shows('No settings found');
});
