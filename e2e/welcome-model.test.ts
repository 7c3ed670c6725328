import { expect, test } from 'vitest';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome } from '../test/support/home.ts';
import { serveChat } from '../test/support/loopback.ts';
import { keyOf, serveService } from '../test/support/model-services.ts';
import { startProxy } from '../test/support/proxy.ts';
import { launch } from './support/app.ts';
import { inspectLooks } from './support/looks.ts';
import { driverOf } from './support/main-window.ts';

const desktop = useDesktop();

test('the welcome sets up a service from its key, and a server from its address', async () => {
  const [mistral, box] = [await serveService('mistral'), await serveChat([])];
  const proxy = await startProxy({ [mistral.host]: mistral.url });
  const home = makeHome({}, proxy.env);
  const app = await launch(desktop, home, { ready: null });
  const page = await app.page('main');
  const { press, shows } = driverOf(page);

  await page.getByRole('radio', { name: 'Another service' }).check();
  await page.getByPlaceholder('platform.openai.com').fill(keyOf('openai'));
  await page.getByRole('combobox').selectOption('Mistral');
  expect(await page.getByPlaceholder('console.mistral.ai').inputValue()).toBe('');
  await page.getByPlaceholder('console.mistral.ai').fill(keyOf('mistral'));
  await inspectLooks(app, page, 'welcome-1-service');
  await press('Next');
  await shows('Everything is ready.');
  expect(home.read(CONFIG)).toContain('model: mistral');
  expect(mistral.requests[0].headers.authorization).toBe(`Bearer ${keyOf('mistral')}`);

  await press('Back');
  await page.getByPlaceholder('Already set').waitFor();
  await page.getByRole('radio', { name: 'My own server' }).check();
  await page.getByRole('combobox').selectOption('vLLM');
  await page.getByPlaceholder('Its usual one').fill(box.url);
  await page.getByLabel('API key, if it has one').fill('the-key-of-the-box');
  await press('Next');
  await shows('Everything is ready.');
  expect(box.requests[0].headers.authorization).toBe('Bearer the-key-of-the-box');

  await press('Back');
  expect(await page.getByPlaceholder('Its usual one').inputValue()).toBe(box.url);
  expect(await page.getByRole('combobox').inputValue()).toBe('vllm');
});
