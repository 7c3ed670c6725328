import { expect, test } from 'vitest';
import { parseQuery } from '../../skills/mail/query.ts';
import { replyTo } from '../../skills/mail/replies.ts';
import { readMailRequest } from '../../skills/mail/requests.ts';
import { describeQuery } from '../../skills/mail/wording.ts';
import { call } from '../support/claude-server.ts';
import { CONFIG } from '../support/home.ts';
import { routerSureOf } from '../support/intents.ts';
import { startJarvis } from '../support/jarvis.ts';

/** This is a Wednesday. */
const NOW = { ms: Date.parse('2027-03-10T15:00Z'), zone: 'America/New_York' };

test.each([
  ['*', 'any message'],
  ['latest emails', 'any message'],
  ['my last email', 'any message'],
  ['mail from me', 'from has "sam@example.org"'],
  ['new mail', 'unread'],
  [
    'UNSEEN FROM "Anna Berg" SINCE 1-Mar-2027',
    'unread, from has "Anna Berg", since Mon 2027-03-01 00:00',
  ],
  ['New York', 'text has "New", text has "York"'],
  ['unread emails from Anna about the invoice', 'unread, from has "Anna", text has "invoice"'],
  ['flight from Paris', 'text has "flight", text has "Paris"'],
  ['“USA today” -subject:sale', 'text has "USA today", not subject has "sale"'],
  ['from: anna@example.org', 'from has "anna@example.org"'],
  ['from:(anna OR bo) is:read', '(from has "anna" or from has "bo"), read'],
  ['Re:hello https://example.org/a', 'text has "re:hello", text has "https://example.org/a"'],
  [
    'mail from yesterday with attachments',
    'since Tue 2027-03-09 00:00, before Wed 2027-03-10 00:00, with an attachment',
  ],
  ['since last week', 'since Mon 2027-03-01 00:00'],
  ['in the last 3 days', 'since Sun 2027-03-07 00:00, before Thu 2027-03-11 00:00'],
  ['tax in December', 'text has "tax", since Tue 2026-12-01 00:00, before Fri 2027-01-01 00:00'],
  ['since Monday', 'since Mon 2027-03-08 00:00'],
  ['on:today', 'since Wed 2027-03-10 00:00, before Thu 2027-03-11 00:00'],
  ['after:2027/1/5 until:2027-01-31', 'since Tue 2027-01-05 00:00, before Mon 2027-02-01 00:00'],
  ['newer_than:2d larger:5M', 'larger than 5 MB, since Mon 2027-03-08 00:00'],
])('the query "%s" means: %s', (query, meaning) => {
  expect(
    describeQuery(
      parseQuery(query, NOW, () => 'sam@example.org'),
      NOW,
    ),
  ).toBe(meaning);
});

test.each([
  ['unread', 'usual'],
  ['invoice', 'most'],
  ['drafts', { folder: 'drafts' }],
  ['invoice in the Taxes folder', { folder: 'Taxes' }],
  ['folder:"Old mail"', { folder: 'Old mail' }],
])('the query "%s" looks in %j', (query, where) => {
  expect(parseQuery(query, NOW).where).toEqual(where);
});

test.each([
  ['since:01/02/2027', /as a date/],
  ['before:2027-02-30', /as a date/],
  ['is:important', /These work/],
  ['in:sent OR in:inbox', /one folder/],
  ['tax OR has:attachment', /in turn/],
  ['word '.repeat(31), /30 terms/],
  ['('.repeat(50), /brackets/],
])('the query "%s" is refused rather than guessed at', (query, words) => {
  expect(() => parseQuery(query, NOW)).toThrow(words);
});

test.each([
  ['Do I have any new mail', {}],
  ["emails I haven't read yet", {}],
  ['Did I get an email from Anna Berg', { query: 'from:Anna from:Berg' }],
  ['any new mail today', { query: 'is:unread on:today' }],
  ["what's my latest email", { query: 'newest', limit: 1 }],
  ['what are my latest emails', { query: 'newest' }],
  ['my newest unread message', { limit: 1 }],
  ['any mail from my boss', { text: 'any mail from my boss' }],
  ['any urgent emails', { text: 'any urgent emails' }],
  ['read me my new mail', { text: 'read me my new mail' }],
  ['delete my unread mail', undefined],
])('"%s" gives the slots %j', (text, slots) => {
  expect(readMailRequest({ text, words: text.toLowerCase() })).toEqual(slots);
});

test('a plain question about new mail needs no model once there is an account', async () => {
  const { route } = routerSureOf('mail.unread', {
    settings: { mail: { host: 'imap.example.org' } },
  });
  expect(await route('any new email')).toEqual({
    name: 'search_mail',
    input: { query: 'is:unread' },
  });
  expect(await route('any urgent email')).toBe('model');
  expect(await routerSureOf('mail.unread').route('any new email')).toBe('model');
});

test("an answer to one's own message goes to its recipients, and a long thread keeps its first id", () => {
  const [me, anna] = ['Me@work.example', 'anna@example.org'].map((address) => ({
    name: '',
    address,
  }));
  const references = Array.from({ length: 30 }, (_, at) => `<${at}@x>`);
  const original = {
    from: [me],
    replyTo: [me],
    to: [anna],
    cc: [],
    subject: 'RE: Plan',
    messageId: '<30@x>',
    references,
  };
  expect(
    replyTo(original, { own: ['sam@example.org', 'me@work.example'], toAll: false }),
  ).toMatchObject({
    fromAddress: 'Me@work.example',
    to: [anna],
    subject: 'Re: Plan',
    references: ['<0@x>', ...references.slice(12), '<30@x>'],
  });
});

// Each of these is refused before a connection is tried. No resolver is asked for a name with an empty label.
const REMOTE = 'host: imap..example, user: sam@example.org, smtp: { host: smtp..example';

test.each([
  ['no account', '', /Mail is not set up/],
  ['Local only', `mail: { ${REMOTE} } }\nresidency_floor: machine`, /Refused: .* Local only is on/],
  [
    'no encryption to another machine',
    `mail: { security: none, ${REMOTE}, security: none } }`,
    /in the clear/,
  ],
])('with %s, neither searching nor sending starts', async (_, config, words) => {
  const { direct, dialogs } = await startJarvis({
    files: { [CONFIG]: config },
    env: { IMAP_PASSWORD: 'correct-horse' },
  });
  expect(await direct('search_mail', { query: 'unread' })).toMatch(words);
  expect(await direct('send_mail', { to: 'anna@example.org', body: 'Hi' })).toMatch(words);
  expect(dialogs).toEqual([]);
});

test('a password that Jarvis holds cannot be sent by its placeholder', async () => {
  const { calls, dialogs } = await startJarvis({
    files: { [CONFIG]: `mail: { ${REMOTE} } }` },
    env: { IMAP_PASSWORD: 'correct-horse' },
  });
  const [{ status }] = await calls(
    call('send_mail', { to: 'anna@example.org', body: 'It is [key hidden]' }),
  );
  expect([status, dialogs]).toEqual(['denied', []]);
});

test.each([
  ['search_mail', { query: '' }],
  ['read_mail', { id: 'a' }],
  ['save_attachment', { id: 'a', attachment: 1 }],
  ['mark_mail', { ids: ['a'] }],
  ['draft_mail', {}],
  ['send_mail', {}],
  ['play_music', {}],
  ['search_music', {}],
])('%s refuses a key that it does not know, and names its own', async (name, input) => {
  const { direct } = await startJarvis();
  expect(await direct(name, { ...input, artist: 'Nina Simone' })).toMatch(
    /"artist". This tool takes only: \w+/,
  );
});
