import { readFileSync } from 'node:fs';
import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';
import { PASSWORD } from './dovecot.ts';

const refusal = (responseCode, message) => Object.assign(new Error(message), { responseCode });

/**
 * A real SMTP server on loopback. It refuses addresses that start with "nobody". Once it has a whole message it awaits
 * `afterData`, which may give 'drop' to hang up without a word, or 'refuse'.
 */
export async function startSmtp({ certificate, secure = false, afterData, size } = {}) {
  const [received, logins] = [[], []];
  const server = new SMTPServer({
    secure,
    size,
    ...(certificate
      ? { cert: readFileSync(certificate.certFile), key: readFileSync(certificate.keyFile) }
      : { disabledCommands: ['STARTTLS'] }),
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth({ username, password }, session, done) {
      logins.push({ username, secure: session.secure });
      done(password === PASSWORD ? null : refusal(535, 'Wrong password'), { user: username });
    },
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith('nobody') ? refusal(550, 'No such user') : null),
    async onData(stream, { envelope }, done) {
      const source = String(await buffer(stream).catch(() => ''));
      const message = {
        from: envelope.mailFrom.address,
        to: envelope.rcptTo.map(({ address }) => address),
        source,
      };
      received.push(message);
      const ending = await afterData?.(message);
      if (ending === 'drop') for (const socket of sockets) socket.destroy();
      else done(ending === 'refuse' ? refusal(554, 'Looks like spam') : null);
    },
  }).on('error', () => undefined);
  const sockets = new Set();
  server.server.on('connection', (socket) => sockets.add(socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => new Promise((closed) => server.close(closed)));
  return { port: server.server.address().port, received, logins };
}
