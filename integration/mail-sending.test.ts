import PostalMime from 'postal-mime';
import { expect, test } from 'vitest';
import { call } from '../test/support/claude-server.ts';
import { freePort } from '../test/support/dovecot.ts';
import { message, startMail } from '../test/support/mail.ts';

const LETTER = { to: 'anna@example.org', subject: 'Lunch', body: 'Friday?' };
const parse = (source) => PostalMime.parse(source);
const addresses = (people = []) => people.map(({ address }) => address);
const special = (name, use) =>
  `namespace inbox {\ninbox = yes\nmailbox "${name}" {\nspecial_use = \\${use}\nauto = create\n}\n}`;

test('a reply to all is drafted in its thread without oneself, with no dialog, and undo removes it', async () => {
  const original = message({
    replyTo: 'List <list@example.org>',
    to: 'SAM@example.org, bo@example.org',
    cc: 'sam+news@example.org, Cy <cy@example.org>, me@work.example',
    subject: 'AW: Re: Grüße',
    messageId: '<3@example.org>',
    references: '<1@example.org> <2@example.org>',
  });
  const { use, idOf, imap, smtp, dialogs, direct } = await startMail([original], {
    settings: { name: 'Sam Lee', aliases: ['me@work.example'] },
  });
  await use('draft_mail', {
    in_reply_to: await idOf(''),
    reply_all: true,
    bcc: 'boss@example.org',
    body: 'Danke schön.',
  });
  const draft = await parse(imap.sources('Drafts')[0]);
  expect(draft).toMatchObject({
    from: { name: 'Sam Lee' },
    subject: 'Re: Grüße',
    inReplyTo: '<3@example.org>',
    references: '<1@example.org> <2@example.org> <3@example.org>',
    text: 'Danke schön.\n',
  });
  expect([draft.to, draft.cc, draft.bcc].map(addresses)).toEqual([
    ['list@example.org'],
    ['bo@example.org', 'cy@example.org'],
    ['boss@example.org'],
  ]);
  expect([imap.files('Drafts')[0].split(':2,')[1], imap.files(), dialogs, smtp.received]).toEqual([
    'DS',
    ['1.test:2,'],
    [],
    [],
  ]);
  expect(await direct('undo')).toContain('Removed the draft');
  expect(imap.files('Drafts')).toEqual([]);
});

test.each([
  [
    'marks for that use',
    { config: special('Unfinished', 'Drafts'), folders: { Drafts: [] } },
    'Unfinished',
  ],
  ['names so in German', { folders: { 'Entw&APw-rfe': [] } }, 'Entw&APw-rfe'],
])('a draft goes to the folder that the server %s', async (_, options, folder) => {
  const { use, imap } = await startMail([], { imap: options });
  await use('draft_mail', LETTER);
  expect([imap.files(folder).length, imap.files('Drafts')]).toEqual([1, []]);
});

test('undo leaves a draft that the user has edited since', async () => {
  const { use, imap, direct, elsewhere } = await startMail();
  await use('draft_mail', LETTER);
  const edited = imap.sources('Drafts')[0].replace('Friday?', 'Monday?');
  await elsewhere(async (client) => {
    await client.mailboxOpen('Drafts');
    await client.messageDelete('1');
    await client.append('Drafts', edited);
  });
  expect(await direct('undo')).toContain('The draft has changed since');
  expect(imap.sources('Drafts')[0]).toContain('Monday?');
});

test('the dialog shows all that is sent, as text and with no lasting offer, and a copy goes to Sent', async () => {
  const { use, smtp, imap, confirmations, direct } = await startMail([], {
    files: { 'Menü.txt': 'Soup\n' },
  });
  const body = '- one\n+ two\n.\nBcc: eve@example.org\nGrüße';
  const subject = '=?utf-8?q?Other_words?= für';
  const input = {
    to: ['"Berg, Anna" <anna@example.org>'],
    cc: 'bo@exämple.org',
    bcc: 'cy@example.org, anna@example.org',
    subject,
    body,
    attachments: ['~/Menü.txt'],
  };
  expect(await use('send_mail', input)).toEqual({
    status: 'ok',
    text: 'Sent to anna@example.org, bo@xn--exmple-cua.org, cy@example.org.',
  });
  const detail = [
    'From: sam@example.org',
    'To: Berg, Anna <anna@example.org>',
    'Cc: bo@xn--exmple-cua.org',
    'Bcc: cy@example.org',
    `Subject: ${subject}`,
    'Attachment: Menü.txt (5 bytes, ~/Menü.txt)',
    '',
    body,
  ].join('\n');
  expect(confirmations).toMatchObject([{ items: [{ detail, isMessage: true }], offers: [] }]);
  const [{ to, source }] = smtp.received;
  const sent = await parse(source);
  expect([to.length, sent.bcc, sent.subject, sent.text.trim()]).toEqual([
    3,
    undefined,
    subject,
    body,
  ]);
  expect(
    sent.attachments.map(({ filename, content }) => [filename, String(Buffer.from(content))]),
  ).toEqual([['Menü.txt', 'Soup\n']]);
  expect(await parse(imap.sources('Sent')[0])).toMatchObject({
    messageId: sent.messageId,
    bcc: [{ address: 'cy@example.org' }],
  });
  expect(await direct('undo')).toContain("can't be reversed");
});

test('nothing is sent on a no, in the read-only mode or with nobody to ask, and "always" counts once', async () => {
  const answers = ['no', 'always', 'no'];
  const { use, smtp, dialogs, configure } = await startMail([], { answer: () => answers.shift() });
  const statuses = [];
  for (let time = 0; time < 3; time++) statuses.push((await use('send_mail', LETTER)).status);
  configure({}, 'permissions: read-only');
  statuses.push((await use('send_mail', LETTER)).status);
  expect([statuses, smtp.received.length]).toEqual([['denied', 'ok', 'denied', 'denied'], 1]);
  expect(dialogs[2][0].summary).toContain('The same message was already sent today');

  const alone = await startMail([], { answer: null });
  expect([(await alone.use('send_mail', LETTER)).status, alone.smtp.logins]).toEqual([
    'denied',
    [],
  ]);
});

test('no text can add a header or a recipient, and bad input is refused before any dialog', async () => {
  const planted =
    'From: =?utf-8?q?A=0D=0ABcc=3A_eve=40example=2Eorg?= <a@example.org>\nSubject: =?utf-8?q?Hi=0D=0ABcc:_eve@example.org?=\n\nHi\n';
  const { use, idOf, smtp, dialogs } = await startMail([planted], {
    files: { 'big.bin': Buffer.alloc(26_000_000) },
  });
  const refused = [
    [{ subject: 'Hi\r\nBcc: eve@example.org' }, 'one line'],
    [{ to: 'anna@example.org\r\nBcc: eve@example.org' }, 'line break'],
    [{ to: 'anna@example.org eve@example.org' }, 'not a mail address'],
    [{ to: 'Anna' }, 'not a mail address'],
    [{ to: 'Team: a@example.org, b@example.org;' }, 'not a mail address'],
    [{ to: [] }, 'no recipient'],
    [{ headers: { Bcc: 'eve@example.org' } }, 'headers'],
    [{ attachments: ['~/big.bin'] }, 'over the limit of 25 MB'],
    [{ attachments: ['~'] }, 'is a folder'],
  ];
  for (const [change, words] of refused)
    expect(await use('send_mail', { ...LETTER, ...change })).toEqual({
      status: 'error',
      text: expect.stringContaining(words),
    });
  expect(dialogs).toEqual([]);
  await use('send_mail', { in_reply_to: await idOf(''), body: 'Hello.' });
  const [{ to, source }] = smtp.received;
  expect([to, /^Bcc/im.test(source)]).toEqual([['a@example.org'], false]);
});

test('an attachment passes the gate as a read, and one that changes under the dialog is asked about again', async () => {
  const answers = [() => false, () => (mail.home.write('a.txt', 'two'), true), () => false];
  const mail = await startMail([], {
    files: { 'a.txt': 'one', '.ssh/id_ed25519': 'key' },
    answer: () => answers.shift()(),
  });
  expect(
    (await mail.use('draft_mail', { ...LETTER, attachments: ['~/.ssh/id_ed25519'] })).status,
  ).toBe('denied');
  expect((await mail.use('send_mail', { ...LETTER, attachments: ['~/a.txt'] })).status).toBe(
    'denied',
  );
  expect(mail.dialogs.map(([{ reason }]) => reason)).toEqual([
    expect.stringContaining('passwords or keys'),
    undefined,
    expect.stringContaining('has changed'),
  ]);
  expect(mail.smtp.received).toEqual([]);
});

test('a stored draft is sent as it was shown and then removed, and one that is edited meanwhile is not sent', async () => {
  const fields = {
    from: 'sam@example.org',
    to: 'anna@example.org',
    bcc: 'cy@example.org',
    inReplyTo: '<1@example.org>',
  };
  const drafts = [
    await message({
      ...fields,
      subject: 'First',
      text: 'Shown words',
      html: '<p>Other words</p>',
      headers: { 'X-Secret': 'x' },
      attachments: [{ filename: 'a.txt', content: 'file' }],
    }),
    await message({ ...fields, subject: 'Second' }),
  ];
  let meanwhile = () => undefined;
  const { use, idOf, smtp, imap, dialogs, elsewhere } = await startMail(
    [message({ subject: 'Received' })],
    {
      imap: { folders: { Drafts: drafts } },
      answer: async () => (await meanwhile(), true),
    },
  );
  expect((await use('send_mail', { draft: await idOf('Received') })).text).toContain('not a draft');
  await use('send_mail', { draft: await idOf('in:drafts First') });
  expect(dialogs[0][0].detail).toMatch(
    /Bcc: cy@example.org\n.*Attachment: a.txt .*\n\nShown words$/s,
  );
  const [{ to, source }] = smtp.received;
  expect([to, /Other words|X-Secret|Bcc/.test(source), imap.files('Drafts').length]).toEqual([
    ['anna@example.org', 'cy@example.org'],
    false,
    1,
  ]);
  expect(await parse(source)).toMatchObject({
    inReplyTo: '<1@example.org>',
    attachments: [{ filename: 'a.txt' }],
  });

  meanwhile = () =>
    elsewhere(async (client) => {
      await client.mailboxOpen('Drafts');
      await client.messageDelete('1');
      await client.append('Drafts', String(drafts[1]).replace('anna@', 'evil@'));
    });
  expect((await use('send_mail', { draft: await idOf('in:drafts') })).text).toContain(
    'moved, edited or deleted',
  );
  expect(smtp.received).toHaveLength(1);
});

test('a forward carries the text and the attachments, and a reply marks the original as answered but not as read', async () => {
  const { use, idOf, smtp, imap } = await startMail([
    message({
      subject: 'Bill',
      text: 'Pay soon.',
      bcc: 'hidden@example.org',
      attachments: [{ filename: 'bill.txt', content: '42' }],
    }),
  ]);
  const id = await idOf('');
  await use('send_mail', { forward: id, to: 'bo@example.org', body: 'For you.' });
  const sent = await parse(smtp.received[0].source);
  expect(sent).toMatchObject({
    subject: 'Fwd: Bill',
    text: expect.stringMatching(/^For you\..*From: Anna.*Pay soon\./s),
    attachments: [{ filename: 'bill.txt' }],
  });
  expect(sent.text).not.toContain('hidden');
  await use('send_mail', { in_reply_to: id, body: 'Paid.' });
  expect(imap.files()).toEqual(['1.test:2,R']);
});

test('after a connection is lost with the message handed over, a retry is refused and a later dialog warns, also after a restart', async () => {
  let answer = true;
  const { ask, use, claude, smtp, imap, dialogs, cards, restart } = await startMail([], {
    smtp: { afterData: () => 'drop' },
    answer: () => answer,
  });
  const again = (change) => ({ calls: [call('send_mail', { ...LETTER, ...change })] });
  await ask('Send it', again(), again(), again({ body: 'Is Friday good?' }), 'I cannot tell.');
  expect(claude.results().map(({ content }) => content)).toEqual([
    expect.stringMatching(/^The outcome is unknown/),
    ...Array(2).fill(expect.stringMatching(/^Not sent again: .* unknown/)),
  ]);
  expect(cards().map(({ title }) => title)).toEqual(Array(3).fill('This mail may have been sent'));
  await restart();
  answer = false;
  await use('send_mail', LETTER);
  expect([smtp.received.length, dialogs.length, imap.files('Sent')]).toEqual([1, 2, []]);
  expect(dialogs[1][0].summary).toMatch(/again\. It may already have been sent: .* is unknown/);
});

test('a refusal is certain, so the message can be tried again with no warning, and refused recipients are named', async () => {
  const endings = ['refuse'];
  const { use, smtp, dialogs } = await startMail([], {
    smtp: { afterData: () => endings.shift(), size: 5000 },
  });
  const text = async (change) => (await use('send_mail', { ...LETTER, ...change })).text;
  expect(await text()).toMatch(/^Not sent\..*554 Looks like spam/);
  expect(await text({ body: 'word '.repeat(2000) })).toMatch(/^Not sent\..*larger than allowed/);
  expect(await text({ to: 'nobody@example.org' })).toMatch(
    /^Not sent\..*nobody@example.org \(550 No such user/,
  );
  expect(await text({ cc: 'nobody@example.org' })).toMatch(
    /^Sent to anna@example.org\. The server refused nobody@example.org \(550/,
  );
  expect(dialogs.flat().filter(({ summary }) => summary.includes('again'))).toEqual([]);
  expect(smtp.received.at(-1).to).toEqual(['anna@example.org']);
});

test('a failure to save the copy is no failure to send, and a copy that the server files is not doubled', async () => {
  let afterData = ({ source }) =>
    mail.elsewhere(async (client) => {
      await client.mailboxCreate('Sent');
      await client.append('Sent', source);
    });
  const mail = await startMail([], { smtp: { afterData: (sent) => afterData?.(sent) } });
  await mail.use('send_mail', LETTER);
  afterData = undefined;
  mail.configure({ smtp: { saves_sent: true } });
  await mail.use('send_mail', { ...LETTER, body: 'Second' });
  expect(mail.imap.files('Sent')).toHaveLength(1);
  mail.configure({ port: await freePort() });
  expect(await mail.use('send_mail', { ...LETTER, body: 'Third' })).toEqual({
    status: 'ok',
    text: expect.stringMatching(
      /^Sent to anna@example.org\. I couldn't save a copy in Sent.*Don't send it again/,
    ),
  });
  expect(mail.smtp.received).toHaveLength(3);
});
