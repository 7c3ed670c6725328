import { expect, test } from 'vitest';
import { startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { makeHome, WORKSPACE } from '../../test/support/home.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { keysOf } from '../support/keys.ts';
import { inspectLooks } from '../support/looks.ts';
import { openMain } from '../support/main-window.ts';

const desktop = useDesktop();

/** Each page has a text that shows when it has loaded, and the buttons that open its dialogs. */
const PAGES = {
  Timers: ['Tea timer'],
  Routines: ['No routines', 'New routine'],
  Memory: ['oat milk'],
  Activity: ['Started a tea timer'],
};
const SETTINGS = {
  Models: ['Show all', 'Add Claude', 'Add a service', 'Add a server', 'Add a local model'],
  Voice: ['More voices'],
  Hotkeys: ['Dictate'],
  Dictation: ['Snippets', 'Add a replacement', 'Add a snippet'],
  Calendars: ['Usual length', 'Add a calendar'],
  Mail: ['No mail account yet', 'Add a mail account'],
  Skills: [/\d+ tools/],
  'MCP servers': ['Add more tools', 'Paste JSON', 'Add a server'],
  Privacy: ['Web searches'],
  Usage: ['What used them'],
  Storage: ['Keep history', 'Erase…'],
  Troubleshooting: [/things? to fix/],
  Advanced: ['Discard changes'],
  General: ['Permissions'],
};

test('every page and form works with the keyboard alone', async () => {
  const claude = await startClaude('See [the times](https://ferries.example/).\n\n```\n09:50\n```');
  const home = makeHome(
    { ...RITUAL_OVER, [`${WORKSPACE}/MEMORY.md`]: '- Sam takes oat milk.\n' },
    claude.env,
  );
  const app = await launch(desktop, home);
  const { page, shows } = await openMain(app, home, 'conversations');
  const { activate, tabTo, focusedName, faultsOfTabbing } = keysOf(page);
  const enter = async (text) => {
    await page.keyboard.insertText(text);
    await page.keyboard.press('Enter');
  };
  const walk = async (name) => expect.soft(await faultsOfTabbing(), name).toEqual([]);
  const keepsFocus = (message) => expect.poll(focusedName, { message }).toBeDefined();
  const visitAll = async (pages) => {
    for (const [name, [text, ...openers]] of Object.entries(pages)) {
      await activate(name);
      await shows(text);
      await keepsFocus(name);
      await walk(name);
      for (const opener of openers) {
        await activate(opener);
        await page.locator('dialog[open]').waitFor();
        await walk(opener);
        await page.keyboard.press('Escape');
        await expect.poll(focusedName).toBe(opener);
      }
    }
  };

  await expect.poll(focusedName).toBe('Message');
  await enter('When does the ferry leave?');
  await shows('09:50');
  await enter('Set a tea timer for ten minutes');
  await shows(/\+1 min[^]*Undo/);
  await desktop.bus.reaches('idle');
  await walk('A conversation');
  await visitAll(PAGES);

  await activate('Settings');
  await shows('Permissions');
  await keepsFocus('Settings');
  await visitAll(SETTINGS);
  await inspectLooks(app, page, 'general');
  await tabTo("Assistant's name");
  await page.keyboard.press('Control+a');
  await enter('Friday');
  await shows('Quit Friday');

  await activate('Back');
  await shows('Activity');
  await keepsFocus('Back');
  await page.keyboard.press('Control+n');
  await page.getByPlaceholder('Message Friday').waitFor();
  await expect.poll(focusedName).toBe('Message');
});
