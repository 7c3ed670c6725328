import { join } from 'node:path';
import { expect, test } from 'vitest';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome, ROOT, WORKSPACE } from '../../test/support/home.ts';
import { startProxy } from '../../test/support/proxy.ts';
import { sendJson } from '../../test/support/loopback.ts';
import { recordBrowser, serveMcp, serveOAuth } from '../../test/support/remote-mcp.ts';
import { serveWeather } from '../../test/support/web.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const MCP = '.config/jarvis/mcp.json';
const desktop = useDesktop();

test('skills and MCP servers are set up and tested on screen', async () => {
  const [weather, wiki] = [await serveWeather(), await serveMcp(await serveOAuth())];
  const proxy = await startProxy({
    'api.open-meteo.com': weather,
    'geocoding-api.open-meteo.com': weather,
    'api.search.brave.com': (_, response) =>
      sendJson(response, { web: { results: [{ url: 'https://example.org/light' }] } }),
  });
  const home = makeHome(
    {
      ...RITUAL_OVER,
      'Code/notes.md': '',
      [`${WORKSPACE}/skills/recipes/SKILL.md`]:
        '---\nname: recipes\ndescription: Scales a recipe.\n---\n',
      [MCP]: '{\n  // Mine\n  "mcpServers": {}\n}\n',
    },
    proxy.env,
  );
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
  const opened = recordBrowser(home);
  const app = await launch(desktop, home);
  const { page, press, visit, field, shows } = await openMain(app, home, 'skills');
  const testOf = (title) =>
    page.getByRole('listitem').filter({ hasText: title }).getByRole('button').click();

  await field('Home town').fill('Xyzzy');
  await field('Home town').press('Enter');
  await shows('knows no such place');
  await field('Home town').fill('Oban');
  await testOf('Test weather');
  await shows("In Oban, Scotland it's 4 degrees");
  await field('Brave Search key').fill('brave-0123456789');
  await testOf('Test web search');
  await shows('Brave works.');
  expect(proxy.requests.at(-1).headers['x-subscription-token']).toBe('brave-0123456789');
  await field('Project folders').fill('~/Code');
  await field('Project folders').press('Enter');
  await expect.poll(() => home.read(CONFIG)).toMatch(/^(?![^]*brave-)[^]*place: Oban[^]*~\/Code/);
  await page.getByRole('button', { name: /^Files: \d+ tools/ }).click();
  await shows(/Delete file[^]*?Asks first[^]*Scales a recipe/);
  await field('Music folder').focus();
  await inspectLooks(app, page, 'skills');

  await visit('MCP servers');
  await press('Paste JSON');
  const notes = {
    command: process.execPath,
    args: [join(ROOT, 'test/support/flaky-mcp.js')],
    env: { API_KEY: '<YOUR_KEY>', REGION: 'north' },
  };
  await field('JSON').fill(
    `\`\`\`json\n${JSON.stringify({ mcpServers: { notes } }, null, 2)}\n\`\`\``,
  );
  await press('Continue');
  await shows(/runs this command on your computer:\s+\S+node \S+flaky-mcp\.js/);
  await press('Add');
  await shows('Enter this key.');
  await inspectLooks(app, page, 'server-form');
  await field('API_KEY').fill('plum-tree-77');
  await field('API_KEY').press('Enter');
  expect(await page.innerText('dialog')).not.toMatch(/Checking|Testing…/);
  await press('Add');
  await shows('Starts when needed');
  expect(home.read(MCP)).toMatch(/^(?![^]*plum)[^]*\/\/ Mine[^]*"API_KEY": "\$\{MCP_NOTES/);
  await press('Permissions of notes');
  await page.getByRole('combobox').first().selectOption('Allow: it only reads');
  await expect.poll(() => home.read(CONFIG)).toMatch(/notes:\s+levels:\s+\w+: read_only/);

  await press('Add a server');
  await field('Name').fill('wiki');
  await field('Kind').selectOption('An address on the web');
  await field('Address').fill(wiki.url);
  await press('Add');
  await shows('Sign in if');
  await press('Sign in to wiki');
  await expect.poll(opened).toHaveLength(1);
  await shows('Waiting for your browser');
  await fetch(opened()[0]);
  await shows('Signed in to wiki.');
  await inspectLooks(app, page, 'servers');
  await press('Sign out of wiki');
  await shows('Signed out of wiki.');
  await field('Use notes').click();
  await expect.poll(() => home.read(MCP)).toMatch('"disabled": true');
  await press('Remove wiki');
  await press('Remove');
  await expect.poll(() => page.evaluate('document.activeElement.textContent')).toBe('Paste JSON');
  expect(home.read(MCP)).not.toMatch('wiki');

  await field('Search settings').fill('home town');
  await expect.poll(() => field('Home town').inputValue()).toBe('Oban');
});
