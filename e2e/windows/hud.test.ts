import { expect, test } from 'vitest';
import { call, hold } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { WORKSPACE } from '../../test/support/home.ts';
import { one } from '../../test/support/schedules.ts';
import { click } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { useSharedHud } from '../support/shared-hud.ts';
import { hostTray } from '../support/tray.ts';

/** The routine mustn't fall due by itself while the tests run. */
const FAR_HOUR = (new Date().getUTCHours() + 12) % 24;

const desktop = useDesktop();
const jarvis = useSharedHud(desktop, {
  [`${WORKSPACE}/.kaizen/schedule.yml`]: one(
    `tool_profile: blue-briefing, cron: "0 ${FAR_HOUR} * * *"`,
  ),
  [`${WORKSPACE}/.kaizen/blueprints/tidy.md`]: 'Sum up the day.',
  'draft.txt': '',
});

const paragraphs = (from, count) =>
  Array.from({ length: count }, (_, at) => `This is paragraph ${from + at}.\n\n`).join('');
const focused = () =>
  jarvis.hud.evaluate('document.activeElement.ariaLabel ?? document.activeElement.innerText');

test('an empty HUD suggests things to say, and "New conversation" empties it and focuses the box', async () => {
  const { app, hud, claude } = jarvis;
  await jarvis.afresh();
  await inspectLooks(app, hud, 'hud-empty');

  await desktop.press('Down');
  await desktop.press('Down');
  await desktop.press('Up');
  await expect.poll(focused).toBe('Set a timer for ten minutes');
  await desktop.press('Return');
  await app.hudShows('Started a timer for 10 minutes.');
  expect(claude.requests).toEqual([]);
  await expect.poll(focused).toBe('Request');

  await click(desktop, hud, 'New conversation');
  await app.hudShows('Try saying');
  expect(await app.hudText()).not.toContain('Started');
  claude.add('Hello again.');
  await desktop.tool('xdotool', 'type', 'Are you there\n');
  await app.hudShows(/Are you there\s+Hello again\./);
});

test('Markdown is whole, and 3,000 nested quotes are plain text that spoils no later turn', async () => {
  const { app, hud, opened } = jarvis;
  await jarvis.afresh();
  const table = [
    '| Laptop | Price | Weight | Battery | Screen | Warranty |',
    '|---|--:|--:|--:|---|---|',
    '| Featherbook Professional | $1,399 | 1.24 kg | 18 hours | 14-inch OLED | Three years |',
  ].join('\n');
  const rest =
    'Fish &amp; chips, at [the shop](https://example.org/a).\n\n- [x] Compare\n- [ ] Buy';
  await jarvis.ask('Compare them', `${table}\n\n${rest}`);
  await app.hudShows(/Fish & chips, at the shop \(example\.org\)/);
  await hud.getByRole('img', { name: 'To do' }).waitFor();
  const linesOfCells = await hud.locator('td').evaluateAll((cells) =>
    cells.map((cell) => {
      const text = cell.ownerDocument.createRange();
      text.selectNodeContents(cell);
      return text.getClientRects().length;
    }),
  );
  expect(linesOfCells).toEqual([1, 1, 1, 1, 1, 1]);
  await inspectLooks(app, hud, 'hud-markdown');
  await hud.getByRole('link', { name: 'the shop' }).click();
  await expect.poll(opened).toEqual(['https://example.org/a']);

  await jarvis.ask('Quote it', `${'>'.repeat(3000)} deep`);
  await app.hudShows('>>>> deep');
  await jarvis.ask('And now', 'Still **here**.');
  await app.hudShows('Still here.');
});

test('text that streams leaves its reader in place, and a timer that rings is pinned above it', async () => {
  const { app, hud } = jarvis;
  await jarvis.afresh();
  const [second, third] = [hold(), hold()];
  const text = [paragraphs(1, 30), second, paragraphs(31, 10), third, 'The end.'];
  await jarvis.ask('Tell a story', { text });
  await app.hudShows('paragraph 30');
  const place = () => hud.locator('main').evaluate((main) => main.scrollTop);
  await expect.poll(() => hud.evaluate('innerHeight')).toBe(560);
  expect(await place()).toBe(0);

  await jarvis.box().press('PageDown');
  const reading = await place();
  second.release();
  await app.hudShows('paragraph 40');
  third.release();
  await jarvis.button('Copy the answer').waitFor();
  expect([reading > 0, await place()]).toEqual([true, reading]);

  await jarvis.ask('Set a timer for 1 second');
  const snooze = jarvis.button('Snooze');
  await snooze.waitFor();
  for (const top of [100_000, 0]) {
    await hud.locator('main').evaluate((main, to) => main.scrollTo(0, to), top);
    expect((await snooze.boundingBox()).y).toSatisfy((y) => y > 0 && y < 100);
  }
  await inspectLooks(app, hud, 'hud-ringing');
  await jarvis.press('Dismiss');
  await snooze.waitFor({ state: 'detached' });
  expect(await app.hudText()).toContain('The end.');
});

test("a draft outlasts Esc and the other kind of window, where a routine's result is formatted", async () => {
  const { app, hud, home, claude } = jarvis;
  await jarvis.afresh();
  await desktop.tool('xdotool', 'type', 'half a thou');
  await desktop.press('Escape');
  await app.closes('hud');
  // A page with nothing in it has no clock or animation to run, and nothing old to show.
  await expect.poll(() => hud.locator('body *').count()).toBe(0);

  claude.add('A **quiet** day.\n\n- Nothing is due');
  expect(await home.jarvis('routines', 'run', 'tidy')).toMatchObject({ code: 0 });
  await app.hudShows(/A quiet day\.\s+Nothing is due/);
  expect(await hud.innerText('.result strong')).toBe('quiet');
  expect(await desktop.focusedWindow()).not.toBe('Jarvis');
  expect(await jarvis.box().inputValue()).toBe('');
  await inspectLooks(app, hud, 'hud-routine');

  // The floating HUD takes no keys, until its text box is clicked.
  await desktop.tool('xdotool', 'mousemove', '700', '92', 'click', '1');
  await expect.poll(desktop.focusedWindow).toBe('Jarvis');
  await expect.poll(() => jarvis.box().inputValue()).toBe('half a thou');
  await desktop.tool('xdotool', 'type', 'ght');
  await expect.poll(() => jarvis.box().inputValue()).toBe('half a thought');
  await jarvis.box().clear();
});

test('a HUD that was closed by a click still leaves by itself the next time', async () => {
  const { app, hud } = jarvis;
  await jarvis.afresh();
  await click(desktop, hud, 'Close');
  await app.closes('hud');

  await desktop.bus.call('Listen');
  await app.hudShows('Listening');
  await inspectLooks(app, hud, 'hud-listening');
  await desktop.bus.call('Stop');
  await app.closes('hud');
});

test('a new name shows in the HUD, the dialog and the tray, and a click opens the main window', async () => {
  const { app, hud, home } = jarvis;
  const tray = await hostTray(desktop);
  await jarvis.afresh();
  home.write(`${WORKSPACE}/IDENTITY.md`, '- Name: Friday\n');
  await app.hudShows('Friday');
  expect(await app.hudText()).not.toContain('Jarvis');
  await expect.poll(tray.tooltip).toContain('Friday (Jarvis): idle');

  await jarvis.ask('Tidy up', { calls: [call('delete_file', { path: '~/draft.txt' })] }, 'Kept.');
  const dialog = await app.dialog();
  expect(await dialog.innerText('h1')).toBe('Allow Friday to do this?');
  expect(await dialog.evaluate('screenY')).toBeGreaterThan(
    await hud.evaluate('screenY + innerHeight'),
  );
  await inspectLooks(app, hud, 'hud-confirming');
  await click(desktop, dialog, 'Cancel');
  await app.hudShows(/Didn’t move ~\/draft\.txt to the trash\s+Cancelled\s+Kept\./);

  await jarvis.press('Continue in the main window');
  await app.closes('hud');
  await app.page('main');
});
