import { X509Certificate } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ImapFlow } from 'imapflow';
import MailComposer from 'nodemailer/lib/mail-composer';
import { call } from './claude-server.ts';
import { PASSWORD, startDovecot } from './dovecot.ts';
import { CONFIG, scratch } from './home.ts';
import { startJarvis } from './jarvis.ts';
import { run } from './processes.ts';
import { startSmtp } from './smtp-server.ts';

/** Writes a message's source from nodemailer's fields. */
export function message(fields) {
  const usual = { from: 'Anna Berg <anna@example.org>', to: 'sam@example.org', text: 'Hello.' };
  const root = new MailComposer({ ...usual, ...fields, newline: 'windows' }).compile();
  root.keepBcc = true;
  return root.build();
}

export async function selfSigned() {
  const folder = scratch();
  const [certFile, keyFile] = [join(folder, 'cert.pem'), join(folder, 'key.pem')];
  const options =
    '-x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -days 2 -subj /CN=127.0.0.1 -addext subjectAltName=IP:127.0.0.1';
  await run('openssl', ['req', ...options.split(' '), '-keyout', keyFile, '-out', certFile]);
  return {
    certFile,
    keyFile,
    fingerprint: new X509Certificate(readFileSync(certFile)).fingerprint256,
  };
}

export function mailConfig(imap, smtp, { smtp: sending, ...others } = {}) {
  const local = { host: '127.0.0.1', security: 'none' };
  const mail = { ...local, port: imap.port, user: 'sam', address: 'sam@example.org', ...others };
  return `mail: ${JSON.stringify({ ...mail, smtp: smtp && { ...local, port: smtp.port, ...sending } })}\n`;
}

/** The daemon in this process, with an account on a real Dovecot and a real SMTP server. */
export async function startMail(
  inbox = [],
  { imap: imapOptions, smtp: smtpOptions, settings, files, ...options } = {},
) {
  const imap = await startDovecot(await Promise.all(inbox), imapOptions);
  const smtp = await startSmtp(smtpOptions);
  const jarvis = await startJarvis({
    ...options,
    env: { IMAP_PASSWORD: PASSWORD, ...options.env },
    files: { [CONFIG]: mailConfig(imap, smtp, settings), ...files },
  });
  const use = async (name, input) => (await jarvis.calls(call(name, input)))[0];
  return {
    ...jarvis,
    imap,
    smtp,
    use,
    configure: (changed, more = '') =>
      jarvis.home.write(CONFIG, mailConfig(imap, smtp, changed) + more),
    idOf: async (query) => /^id: (\S+)/m.exec((await use('search_mail', { query })).text)[1],
    /** Does something as the user's own mail program would. */
    async elsewhere(work) {
      const auth = { user: 'sam', pass: PASSWORD };
      const client = new ImapFlow({
        host: '127.0.0.1',
        port: imap.port,
        secure: false,
        doSTARTTLS: false,
        auth,
        logger: false,
      });
      await client.connect();
      await work(client).finally(() => client.logout());
    },
  };
}

/** The mail form, as it is once the user has typed an address and these fields. */
export function mailForm(fields) {
  const empty =
    'password name user host port certificate smtpHost smtpPort smtpCertificate smtpUser smtpPassword';
  return {
    ...Object.fromEntries(empty.split(' ').map((field) => [field, ''])),
    address: 'sam@example.org',
    security: 'tls',
    smtpSecurity: 'tls',
    ...fields,
  };
}
