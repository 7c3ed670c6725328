import { chmodSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect } from 'vitest';
import { scratch } from './home.ts';
import { run, start } from './processes.ts';

export const PASSWORD = 'correct-horse-battery';

/** A real IMAP server on loopback, whose user "sam" has these messages unread. */
export async function startDovecot(messages) {
  const folder = scratch();
  const inbox = join(folder, 'mail');
  for (const part of ['cur', 'new', 'tmp']) mkdirSync(join(inbox, part), { recursive: true });
  messages.forEach((text, at) =>
    writeFileSync(join(inbox, 'cur', `${at + 1}.test:2,`), text.replaceAll('\n', '\r\n')),
  );
  // It refuses to read mail as root.
  const user = process.getuid() === 0 ? 'nobody' : userInfo().username;
  const group = await run('id', ['-gn', user]);
  chmodSync(folder, 0o755);
  await run('chown', ['-R', user, inbox]);
  const probe = createServer().listen(0, '127.0.0.1');
  await expect.poll(() => probe.address()).not.toBeNull();
  const { port } = probe.address();
  await new Promise((closed) => probe.close(closed));
  const unprivileged =
    process.getuid() === 0
      ? ''
      : `default_internal_user = ${user}\ndefault_internal_group = ${group}\ndefault_login_user = ${user}`;
  writeFileSync(
    join(folder, 'dovecot.conf'),
    `base_dir = ${folder}/run\nstate_dir = ${folder}/state\nlog_path = /dev/stderr\nprotocols = imap\nlisten = 127.0.0.1\nssl = no
    first_valid_uid = 1\nmail_location = maildir:${inbox}\nauth_failure_delay = 0\n${unprivileged}
    passdb {\n driver = static\n args = password=${PASSWORD} nodelay=y\n}
    userdb {\n driver = static\n args = uid=${user} gid=${group} home=${inbox}\n}
    service anvil {\n chroot =\n}
    service imap-login {\n chroot =\n inet_listener imap {\n port = ${port}\n }\n}\n`,
  );
  const server = start('/usr/sbin/dovecot', ['-F', '-c', join(folder, 'dovecot.conf')]);
  await expect.poll(() => server.stderr).toContain('starting up');
  return { port, files: () => readdirSync(join(inbox, 'cur')) };
}
