import { join } from 'node:path';
import { expect, test } from 'vitest';
import { call, startClaude } from '../test/support/claude-server.ts';
import { useDesktop } from '../test/support/desktop.ts';
import { CONFIG, makeHome, ROOT, WORKSPACE } from '../test/support/home.ts';
import { recordBrowser, serveMcp, serveOAuth } from '../test/support/remote-mcp.ts';
import { launch, RITUAL_OVER } from './support/app.ts';
import { inspectLooks } from './support/looks.ts';
import { driverOf } from './support/main-window.ts';
import { hostTray } from './support/tray.ts';

const desktop = useDesktop();

test('every page is accessible, empty and full, and does what it offers', async () => {
  const [tray, claude] = [await hostTray(desktop), await startClaude()];
  const home = makeHome({ ...RITUAL_OVER, [CONFIG]: '# Mine\nfollow_up: false\n' }, claude.env);
  home.env.PATH = `${home.path('bin')}:${home.env.PATH}`;
  const opened = recordBrowser(home);
  const app = await launch(desktop, home);
  await home.jarvis('open', 'timers');
  const page = await app.page('main');
  const { press, shows } = driverOf(page);
  await shows('No timers');
  const visit = async (title, text, state, then) => {
    await page.locator('nav').getByRole('button', { name: title }).click();
    await shows(text);
    await then?.();
    await inspectLooks(app, page, `${state}-${title}`);
  };
  const empty = {
    Conversations: 'No conversations',
    Activity: 'nothing yet',
    Timers: 'No timers',
    Routines: 'No routines',
    Skills: 'asks each time',
    Usage: 'No tokens',
  };
  for (const [title, text] of Object.entries(empty)) await visit(title, text, 'empty');

  home.write(
    `${WORKSPACE}/.kaizen/schedule.yml`,
    'version: 1\nagents:\n  morning: { cadence: daily, tool_profile: blue-briefing, budget: 20000 } # mine\n',
  );
  home.write(`${WORKSPACE}/.kaizen/blueprints/morning.md`, 'Say what is due.');
  home.write(
    `${WORKSPACE}/skills/recipes/SKILL.md`,
    '---\nname: recipes\ndescription: Scales a recipe.\n---\n',
  );
  home.write(
    '.config/jarvis/mcp.json',
    JSON.stringify({
      notes: { command: process.execPath, args: [join(ROOT, 'test/support/flaky-mcp.js')] },
      wiki: { url: (await serveMcp(await serveOAuth())).url, trust: true },
    }),
  );
  const calls = [
    call('start_timer', { duration: '1 hour', name: 'bread' }),
    call('run_command', { command: 'true' }),
  ];
  claude.add(
    { calls },
    'The **bread** timer runs.',
    { calls: [call('write_file', { path: 'list.md', content: 'Eggs' })] },
    'Noted.',
    'The rent is due.',
  );
  const baking = home.ask('Help me bake bread.');
  const dialog = await app.dialog();
  await dialog.getByLabel('until I revoke').check();
  await dialog
    .getByRole('button', { name: 'Allow' })
    .evaluate((button) => void setTimeout(() => button.click()));
  await baking;
  await home.ask('--new', 'Write a note about eggs.');

  await visit('Routines', 'morning', 'full', async () => {
    await press('Run morning');
    await shows(/morning\s+The rent is due\./);
    await app.hudShows('The rent is due.');
  });
  await press('Pause morning');
  await expect
    .poll(() => home.read(`${WORKSPACE}/.kaizen/schedule.yml`))
    .toMatch(/enabled: false } # mine/);
  await visit('Usage', /Conversation\s+480\s+Routine morning\s+120/, 'full');
  await visit('Activity', /Create .*list\.md/, 'full');
  await press('Undo');
  await expect.poll(() => home.has(`${WORKSPACE}/list.md`)).toBe(false);
  await visit('Timers', 'Bread timer', 'full');
  await press('Cancel the bread timer');
  await shows('No timers');
  await visit('Skills', /Until you revoke it[^]*Scales a recipe/, 'full', async () => {
    await page.getByText('notes', { exact: true }).click();
    await page.locator('details select').first().selectOption('read_only');
    await press('Sign in to wiki');
    await expect.poll(opened).toHaveLength(1);
    await shows('Waiting for your browser');
    await fetch(opened()[0]);
    await shows('Signed in to wiki.');
  });
  expect(home.read(CONFIG)).toMatch(/notes:\s+levels:\s+\w+: read_only/);
  await press('Sign out of wiki');
  await shows('Signed out of wiki.');
  await page.getByRole('button', { name: /^Revoke/ }).click();
  await shows('asks each time');
  await visit('Conversations', /eggs[^]*bake/, 'full');
  await page.getByRole('searchbox').fill('bread');
  await expect.poll(() => page.locator('.entry').count()).toBe(1);
  await page.locator('.entry').click();
  await shows('The bread timer runs.');
  await press('Delete');
  await inspectLooks(app, page, 'full-Transcript');
  await press('Delete for good');
  await shows('Nothing matches');
  await visit('Memory', 'What Jarvis knows', 'full', () =>
    page.getByRole('textbox').fill('- Likes rye.\n'),
  );
  await press('Save');
  await expect.poll(() => home.read(`${WORKSPACE}/MEMORY.md`)).toBe('- Likes rye.\n');
  await visit('Privacy', 'goes to the internet, html.duckduckgo.com', 'full');
  await tray.choose('Local only');
  await shows('Refused');
  await visit('Settings', 'Your data', 'full');
  await page.getByLabel('Listen for its name').click();
  await expect.poll(tray.tooltip).toContain('listening for its name');
  expect(home.read(CONFIG)).toMatch(/^# Mine\n[^]*residency_floor: machine\nwake_word: true\n$/);

  home.write(home.places.mcp, '{"a": {"command": "a", "disabled": true, "env": {"PIN": "7391"}}}');
  await press('Export');
  await shows('Exported to');
  const exported = home.list('.').find((name) => name.startsWith('Jarvis export'));
  expect(JSON.parse(home.read(`${exported}/mcp.json`)).a.env).toEqual({ PIN: '[key hidden]' });
  expect(home.read(`${exported}/README.md`)).toContain('`mcp.json`');
  await press('Erase everything');
  await page
    .getByRole('button', { name: 'Erase everything for good' })
    .evaluate((button) => void setTimeout(() => button.click()));
  await desktop.bus.reaches('off');
  expect([CONFIG, WORKSPACE, home.places.database].filter(home.has)).toEqual([]);
});
