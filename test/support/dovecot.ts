import { once } from 'node:events';
import {
  chmodSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  utimesSync,
  writeFileSync,
} from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { basename, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { scratch } from './home.ts';
import { run, start } from './processes.ts';

export const PASSWORD = 'correct-horse-battery';

/** Gives a port on loopback that nothing listens on. */
export async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  return port;
}

/** A message is its source, or `{ source, flags, at }` with Maildir's letters for flags and its time of arrival. */
function fill(folder, messages) {
  for (const part of ['cur', 'new', 'tmp']) mkdirSync(join(folder, part), { recursive: true });
  for (const [index, message] of messages.entries()) {
    const { source = message, flags = '', at } = message.source ? message : {};
    const path = join(folder, 'cur', `${index + 1}.test:2,${flags}`);
    writeFileSync(path, Buffer.isBuffer(source) ? source : source.replaceAll('\n', '\r\n'));
    if (at) utimesSync(path, new Date(at), new Date(at));
  }
}

/**
 * A real IMAP server on loopback, whose user "sam" has these messages in the inbox. With a `certificate`, `port` offers
 * STARTTLS and `tlsPort` has TLS. `config` is added to Dovecot's own.
 */
export async function startDovecot(
  messages,
  { folders = {}, certificate, config = '', cleanUp = onTestFinished } = {},
) {
  const folder = scratch(cleanUp);
  const inbox = join(folder, 'mail');
  const pathOf = (name) => (name === 'INBOX' ? inbox : join(inbox, `.${name}`));
  for (const [name, held] of Object.entries({ INBOX: messages, ...folders }))
    fill(pathOf(name), held);
  // It refuses to read mail as root.
  const user = process.getuid() === 0 ? 'nobody' : userInfo().username;
  const group = await run('id', ['-gn', user]);
  chmodSync(folder, 0o755);
  await run('chown', ['-R', user, inbox]);
  const [port, tlsPort] = [await freePort(), certificate ? await freePort() : 0];
  const ssl = certificate
    ? `ssl = yes\nssl_cert = <${certificate.certFile}\nssl_key = <${certificate.keyFile}`
    : 'ssl = no';
  const unprivileged =
    process.getuid() === 0
      ? ''
      : `default_internal_user = ${user}\ndefault_internal_group = ${group}\ndefault_login_user = ${user}`;
  writeFileSync(
    join(folder, 'dovecot.conf'),
    `base_dir = ${folder}/run\nstate_dir = ${folder}/state\nlog_path = /dev/stderr\nprotocols = imap\nlisten = 127.0.0.1\n${ssl}
    first_valid_uid = 1\nmail_location = maildir:${inbox}\nauth_failure_delay = 0\n${unprivileged}
    passdb {\n driver = static\n args = password=${PASSWORD} nodelay=y\n}
    userdb {\n driver = static\n args = uid=${user} gid=${group} home=${inbox}\n}
    service anvil {\n chroot =\n}
    service imap-login {\n chroot =\n inet_listener imap {\n port = ${port}\n }\n inet_listener imaps {\n port = ${tlsPort}\n }\n}\n${config}\n`,
  );
  const server = start('/usr/sbin/dovecot', ['-F', '-c', join(folder, 'dovecot.conf')], {
    // It takes over a second to exit, which no test needs to wait for.
    cleanUp: (stop) => cleanUp(() => void stop()),
  });
  while (!server.stderr.includes('starting up')) {
    const isOver = await Promise.race([
      once(server.child.stderr, 'data').then(() => false),
      server.exited,
    ]);
    if (isOver) throw new Error(`Dovecot didn't start: ${server.stderr}`);
  }
  const paths = (name) =>
    ['cur', 'new']
      .map((part) => join(pathOf(name), part))
      .filter((part) => existsSync(part))
      .flatMap((part) => readdirSync(part).map((file) => join(part, file)));
  return {
    port,
    tlsPort,
    inbox,
    log: () => server.stderr,
    /** A file's name ends in its flags, such as S for a message that has been read. */
    files: (name = 'INBOX') => paths(name).map((path) => basename(path)),
    sources: (name) => paths(name).map((path) => readFileSync(path, 'utf8')),
  };
}
