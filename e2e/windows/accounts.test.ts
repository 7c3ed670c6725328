import { expect, test } from 'vitest';
import { CALDAV_PASSWORD, calendar, event, startRadicale } from '../../test/support/calendars.ts';
import { call, startClaude } from '../../test/support/claude-server.ts';
import { useDesktop } from '../../test/support/desktop.ts';
import { PASSWORD, startDovecot } from '../../test/support/dovecot.ts';
import { startGnomeKeyring } from '../../test/support/gnome-keyring.ts';
import { CONFIG, makeHome } from '../../test/support/home.ts';
import { message, selfSigned } from '../../test/support/mail.ts';
import { run } from '../../test/support/processes.ts';
import { startSmtp } from '../../test/support/smtp-server.ts';
import { KEYS } from '../../test/support/window-api.ts';
import { launch, RITUAL_OVER } from '../support/app.ts';
import { inspectLooks } from '../support/looks.ts';
import { closeMain, openMain } from '../support/main-window.ts';

const desktop = useDesktop();

test('a calendar and a mail account are added on screen and used at once, with their passwords in the keyring', async () => {
  const [claude, radicale, smtp] = [await startClaude(), await startRadicale(), await startSmtp()];
  const imap = await startDovecot([await message({ subject: 'Lunch' })], {
    certificate: await selfSigned(),
  });
  const home = makeHome(RITUAL_OVER, { ...claude.env, ...desktop.env });
  await startGnomeKeyring(home, 'password');
  const app = await launch(desktop, home);
  let main = await openMain(app, home, 'calendars');
  const fill = async (fields) => {
    for (const [label, text] of Object.entries(fields)) await main.field(label).fill(text);
  };
  const focused = () => main.page.evaluate('document.activeElement.textContent');
  const stored = () => Object.values(JSON.parse(home.read(KEYS)));

  await main.press('Add a calendar');
  await fill({ 'Server address': radicale.url, 'User name': 'sam', Password: 'wrong-one' });
  await main.press('Add');
  await main.shows(/kept in your keyring[^]*refused the login/);
  await inspectLooks(app, main.page, 'calendar-refused');
  expect(home.read(CONFIG)).not.toMatch('caldav');
  await fill({ Password: CALDAV_PASSWORD });
  await main.page.keyboard.press('Escape');
  await closeMain(app);
  main = await openMain(app, home, 'calendars');
  await main.press('Add a calendar');
  await main.press('Test');
  await main.shows('Found Home and Work');
  await main.press('Add');
  await main.shows('sam · Home, Work');
  await main.field('Add new events to').selectOption('Work');
  await expect.poll(() => home.read(CONFIG)).toMatch('add_to: Work');
  home.write('club.ics', calendar(event('SUMMARY:Walk|DTSTART:20200101T090000Z')));
  await main.press('Add a calendar');
  await main.field('Kind').selectOption('A file on this computer');
  const chooser = main.page.waitForEvent('filechooser');
  await main.press('Choose…');
  await (await chooser).setFiles(home.path('club.ics'));
  await main.press('Add');
  await main.shows(/club\.ics\s+Test/);
  await inspectLooks(app, main.page, 'calendars');
  await main.press('Remove club.ics');
  await main.press('Remove');
  // The focus moves to the calendar that is left.
  await expect.poll(focused).toBe('Test');

  await main.visit('Mail');
  await main.shows('No mail account yet');
  await main.press('Add a mail account');
  await fill({ 'Mail address': 'sam@gmail.com', Password: PASSWORD });
  await main.shows(/app password[^]*imap\.gmail\.com and smtp\.gmail\.com/);
  await inspectLooks(app, main.page, 'mail-form');
  await main.press('Server settings');
  await fill({
    'Mail address': 'sam@example.org',
    'Server for reading': '127.0.0.1',
    'Port for reading': String(imap.tlsPort),
    'Server for sending': '127.0.0.1',
    'Port for sending': 'banana',
  });
  await main.field('Encryption for sending').selectOption('None (only on this computer)');
  await main.press('Test');
  await main.shows('Enter a number from 1 to 65535');
  await fill({ 'Port for sending': String(smtp.port) });
  await main.press('Test');
  await main.shows(/is self-signed[^]*Sending works/);
  await inspectLooks(app, main.page, 'mail-certificate');
  await main.press('Trust this certificate');
  await main.press('Add');
  await main.shows('Test the account');
  await main.press('Test');
  await main.shows('Reading works.');
  await inspectLooks(app, main.page, 'mail');
  expect([stored(), smtp.received]).toEqual([[null, null], []]);
  await expect(
    run('grep', ['-rF', '-e', PASSWORD, '-e', CALDAV_PASSWORD, home.dir]),
  ).rejects.toThrow('exited with 1');

  expect((await home.ask('Any new mail?')).reply).toMatch('about "Lunch"');
  claude.add(
    { calls: [call('add_event', { title: 'Dentist', when: 'tomorrow at 3 pm' })] },
    'Added.',
  );
  await home.ask('See to my visit to the dentist.');
  expect(await radicale.send('GET', 'work/')).toMatch('SUMMARY:Dentist');

  await main.press('Remove the mail account');
  await main.press('Remove');
  await expect.poll(focused).toBe('Add a mail account');
  await main.visit('Calendars');
  await main.shows('Home, Work');
  await main.press(`Remove ${new URL(radicale.url).host}`);
  await main.press('Remove');
  await main.shows('No calendars added yet');
  await expect.poll(focused).toBe('Add a calendar');
  expect([stored(), home.read(CONFIG)]).toEqual([[], expect.not.stringMatching(/sam|Work/)]);
});
