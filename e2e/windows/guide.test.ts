import { join } from 'node:path';
import { expect, test } from 'vitest';
import { CALDAV_PASSWORD, calendar, event, startRadicale } from '../../test/support/calendars.ts';
import { KEY, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { PASSWORD, startDovecot } from '../../test/support/dovecot.ts';
import { CONFIG, makeHome, ROOT, WORKSPACE } from '../../test/support/home.ts';
import { message } from '../../test/support/mail.ts';
import { startProxy } from '../../test/support/proxy.ts';
import { startSmtp } from '../../test/support/smtp-server.ts';
import { serveWeather } from '../../test/support/web.ts';
import { HOTKEY, launch } from '../support/app.ts';
import { GUIDE, startReading } from '../support/guide-reader.ts';
import { closeMain } from '../support/main-window.ts';
import { hostTray } from '../support/tray.ts';

const SHOPPING = `${WORKSPACE}/lists/shopping.md`;
const MEMORY = `${WORKSPACE}/MEMORY.md`;

const desktop = useDesktop();

const clipboard = () => desktop.tool('xclip', '-o', '-selection', 'clipboard').catch(() => '');

test('the guide needs no terminal and no YAML', () => {
  expect(GUIDE).not.toMatch(/terminal|command line|\bshell\b|ya?ml|`/i);
});

test('a newcomer follows the guide from the first start to its end', async () => {
  const [claude, radicale, smtp] = [await startClaude(), await startRadicale(), await startSmtp()];
  const imap = await startDovecot([await message({ subject: 'Lunch' })]);
  const weather = await serveWeather();
  const proxy = await startProxy({
    'api.open-meteo.com': weather,
    'geocoding-api.open-meteo.com': weather,
    // The first downloads start, and never end.
    'huggingface.co': (_, response) => void response.writeHead(200).write(Buffer.alloc(1000)),
  });
  const home = makeHome({}, { ...proxy.env, ANTHROPIC_BASE_URL: claude.url });
  const tray = await hostTray(desktop);
  const app = await launch(desktop, home, { ready: null });
  const { section, at, met, unread } = startReading();
  let main = at(await app.page('main'));

  const holds = (file) => expect.poll(() => (home.has(file) ? home.read(file) : ''));
  const chooseInTray = async (label) => {
    await tray.choose(label);
    met.add(label);
  };
  const askInHud = async (request, answer) => {
    await chooseInTray('Type a request');
    const hud = at(await app.page('hud'));
    await hud.sees('Quit');
    await hud.enter('Request', request);
    await hud.shows(answer);
    return hud;
  };
  const askAndClose = async (request, answer) => {
    await (await askInHud(request, answer)).press('Close');
    await app.closes('hud');
  };
  const listenAndStop = async (keys) => {
    await desktop.press(keys);
    const hud = at(await app.page('hud'));
    await hud.sees('Listening');
    await hud.press('Stop');
    await desktop.bus.reaches('idle');
  };

  await section('Your first talk', async () => {
    await main.choose('This computer');
    await main.press('Next');
    await main.shows('Ctrl+Alt+Space');
    await desktop.press(HOTKEY);
    await main.sees('That works.');
    await main.press('Next');
    await main.shows('What should I call you?');
    await main.enter('Your answer', 'Call me Sam');
    await main.shows(/another name[^]*Your name\s+Sam/);
    await main.enter('Your answer', 'Jarvis is fine');
    await main.sees('Try three things');
    for (const request of [
      'What time is it?',
      'What is 15 percent of 80?',
      'Set a timer for ten seconds',
    ]) {
      await main.press('Try it', `Try it: ${request}`);
      await main.shows(new RegExp(`${request.replace('?', '.')}”\\s+Done`));
    }
    // It would ring in the middle of a later step.
    await main.enter('Your answer', 'Cancel the timer');
    await main.shows(/cancelled|no timer/i);
    await main.press('Next');
    await main.turnOn('Start at login');
    await expect.poll(() => home.list('.config/autostart')).toHaveLength(1);
    await main.sees('Listen for “Jarvis”');
    // The window may be gone before the click is reported.
    await main.sees('Finish');
    await main.press('Finish').catch(() => undefined);
    await app.closes('main');
    await holds(`${WORKSPACE}/USER.md`).toMatch('Sam');
  });

  await section('Ask for something', async () => {
    await desktop.bus.reaches('idle');
    await listenAndStop(HOTKEY);
    const hud = await askInHud('Add milk to my shopping list', /Added milk/i);
    await hud.enter('Add an item', 'oats');
    await holds(SHOPPING).toMatch(/milk[^]*oats/);
    await hud.page.getByRole('checkbox', { name: 'oats' }).waitFor();
    await hud.press('Continue in the main window');
    await app.closes('hud');
    main = at(await app.page('main'));
    await main.shows('Add milk to my shopping list');
  });

  await section('Continue, find and rename a conversation', async () => {
    const sidebar = main.page.getByRole('navigation');
    await main.press('New conversation');
    await main.shows('What can I do for you?');
    await main.enter('Message', 'What is 6 times 7?');
    await main.shows('42');
    await main.fill('Search conversations', 'milk');
    await expect.poll(() => sidebar.innerText()).not.toMatch('6 times 7');
    await sidebar.getByRole('button', { name: /milk/ }).click();
    await main.shows('Add milk to my shopping list');
    await main.enter('Message', 'Add eggs to my shopping list');
    await main.shows(/Add milk[^]*Added eggs/i);
    await main.press('More');
    await main.press('Rename');
    await main.enter('Title', 'Groceries');
    await main.fill('Search conversations', '');
    await sidebar.getByRole('button', { name: 'Groceries' }).waitFor();
    await closeMain(app);
    await chooseInTray('Open Jarvis');
    main = at(await app.page('main'));
    await main.shows(/Groceries[^]*Added eggs/i);
  });

  await section('Undo a change', async () => {
    const answer = main.page.getByRole('article').filter({ hasText: 'Add eggs' });
    await answer.getByRole('button', { name: 'Undo' }).click();
    await holds(SHOPPING).not.toMatch('eggs');
    await main.press('Activity');
    await main.page.getByRole('heading', { name: 'Activity' }).waitFor();
    await main.press('Undo');
    await holds(SHOPPING).not.toMatch('oats');
    await holds(SHOPPING).toMatch('milk');
  });

  await section('Add a better model', async () => {
    await main.press('Settings');
    await main.press('Models');
    await main.sees('Add a service', 'Add a server');
    await main.press('Add Claude');
    await main.fill('Claude key', KEY);
    await main.press('Test connection');
    await main.shows('Connected');
    await main.press('Add');
    await main.page.getByRole('button', { name: 'In use: Claude' }).waitFor();
    await main.sees('In use');
    claude.add('Air scatters blue light the most.');
    await askAndClose('Why is the sky blue?', 'Air scatters blue light');
  });

  await section('Choose a voice and a hotkey', async () => {
    await main.press('Voice');
    await main.sees('Hear');
    await main.press('Use', 'Use Linda, American English');
    await holds(CONFIG).toMatch('voice: en_US-ljspeech-medium');
    await main.press('Hotkeys');
    await main.sees('Talk');
    await main.press('Change', 'Change Talk hotkey');
    await main.shows('Press the new keys');
    await expect.poll(desktop.focusedWindow).toBe('Jarvis');
    await desktop.press('ctrl+alt+j');
    await main.shows('The hotkey is now Ctrl+Alt+J');
    // The keys are taken a moment after the message, and no hand is as quick as this test.
    const isTaken = ({ globalShortcut }) => globalShortcut.isRegistered('Ctrl+Alt+J');
    await expect.poll(() => app.electron.evaluate(isTaken)).toBe(true);
    await listenAndStop('ctrl+alt+j');
  });

  await section('Set your home town', async () => {
    await main.press('Skills');
    await main.enter('Home town', 'Oban');
    await holds(CONFIG).toMatch('place: Oban');
    await askAndClose("What's the weather?", /Oban.*4 degrees/);
  });

  await section('Add your calendar and mail', async () => {
    const daily = event('SUMMARY:Stand-up|DTSTART:20200305T103000|DURATION:PT15M|RRULE:FREQ=DAILY');
    await radicale.send('PUT', 'work/a.ics', calendar(daily));
    await main.press('Calendars');
    await main.press('Add a calendar');
    await main.sees('Kind');
    await main.fill('Server address', radicale.url);
    await main.fill('User name', 'sam');
    await main.fill('Password', CALDAV_PASSWORD);
    await main.press('Add');
    await main.shows('sam · Home, Work');

    await main.press('Mail');
    await main.press('Add a mail account');
    await main.fill('Mail address', 'sam@example.org');
    await main.fill('Password', PASSWORD);
    await main.press('Server settings');
    for (const [purpose, port] of Object.entries({ reading: imap.port, sending: smtp.port })) {
      await main.fill(`Server for ${purpose}`, '127.0.0.1');
      await main.pick(`Encryption for ${purpose}`, 'None (only on this computer)');
      await main.fill(`Port for ${purpose}`, String(port));
    }
    await main.press('Add');
    await main.shows('Test the account');
    await askInHud("What's on my calendar tomorrow?", 'Stand-up');
    await askAndClose('Any new mail?', 'Lunch');
  });

  await section('Add an MCP server', async () => {
    const notes = { command: process.execPath, args: [join(ROOT, 'test/support/flaky-mcp.js')] };
    await main.press('MCP servers');
    await main.press('Paste JSON');
    await main.fill('JSON', JSON.stringify({ mcpServers: { notes } }));
    await main.press('Continue');
    await main.shows(/runs this command on your computer:\s+\S+ \S+flaky-mcp\.js/);
    await main.press('Add');
    await main.sees('Starts when needed');
    await holds(home.places.mcp).toMatch('"notes"');
  });

  await section('Make a routine', async () => {
    // The routine mustn't fall due by itself while the test runs.
    const farHour = String((new Date().getUTCHours() + 12) % 24).padStart(2, '0');
    await main.press('Back');
    await main.press('Routines');
    await main.press('New routine');
    await main.fill('Name', 'Morning briefing');
    await main.fill('What to do', "Tell me the weather and what's on my calendar.");
    await main.pick('When', 'Every day');
    await main.fill('Time', `${farHour}:30`);
    await main.press('Save');
    await main.shows(/Every day at \d+:30 · Can only read/);
    claude.add('Expect rain, and a stand-up at half past ten.');
    await main.press('Run now', 'Run now: Morning briefing');
    await main.shows('Expect rain');
    await main.sees('Last results');
    expect(JSON.stringify(claude.requests.at(-1))).toContain('Tell me the weather');
  });

  await section('Correct or forget a fact', async () => {
    await main.press('Memory');
    await main.fill('Something to remember', 'Lives in Leeds.');
    await main.press('Add');
    await holds(MEMORY).toMatch('Leeds');
    await main.press('Correct “Lives in Leeds.”');
    await main.fill('Corrected fact', 'Lives in Cardiff.');
    await main.press('Save');
    await holds(MEMORY).toMatch(/^(?![^]*Leeds)[^]*Cardiff/);
    await main.press('Forget “Lives in Cardiff.”');
    await main.shows('Copies in summaries');
    await main.press('Forget for good');
    await main.shows('Forgotten.');
    await holds(MEMORY).not.toMatch('Cardiff');
  });

  await section('Free some space', async () => {
    const cached = `${home.places.skillCaches}/files/a`;
    home.write(cached, 'Text from a document');
    await main.press('Settings');
    await main.press('Storage');
    await main.press('Clear caches');
    await expect.poll(() => home.has(cached)).toBe(false);
    await main.pick('Keep history', 'For 30 days');
    await main.shows('Nothing is that old yet.');
    await main.press('Remove older history');
    await holds(CONFIG).toMatch('keep_history_days: 30');
    await main.press('Export');
    await main.shows('Exported to');
    expect(home.list('.').join()).toMatch('Jarvis export');
  });

  await section("When something doesn't work", async () => {
    await desktop.tool('pactl', 'set-source-mute', '@DEFAULT_SOURCE@', '1');
    await main.press('Troubleshooting');
    await main.shows(/things? to fix[^]*is muted/);
    await main.sees('Working', 'Check again');
    await main.press('Copy report');
    await expect.poll(clipboard).toMatch('### Findings');
    expect(await clipboard()).not.toContain(KEY);
    await main.press('Unmute');
    await expect.poll(() => desktop.tool('pactl', 'get-source-mute', 'headset')).toMatch('no');
    await main.fill('Search settings', 'home town');
    await main.sees('Home town');
  });

  expect(unread, 'sections that this test does not follow').toEqual([]);
});
