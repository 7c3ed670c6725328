import { expect, test } from 'vitest';
import { guessServers } from '../../src/apps/ui/main/settings/mail/providers.ts';
import { calendar, event } from '../support/calendars.ts';
import { CONFIG } from '../support/home.ts';
import { serve } from '../support/loopback.ts';
import { mailForm } from '../support/mail.ts';
import { KEYS, startWindowApi } from '../support/window-api.ts';

// No resolver is asked for a name with an empty label, so no test here reaches a mail server.
const MAIL = mailForm({ host: 'imap..example', smtpHost: 'smtp..example', password: 'plum-tree' });
const ACCOUNT = { kind: 'account', address: 'dav..example', user: 'sam', password: 'pear-tree' };
const storedIn = (home) => Object.values(JSON.parse(home.read(KEYS)));

test("a well-known provider's servers are known, and any other's are guessed", () => {
  expect(guessServers(' Sam@iCloud.com ')).toMatchObject({
    host: 'imap.mail.me.com',
    smtpSecurity: 'starttls',
  });
  expect(guessServers('sam@example.org')).toMatchObject({
    host: 'imap.example.org',
    smtpHost: 'smtp.example.org',
  });
  expect(guessServers('sam').host).toBe('');
});

test('a wrong value in the mail form is told by its field, and nothing is stored', async () => {
  const { windowApi, home } = await startWindowApi();
  for (const [field, value] of Object.entries({
    address: 'sam',
    password: '',
    host: 'a b',
    smtpHost: 'smtp://x',
    smtpPort: '70000',
    certificate: 'abc',
  }))
    expect(await windowApi('saveMail', { ...MAIL, [field]: value })).toEqual({
      field,
      fault: expect.stringMatching(/^Enter/),
    });
  expect([home.has(CONFIG), home.has(KEYS)]).toEqual([false, false]);
});

test('a mail account that was written by hand keeps its comments, and its password goes to no new host', async () => {
  const { windowApi, home } = await startWindowApi({
    files: {
      [CONFIG]:
        'mail:\n  host: imap..example # work\n  user: sam@example.org\n  mailbox: Post\n  smtp: { host: smtp..example }\n',
      [KEYS]: '{"IMAP_PASSWORD": "plum-tree", "SMTP_PASSWORD": "fig-tree"}',
    },
  });
  const { account } = await windowApi('mailAccount');
  expect(JSON.stringify(account)).not.toContain('-tree');
  for (const method of ['testMail', 'saveMail'])
    for (const field of ['host', 'smtpHost'])
      expect(await windowApi(method, { ...account.form, [field]: 'other..example' })).toEqual({
        field: 'password',
        fault: expect.stringContaining('Type the password again'),
      });

  await windowApi('saveMail', { ...account.form, name: 'Sam Lee' });
  expect(storedIn(home)).toEqual(['plum-tree', 'fig-tree']);
  await windowApi('saveMail', {
    ...account.form,
    smtpHost: 'other..example',
    password: 'oak-tree',
  });
  expect(storedIn(home)).toEqual(['oak-tree']);
  expect(home.read(CONFIG)).toMatch(/^(?![^]*-tree)[^]*# work[^]*mailbox: Post/);
  await windowApi('removeMail');
  expect([storedIn(home), await windowApi('mailAccount')]).toEqual([[], {}]);
});

test('a save that fails leaves the working password in place', async () => {
  const { windowApi, home } = await startWindowApi();
  await windowApi('saveMail', MAIL);
  const full = `${home.read(CONFIG)}#${'x'.repeat(63_000)}\n`;
  home.write(CONFIG, full);
  await expect(
    windowApi('saveMail', { ...MAIL, password: 'oak-tree', name: 'S'.repeat(4000) }),
  ).rejects.toThrow('over the limit');
  expect([storedIn(home), home.read(CONFIG)]).toEqual([['plum-tree'], full]);
});

test('under Local only, no test reaches a server elsewhere', async () => {
  const { windowApi } = await startWindowApi({ files: { [CONFIG]: 'residency_floor: machine' } });
  const refused = { failed: true, text: expect.stringContaining('Local only is on') };
  expect((await windowApi('testMail', MAIL)).result).toMatchObject([refused, refused]);
  for (const kind of ['account', 'subscription'])
    expect((await windowApi('testCalendar', { ...ACCOUNT, kind })).result).toEqual([refused]);
});

test('each calendar account has a password of its own, which goes to no other server and is removed with it', async () => {
  const { windowApi, home, parts } = await startWindowApi({
    files: { [CONFIG]: '# Mine\ncues: false\n' },
  });
  const sources = async () => (await windowApi('calendarSources')).sources;
  await windowApi('saveCalendar', ACCOUNT);
  await windowApi('saveCalendar', { ...ACCOUNT, address: 'two..example', password: 'oak-tree' });
  await windowApi('saveCalendar', { ...ACCOUNT, address: 'three..example', password: 'fig-tree' });
  expect((await windowApi('saveCalendar', ACCOUNT)).fault).toMatch('already added');
  const [first, second] = await sources();
  for (const address of ['https://other..example', 'http://two..example'])
    expect((await windowApi('testCalendar', { ...second.form, address })).field).toBe('password');

  await windowApi('removeCalendar', first);
  await windowApi('saveCalendar', { ...second.form, address: 'two..example/dav' });
  expect(storedIn(home)).toEqual(['oak-tree', 'fig-tree']);
  await windowApi('removeCalendar', (await sources())[1]);
  const [{ url, password_env: name }, ...others] = parts().settings.current.caldav.more_accounts;
  expect([url, parts().env[name], others, storedIn(home)]).toEqual([
    'https://two..example/dav',
    'oak-tree',
    [],
    ['oak-tree'],
  ]);
  expect(home.read(CONFIG)).toMatch(/^# Mine\n(?![^]*-tree)/);
});

test('a password that two accounts share stays until both are gone', async () => {
  const { windowApi, home } = await startWindowApi({
    files: {
      [CONFIG]:
        'mail: { host: a..example, user: sam, password_env: ONE_PASSWORD }\ncaldav: { url: "https://a..example", user: sam, password_env: ONE_PASSWORD }',
      [KEYS]: '{"ONE_PASSWORD": "plum-tree"}',
    },
  });
  await windowApi('removeMail');
  expect(storedIn(home)).toEqual(['plum-tree']);
  await windowApi('removeCalendar', (await windowApi('calendarSources')).sources[0]);
  expect(storedIn(home)).toEqual([]);
});

test("a subscription and a file are tested and added, and the subscription's address isn't sent back", async () => {
  const daily = calendar(event('SUMMARY:Walk|DTSTART:20200101T090000Z|RRULE:FREQ=DAILY'));
  const site = await serve(({ url }, response) =>
    response.writeHead(url === '/private.ics' ? 200 : 404).end(daily),
  );
  const { windowApi, parts } = await startWindowApi({ files: { 'club.ics': daily } });
  const form = (kind, address) => ({ kind, address, user: '', password: '' });
  const [feed, file] = [
    form('subscription', `${site.url}/private.ics`),
    form('file', '~/club.ics'),
  ];
  expect((await windowApi('testCalendar', form('subscription', site.url))).result).toEqual([
    { failed: true, text: expect.stringContaining('404') },
  ]);
  for (const wrong of [
    form('file', '~/none.ics'),
    form('subscription', 'https://sam:secret@a..example'),
    form('account', ''),
  ])
    expect((await windowApi('saveCalendar', wrong)).field).toBe('address');
  await windowApi('saveCalendar', feed);
  await windowApi('saveCalendar', file);

  const { sources } = await windowApi('calendarSources');
  expect(JSON.stringify(sources)).not.toContain('private');
  for (const source of sources)
    expect((await windowApi('testCalendar', source.form)).result).toEqual([
      { failed: false, text: expect.stringContaining('30 events') },
    ]);
  await windowApi('removeCalendar', sources[0]);
  expect(parts().settings.current.calendars).toEqual(['~/club.ics']);
});
