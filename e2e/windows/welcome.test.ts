import { expect, test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome, WORKSPACE } from '../../test/support/home.ts';
import { serveChat } from '../../test/support/loopback.ts';
import { HOTKEY, launch } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { driverOf } from '../support/main-window.ts';
import { LARGE_MODEL, withSlowHub } from '../support/slow-hub.ts';

const desktop = useDesktop();

test('a new user gets through the welcome and the first talk while the model is still downloading', async () => {
  const box = await serveChat([]);
  const home = makeHome(await withSlowHub());
  const app = await launch(desktop, home, { ready: null });
  const page = await app.page('main');
  const { press, shows, field } = driverOf(page);
  const look = (name) => inspectLooks(app, page, `welcome-${name}`);
  const choose = (name) => page.getByRole('radio', { name }).check();
  const answer = async (text, reply) => {
    await field('Your answer').fill(text);
    await page.keyboard.press('Enter');
    await shows(reply);
  };

  await choose('My own server');
  await field('Address').fill('http://127.0.0.1:0');
  await press('Next');
  await page.getByRole('button', { name: 'Use it anyway' }).waitFor();
  await look('1-server');
  await field('Address').fill(box.url);
  await choose('Claude');
  await press('Next');
  await shows('Enter your Claude key.');
  await choose('My own server');
  expect(await field('Address').inputValue()).toBe(box.url);
  await field('Key').fill('the-key-of-the-box');
  await press('Next');
  await shows('Check your microphone');
  expect(box.requests[0].headers.authorization).toBe('Bearer the-key-of-the-box');
  await press('Back');
  expect(await field('Address').inputValue()).toContain(box.url);

  await choose('This computer');
  await field('Model').selectOption(LARGE_MODEL);
  await look('1-model');
  await press('Next');
  await shows(/Ctrl\+Alt\+Space[^]*Qwen3 4B[^]*60 MB of 2.5 GB/);
  await desktop.press(HOTKEY);
  await shows('That works.');
  await page.getByText("If the keys don't work").click();
  await shows('bindsym');
  await page.getByText("If the keys don't work").click();
  await look('2-checks');
  await press('Next');

  await shows("Hello, I'm Jarvis. What should I call you?");
  await answer('call me sam please', /Nice to meet you, Sam[^]*Your name\s+Sam/);
  await answer('Why is the sky blue?', /still downloading, and is 2% done[^]*another name/);
  await look('3-talk');
  await answer('Friday', /Try three things[^]*I'm called\s+Friday/);
  await expect.poll(() => page.title()).toBe('Friday');
  await answer('what time is it', /What time is it\?”\s+Done/);
  expect(await page.getByText('Done', { exact: true }).count()).toBe(1);
  await look('3-try');
  await press('Try it: What is 15 percent of 80?');
  await shows(/80\?”\s+Done/);
  await press('Try it: Set a timer for ten seconds');
  await shows('All three worked');
  await answer('cancel the timer', /cancelled/i);
  await press('Next');

  await field('Start at login').click();
  await expect.poll(() => home.list('.config/autostart')).toHaveLength(1);
  await field('Listen for “Friday”').click();
  await expect.poll(() => home.read(CONFIG)).toContain('wake_word: true');
  await look('4-finish');
  await press('Finish').catch(() => undefined);
  await app.closes('main');
  expect(home.read(`${WORKSPACE}/BOOTSTRAP.md`)).toBe('# completed');
});
