import { chmodSync, mkdirSync } from 'node:fs';
import { expect, test } from 'vitest';
import { Conversations } from '../../src/store/conversations.ts';
import { DatabaseFile } from '../../src/store/database.ts';
import { age } from '../../test/support/ageing.ts';
import { call, KEY, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { CONFIG, makeHome, WORKSPACE } from '../../test/support/home.ts';
import { serve } from '../../test/support/loopback.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();

const clipboard = () => desktop.tool('xclip', '-o', '-selection', 'clipboard').catch(() => '');

function storeOldConversation({ places }) {
  mkdirSync(places.data, { recursive: true });
  using file = new DatabaseFile(places.database);
  const conversations = new Conversations(file.db);
  conversations.create({ id: 'old', system: [], tools: [] });
  conversations.append('old', 'old', {
    role: 'user',
    content: [{ type: 'text', text: 'A zebra' }],
    untrusted: false,
  });
  age(file.db, 100);
}

test('Troubleshooting finds and repairs, and Storage removes only what the user agreed to', async () => {
  const claude = await startClaude(
    { calls: [call('switch_on_lamp', { room: 'kitchen' })] },
    'Done.',
  );
  const search = await serve((_, response) => response.writeHead(500).end());
  const config = `follow_up: false\nweb: { searxng: "${search.url}" }\n`;
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: config }, claude.env);
  storeOldConversation(home);
  // This Tesseract lists no language, so its finding has a command to paste.
  home.write('bin/tesseract', '#!/bin/sh\n');
  chmodSync(home.path('bin/tesseract'), 0o755);
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
  home.write(`${home.places.skillCaches}/files/a`, 'x'.repeat(3_000_000));
  await desktop.tool('pactl', 'set-source-mute', '@DEFAULT_SOURCE@', '1');
  const app = await launch(desktop, home);
  const main = await openMain(app, home, 'storage');

  await main.shows(/used on this computer[^]*Clear caches\s+3 MB/);
  await inspectLooks(app, main.page, 'storage');
  await main.press('Clear caches');
  await main.shows(/Clear caches\s+0 kB/);
  const keep = main.field('Keep history');
  await keep.selectOption('For 30 days');
  await main.shows('This removes 1 conversation now.');
  await inspectLooks(app, main.page, 'storage-question');
  await main.press('Cancel');
  await expect.poll(() => keep.locator(':checked').innerText()).toBe('For ever');
  expect(home.read(CONFIG)).toBe(config);
  await keep.selectOption('For 30 days');
  await main.shows('This removes 1 conversation');
  await main.press('Remove older history');
  await main.shows('Everything older has been removed.');
  expect(home.read(CONFIG)).toMatch('keep_history_days: 30');
  expect(home.read(home.places.database)).not.toMatch('zebra');
  await keep.selectOption('For ever');
  await expect.poll(() => home.read(CONFIG)).not.toMatch('keep_history_days');

  await main.field('Search settings').fill('bug report');
  await main.shows('Troubleshooting');
  expect(search.requests).toEqual([]);
  await main.visit('Troubleshooting');
  await main.shows(
    /things to fix[^]*Problems[^]*is muted[^]*Worth fixing[^]*Not tried yet[^]*may cost money[^]*Working/,
  );
  await main.press('Copy');
  await expect.poll(clipboard).toMatch(/^sudo .*tesseract/);
  await inspectLooks(app, main.page, 'troubleshooting');
  expect(claude.requests).toEqual([]);
  await main.press('Try it');
  await main.shows('The model used a tool');
  await main.press('Copy report');
  await main.shows('Copied.');
  const report = await clipboard();
  expect(report).toMatch(/### Findings.*tool-call +ok/s);
  for (const text of [KEY, home.dir]) expect(report).not.toContain(text);
  await main.press('Add to the menu');
  await main.shows(/things to fix[^]*Jarvis is in the desktop's application menu/);
  await main.press('Unmute');
  await main.shows('Sound is recorded from ');
  await main.page
    .getByRole('listitem')
    .filter({ hasText: 'SearXNG address' })
    .getByRole('button')
    .click();
  await main.page.getByRole('heading', { name: 'Skills', level: 1 }).waitFor();

  await main.visit('Storage');
  home.write(home.places.mcp, '{"a": {"command": "a", "disabled": true, "env": {"PIN": "7391"}}}');
  await main.press('Export');
  await main.shows('Exported to');
  const exported = home.list('.').find((name) => name.startsWith('Jarvis export'));
  expect(JSON.parse(home.read(`${exported}/mcp.json`)).a.env).toEqual({ PIN: '[key hidden]' });
  expect(home.read(`${exported}/README.md`)).toContain('`mcp.json`');
  await main.press('Erase…');
  await main.page
    .getByRole('button', { name: 'Erase everything' })
    .evaluate((button) => void setTimeout(() => button.click()));
  await desktop.bus.reaches('off');
  expect([CONFIG, WORKSPACE, home.places.database].filter(home.has)).toEqual([]);
});
