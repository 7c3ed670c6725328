import { once } from 'node:events';
import { createConnection, createServer } from 'node:net';
import { expect, onTestFinished, test } from 'vitest';
import { freePort } from '../test/support/dovecot.ts';
import { CONFIG } from '../test/support/home.ts';
import { message, selfSigned, startMail } from '../test/support/mail.ts';
import { startSmtp } from '../test/support/smtp-server.ts';

const LETTER = { to: 'anna@example.org', body: 'Hello.' };
const UNREAD = { query: 'unread' };

async function listen(onSocket) {
  const server = createServer((socket) => onSocket(socket.on('error', () => undefined))).listen(
    0,
    '127.0.0.1',
  );
  await once(server, 'listening');
  onTestFinished(() => void server.close());
  return server.address().port;
}

test.each(['tls', 'starttls'])(
  'with %s, a self-signed certificate gets no password until the user trusts that very one',
  async (security) => {
    const [certificate, other] = [await selfSigned(), await selfSigned()];
    const { use, cards, configure, imap, smtp } = await startMail([message({})], {
      imap: { certificate },
      smtp: { certificate, secure: security === 'tls' },
    });
    const both = async (trusted) => {
      configure({
        security,
        port: security === 'tls' ? imap.tlsPort : imap.port,
        certificate: trusted,
        smtp: { security },
      });
      return [(await use('search_mail', UNREAD)).text, (await use('send_mail', LETTER)).text];
    };
    for (const text of await both()) {
      expect(text).toContain('is self-signed');
      expect(text).not.toContain(certificate.fingerprint);
    }
    expect(cards().map(({ text }) => text)).toEqual(Array(2).fill(certificate.fingerprint));
    for (const text of await both(other.fingerprint))
      expect(text).toContain('not the one that you trusted');
    expect([imap.log().includes('Login:'), smtp.logins]).toEqual([false, []]);
    expect((await use('write_file', { path: `~/${CONFIG}`, content: 'mail: {}' })).status).toBe(
      'denied',
    );
    expect(await both(certificate.fingerprint.toLowerCase())).toEqual([
      expect.stringMatching(/^1 unread/),
      'Sent to anna@example.org.',
    ]);
    expect(smtp.logins).toEqual([{ username: 'sam', secure: true }]);
  },
);

test('each fault of a server has its own message', async () => {
  const { use, configure, imap, smtp } = await startMail([message({})], {
    env: { WRONG_PASSWORD: 'not-this-one' },
  });
  const [closed, silent] = [await freePort(), await listen(() => undefined)];
  // No resolver is asked for a name with an empty label.
  const faults = [
    [{ host: 'no..such', security: 'tls' }, /no address in DNS/],
    [{ port: closed }, /refused the connection/],
    [{ port: silent }, /timed out/, 0.2],
    [{ password_env: 'WRONG_PASSWORD' }, /refused the login.*WRONG_PASSWORD/],
    [{ password_env: 'UNSET_PASSWORD' }, /no password.*UNSET_PASSWORD/],
    [{ security: 'starttls' }, /wouldn't start TLS/],
    [{ security: 'tls' }, /couldn't agree on TLS/],
  ];
  for (const [change, words, timeout_seconds] of faults) {
    configure({ ...change, timeout_seconds });
    expect
      .soft(await use('search_mail', UNREAD))
      .toEqual({ status: 'error', text: expect.stringMatching(words) });
    configure({ smtp: change, timeout_seconds });
    expect
      .soft(await use('send_mail', LETTER))
      .toEqual({ status: 'error', text: expect.stringMatching(words) });
  }
  expect([smtp.logins.length, smtp.received]).toEqual([1, []]);

  configure({ mailbox: 'Post' });
  expect((await use('search_mail', UNREAD)).text).toBe(
    'There is no mailbox "Post" on the server. Its folders are INBOX.',
  );
  const refusing = await listen((socket) => {
    const upstream = createConnection(imap.port, '127.0.0.1').on('error', () => undefined);
    upstream.pipe(socket);
    socket.on('close', () => upstream.destroy());
    socket.on('data', (data) => {
      const [, tag] = /^(\S+) UID SEARCH/.exec(String(data)) ?? [];
      if (tag) socket.write(`${tag} NO Search is unavailable\r\n`);
      else upstream.write(data);
    });
  });
  configure({ port: refusing });
  expect(await use('search_mail', UNREAD)).toEqual({
    status: 'error',
    text: expect.stringContaining('refused the search'),
  });
});

test('a server that never answers the message leaves the outcome unknown', async () => {
  const { use, configure } = await startMail();
  const stalled = await startSmtp({ afterData: () => new Promise(() => undefined) });
  configure({ timeout_seconds: 1.5, smtp: { port: stalled.port } });
  expect((await use('send_mail', LETTER)).text).toMatch(/^The outcome is unknown/);
});
