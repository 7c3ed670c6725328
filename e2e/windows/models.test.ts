import { expect, test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { sendJson, serve } from '../../test/support/loopback.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();
const KEY = 'attic-0123456789';

test('a server is tested, added, used and removed, and a download is watched and cancelled', async () => {
  const server = await serve(({ headers }, response) =>
    headers.authorization === `Bearer ${KEY}`
      ? sendJson(response, { data: [{ id: 'small' }, { id: 'large' }] })
      : sendJson(response, { error: 'Unauthorized' }, 401),
  );
  // This download starts, and never ends.
  const hub = await serve((_, response) => void response.writeHead(200).write(Buffer.alloc(1e6)));
  const config = `# Mine\nmodel_source: ${hub.url}\nmodels:\n  embedded: { model: smollm2-135m }\n`;
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: config });
  const app = await launch(desktop, home);
  const { page, press, field, shows } = await openMain(app, home, 'models');
  const address = `large, at ${new URL(server.url).host}`;

  await press('Add a server');
  await field('Kind of server').selectOption('vLLM');
  await field('Address').fill('in the attic');
  await press('Add');
  await shows("Enter the server's address");
  await field('Address').fill(server.url);
  await press('Test connection');
  await shows('needs a key. Enter it.');
  await field('Key').fill(KEY);
  await page.keyboard.press('Escape');
  await press('Add a server');
  expect([await field('Address').inputValue(), await field('Key').inputValue()]).toEqual([
    server.url,
    KEY,
  ]);
  await press('Test connection');
  await shows('Connected. It offers 2 models.');
  await field('Model').selectOption('large');
  await inspectLooks(app, page, 'models-add-server');
  await press('Add');
  await page.getByRole('button', { name: `In use: vLLM (${address})` }).waitFor();
  await field('Fallback').selectOption('This computer (SmolLM2 135M)');
  await expect
    .poll(() => home.read(CONFIG))
    .toMatch(/^# Mine\n[^]*model: vllm\nfallback:\n {2}- embedded/);
  expect(home.read(CONFIG)).not.toContain(KEY);
  expect(await page.innerText('main')).not.toMatch(/API_KEY|embedded|en_US/);
  await page.getByRole('heading', { name: 'Your models' }).scrollIntoViewIfNeeded();
  await inspectLooks(app, page, 'models');

  await press('Use This computer (SmolLM2 135M)');
  await page.getByRole('button', { name: 'In use: This computer' }).waitFor();
  await press(`Edit vLLM (${address})`);
  await press('Remove');
  await shows('Its key is deleted too');
  await press('Remove');
  await expect.poll(() => page.innerText('main')).not.toMatch(/large, at|Key for/);
  await expect.poll(() => page.evaluate('document.activeElement.textContent')).toBe('In use');

  await press('Add a local model');
  await field('Model').selectOption('Qwen3 4B (2.5 GB)');
  await press('Add');
  await page.locator('dialog').waitFor({ state: 'detached' });
  await shows(/[01] MB of 2\.5 GB/);
  await inspectLooks(app, page, 'models-download');
  await press('Cancel Qwen3 4B');
  await page.getByRole('button', { name: 'Download Qwen3 4B' }).waitFor();
  expect(home.has(`${home.places.models}/qwen3-4b.partial`)).toBe(false);
});
