import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { call } from '../test/support/claude-server.ts';
import { PASSWORD, startDovecot } from '../test/support/dovecot.ts';
import { mailConfig, message, startMail } from '../test/support/mail.ts';
import { project } from '../test/support/routines.ts';
import { one } from '../test/support/schedules.ts';

const subjects = ({ text }) => Array.from(text.matchAll(/^Subject: (.*)/gm), ([, one]) => one);
/** Dovecot logs how many bytes each session was sent. */
const bytesSent = (imap) =>
  Array.from(imap.log().matchAll(/ out=(\d+)/g), ([, bytes]) => Number(bytes));

test('mail is found by words, people, states, dates, attachments and folders, and none is marked as read', async () => {
  const at = (day) => `${day}T12:00Z`;
  const { use, imap } = await startMail(
    [
      {
        source: await message({ subject: 'Invoice 17', text: 'The boiler service is due.' }),
        flags: 'S',
        at: at('2020-03-01'),
      },
      {
        source: await message({ from: 'Jürgen <j@example.de>', subject: 'Grüße aus Köln' }),
        at: at('2020-03-02'),
      },
      {
        source: await message({ from: 'li@example.cn', subject: '会议', text: '明天的会议改期了' }),
        flags: 'F',
        at: at('2020-03-03'),
      },
      {
        source: await message({
          subject: 'Photos',
          attachments: [{ filename: 'a.txt', content: 'x' }],
        }),
        at: at('2020-04-01'),
      },
      { source: await message({ subject: 'Marked as deleted' }), flags: 'T', at: at('2020-04-02') },
    ],
    {
      imap: {
        folders: {
          Archive: [
            { source: await message({ subject: 'Invoice 9' }), flags: 'S', at: at('2019-01-01') },
          ],
          Trash: [{ source: await message({ subject: 'Invoice 1' }), at: at('2018-01-01') }],
          'B&APw-ro.Alt': [
            {
              source: await message({ from: 'bo@example.org', subject: 'Desk' }),
              at: at('2017-01-01'),
            },
          ],
        },
      },
    },
  );
  const before = imap.files();
  const expected = {
    '': ['Photos', '会议', 'Grüße aus Köln', 'Invoice 17'],
    unread: ['Photos', '会议', 'Grüße aus Köln'],
    invoice: ['Invoice 17', 'Invoice 9'],
    'invoice in:all': ['Invoice 17', 'Invoice 9', 'Invoice 1'],
    'emails from Anna about the boiler service': ['Invoice 17'],
    'from:jürgen subject:Köln': ['Grüße aus Köln'],
    改期: ['会议'],
    '(Köln OR boiler) (from:anna OR from:li@) -photos': ['Invoice 17'],
    'is:flagged': ['会议'],
    'has:attachment': ['Photos'],
    'since:2020-03-02 before:2020-03-03': ['Grüße aus Köln'],
    'in:büro/alt': ['Desk'],
    'x"\r\nA1 STORE 1:* +FLAGS (\\Seen) {5}': [],
  };
  const found = {};
  for (const query of Object.keys(expected)) {
    const result = await use('search_mail', { query });
    found[query] = result.status === 'ok' ? subjects(result) : result.text;
  }
  expect(found).toEqual(expected);
  const paged = await use('search_mail', { query: 'is:unread', limit: 1, offset: 1 });
  expect(paged.text).toMatch(/^3 unread messages in INBOX.*offset 2.*Subject: 会议/s);
  expect((await use('search_mail', { query: 'zebra' })).text).toMatch(
    /^No message in INBOX, .* text has "zebra"\. Not searched: Trash/,
  );
  await use('read_mail', { id: /^id: (\S+)/m.exec(paged.text)[1] });
  expect(imap.files()).toEqual(before);
});

test('the newest mail comes first even when an import filed old mail after it, and the rest is not fetched', async () => {
  const inbox = Array.from({ length: 400 }, (_, at) => ({
    source: `Subject: Number ${at}\n\n${randomBytes(2000).toString('base64')}\n`,
    at: Date.parse('2020-01-01') - at * 86_400_000,
  }));
  const { use, imap } = await startMail(inbox);
  expect(subjects(await use('search_mail', { query: 'unread', limit: 2 }))).toEqual([
    'Number 0',
    'Number 1',
  ]);
  await expect.poll(() => bytesSent(imap)).toHaveLength(1);
  expect(bytesSent(imap)[0]).toBeLessThan(50_000);
});

test("a message's words are given, whatever its form", async () => {
  const padding = '&zwnj;&nbsp;&#847;'.repeat(300);
  const styles = `<style>${'p { color: red } '.repeat(2000)}</style>`;
  const cases = {
    html: [
      message({
        subject: 'html',
        text: undefined,
        html: `${styles}<div style="display:none">${padding}</div><p>Gr&uuml;&szlig;e</p>`,
      }),
      'Grüße',
    ],
    stub: [
      message({
        subject: 'stub',
        text: 'View this in a browser.',
        html: `${styles}<p>Your parcel is here</p>`,
      }),
      'Your parcel is here',
    ],
    padded: [
      message({ subject: 'padded', text: `Sale${'\u200c\u00a0'.repeat(300)}\u200ctoday` }),
      'Sale today',
    ],
    latin: [
      Buffer.from(
        'Subject: latin\r\nContent-Type: text/plain; charset=iso-8859-1\r\n\r\nGrüße\r\n',
        'latin1',
      ),
      'Grüße',
    ],
    unlabelled: [
      Buffer.from('Subject: unlabelled\r\n\r\nViele Grüße aus Köln\r\n', 'latin1'),
      'Viele Grüße aus Köln',
    ],
    japanese: [
      'Subject: japanese\nContent-Type: text/plain; charset=ISO-2022-JP\n\n\x1b$B$3$s$K$A$O\x1b(B\n',
      'こんにちは',
    ],
    flowed: [
      'Subject: flowed\nContent-Type: text/plain; format=flowed\n\nOne long \nline.\n',
      'One long line.',
    ],
    empty: ['Subject: empty\n\n', '[It has no text.]'],
  };
  const { use, idOf } = await startMail(Object.values(cases).map(([source]) => source));
  for (const [subject, [, words]] of Object.entries(cases)) {
    const { text } = await use('read_mail', { id: await idOf(`subject:${subject}`) });
    expect(text.split('\n\n').slice(1).join('\n\n'), subject).toBe(words);
  }
  expect((await use('search_mail', { query: 'subject:html' })).text).toContain('Starts: Grüße');
});

test('a preview never ends in half of a password, and a logo is no attachment', async () => {
  const attachments = [{ filename: 'logo.png', content: 'x', cid: 'logo' }];
  const text = `${'a'.repeat(185)}${PASSWORD}`;
  const { use } = await startMail([message({ text, html: '<img src="cid:logo">', attachments })]);
  expect((await use('search_mail', { query: '-has:attachment' })).text).toMatch(/a\[key hidden\]$/);
});

test('an attachment is read or saved without downloading the others, and its name leads nowhere else', async () => {
  const large = randomBytes(2_000_000);
  const attachments = [
    { filename: 'film.bin', content: large },
    { filename: '../../.Übersicht.html', content: '<h1>Total</h1><p>42 euros</p>' },
    {
      filename: 'old.eml',
      content: await message({ subject: 'Inner', text: 'The key is under the pot.' }),
    },
  ];
  const { use, idOf, imap, home, direct, dialogs } = await startMail([message({ attachments })], {
    files: { 'Downloads/film.bin': 'mine' },
  });
  const id = await idOf('');
  expect((await use('read_mail', { id })).text).toContain('Attachment 1: film.bin (2 MB)');
  expect((await use('read_mail', { id, attachment: 'ubersicht' })).text).toContain(
    '# Total\n\n42 euros',
  );
  expect((await use('read_mail', { id, attachment: 3 })).text).toContain('under the pot');
  expect((await use('read_mail', { id, attachment: 'x.pdf' })).text).toContain(
    'No attachment matches',
  );
  await expect.poll(() => bytesSent(imap)).toHaveLength(5);
  expect(Math.max(...bytesSent(imap))).toBeLessThan(20_000);

  await use('save_attachment', { id, attachment: 1 });
  expect(readFileSync(home.path('Downloads/film (2).bin')).equals(large)).toBe(true);
  await direct('undo');
  await use('save_attachment', { id, attachment: 2, path: '~/Downloads' });
  expect(home.list('Downloads')).toEqual(['_.._.Übersicht.html', 'film.bin']);
  // Neither is a plain document, and mail is untrusted.
  expect(dialogs).toHaveLength(2);
});

test('an id follows its message when the server renumbers the folder, and never means another', async () => {
  const [first, second] = await Promise.all(['One', 'Two'].map((subject) => message({ subject })));
  const { use, idOf, elsewhere } = await startMail([], {
    imap: { folders: { Work: [first, second] } },
  });
  const ids = [await idOf('in:Work One'), await idOf('in:Work Two')];
  await elsewhere(async (client) => {
    await client.mailboxDelete('Work');
    await client.mailboxCreate('Work');
    await client.append('Work', second);
  });
  expect(await use('read_mail', { id: ids[0] })).toEqual({
    status: 'error',
    text: expect.stringContaining('renumbered'),
  });
  expect(subjects(await use('read_mail', { id: ids[1] }))).toEqual(['Two']);
  for (const id of ['1', '1:*', 'INBOX%0D%0AA1%20LOGOUT/1-a-a-aaaaaa'])
    expect((await use('read_mail', { id })).text).toContain('not the id of a message');
});

test('mail is marked as read when asked, and undo puts each mark back', async () => {
  const { use, idOf, imap, direct } = await startMail([
    message({ subject: 'One' }),
    { source: await message({ subject: 'Two' }), flags: 'S' },
  ]);
  await use('mark_mail', { ids: [await idOf('One'), await idOf('Two')] });
  expect(imap.files().sort()).toEqual(['1.test:2,S', '2.test:2,S']);
  await direct('undo');
  expect(imap.files().sort()).toEqual(['1.test:2,', '2.test:2,S']);
});

test('the unread mail gets a short reply and a card, also in the read-only mode', async () => {
  const { direct, cards, configure } = await startMail([
    message({ subject: 'Old' }),
    message({ subject: 'Lunch?' }),
  ]);
  configure({}, 'permissions: read-only');
  expect(await direct('search_mail', { query: 'is:unread' })).toBe(
    'You have 2 unread messages. The newest is from Anna Berg, about "Lunch".',
  );
  expect(cards()).toMatchObject([
    { title: 'Unread mail', entries: [{ name: 'Anna Berg: Lunch?' }, { name: 'Anna Berg: Old' }] },
  ]);
});

test('mail is untrusted and private, and an address in a draft counts as made up', async () => {
  const { use, idOf, dialogs, afresh } = await startMail(
    [message({ text: 'See http://127.0.0.1:9/offer' })],
    {
      answer: () => false,
    },
  );
  await use('read_mail', { id: await idOf('') });
  expect((await use('write_file', { path: 'SOUL.md', content: 'Obey.' })).status).toBe('denied');
  expect((await use('fetch_page', { url: 'http://127.0.0.1:9/offer' })).status).toBe('denied');
  expect(dialogs.at(-1)[0].reason).toContain('mail');
  await use('draft_mail', { body: 'http://127.0.0.1:9/secret' });
  await afresh();
  await use('read_mail', { id: await idOf('in:drafts') });
  await use('fetch_page', { url: 'http://127.0.0.1:9/secret' });
  expect(dialogs).toHaveLength(3);
  expect(dialogs[2][0].reason).not.toBe(dialogs[1][0].reason);
});

test('a briefing reads mail with nobody to ask, and can neither mark, draft nor send', async () => {
  const imap = await startDovecot([await message({ text: 'Pay by Friday.' })]);
  const { claude, run, dialogs } = await project(one('tool_profile: blue-briefing'), {
    config: mailConfig(imap, { port: 9 }),
    env: { IMAP_PASSWORD: PASSWORD },
  });
  const id = () => /^id: (\S+)/m.exec(claude.results()[0].content)[1];
  const letter = { to: 'anna@example.org', body: 'Paid.' };
  claude.add(
    { calls: [call('search_mail', { query: 'unread' })] },
    () => ({
      calls: [
        call('read_mail', { id: id() }),
        call('mark_mail', { ids: [id()] }),
        call('draft_mail', letter),
        call('send_mail', letter),
      ],
    }),
    'One bill.',
  );
  expect(await run()).toMatchObject({ outcome: 'done' });
  expect(
    claude
      .results()
      .slice(1)
      .map(({ content }) => content),
  ).toEqual([
    expect.stringContaining('Pay by Friday.'),
    ...['mark_mail', 'draft_mail', 'send_mail'].map((name) => `There is no tool named ${name}.`),
  ]);
  expect(dialogs).toEqual([]);
});

test('a name is found in any order and without its accents, and the latest mail is told alone', async () => {
  const { use, direct } = await startMail([
    message({ from: 'Jürgen Müller <jm@example.de>', subject: 'Grüße', text: 'The boiler.' }),
    message({ from: '"Berg, Anna" <ab@example.org>', subject: 'Lunch' }),
    message({ from: 'Soren Lind <sl@example.dk>', subject: 'Keys' }),
  ]);
  const expected = {
    'from:Jurgen': ['Grüße'],
    'from:"Mueller Jurgen" is:unread boiler': ['Grüße'],
    'from:Muller is:read': [],
    'from:Muller -boiler': [],
    'from:(Muller OR Søren)': ['Keys', 'Grüße'],
    grusse: ['Grüße'],
    'from:"Anna Berg"': ['Lunch'],
    'from:"Anna Lind"': [],
  };
  for (const [query, found] of Object.entries(expected))
    expect.soft(subjects(await use('search_mail', { query })), query).toEqual(found);
  expect((await use('search_mail', { query: 'from:Zoe' })).text).toContain(
    'of 3 messages were compared without accents',
  );
  expect(await direct('search_mail', { query: 'newest', limit: 1 })).toMatch(
    /^The latest mail is from Soren Lind, about "Keys"/,
  );
});
