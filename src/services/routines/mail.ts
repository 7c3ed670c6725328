import { addAbortListener } from 'node:events';
import { throwIfBug } from 'agent-harness';
import { ImapFlow } from 'imapflow';
import PostalMime from 'postal-mime';
import { Unavailable } from '../../master/unavailable.ts';
import { destinationOf, type Floor } from '../../settings/local-only.ts';
import type { Settings } from '../../settings/schema.ts';
import { Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';

const MAX_MESSAGES = 50;
const FETCHED_BYTES = 32_000;
const SHOWN_CHARACTERS = 500;
const PATIENCE_MS = 30_000;

/** Gives the newest unread messages as text. The mailbox is opened read-only, so none is even marked as read. */
export async function scanMail(
  { mail }: Settings,
  env: Environment,
  floor: Floor,
  signal: AbortSignal,
): Promise<string> {
  if (!mail) throw new Problem('This routine reads mail. Set "mail" in config.yaml.');
  const { host, port, user, mailbox, password_env: name, security } = mail;
  const pass = env[name];
  if (!pass)
    throw new Problem(
      `I have no password for the mail server. Enter ${name} in the settings, or set it.`,
    );
  await floor.admit('the mail server', `imap://${host}`);
  if (security === 'none' && (await destinationOf(`imap://${host}`)).reach !== 'machine')
    throw new Problem(
      'The password would cross the network in the clear. Set "security" under "mail" to tls or starttls.',
    );
  const client = new ImapFlow({
    host,
    port: port ?? (security === 'tls' ? 993 : 143),
    secure: security === 'tls',
    doSTARTTLS: security === 'starttls',
    auth: { user, pass },
    logger: false,
    connectionTimeout: PATIENCE_MS,
    socketTimeout: PATIENCE_MS,
  }).on('error', () => undefined);
  using _ = addAbortListener(signal, client.close.bind(client));
  try {
    await client.connect();
    await client.mailboxOpen(mailbox, { readOnly: true });
    const unread = (await client.search({ seen: false }, { uid: true })) || [];
    const newest = unread.slice(-MAX_MESSAGES);
    const messages =
      newest.length > 0
        ? await client.fetchAll(newest, { source: { maxLength: FETCHED_BYTES } }, { uid: true })
        : [];
    const shown = await Promise.all(messages.map(({ source }) => summaryOf(source ?? Buffer.of())));
    return [
      `Unread in ${mailbox}: ${unread.length}. The newest ${shown.length} follow.`,
      ...shown,
    ].join('\n\n');
  } catch (error) {
    throwIfBug(error);
    // The library's own errors may quote the login.
    const refused = error instanceof Error && 'authenticationFailed' in error;
    const Kind = refused ? Problem : Unavailable;
    throw new Kind(
      refused
        ? `${host} refused the login. Check "user" under "mail", and ${name}.`
        : `I couldn't read ${mailbox} on ${host}. Check "mail" in config.yaml.`,
    );
  } finally {
    client.close();
  }
}

async function summaryOf(source: Buffer): Promise<string> {
  const { from, subject = '', date = '', text, html = '' } = await PostalMime.parse(source);
  const body = (text ?? html.replace(/<(style|script)\b.*?<\/\1>|<[^>]*>/gis, ' '))
    .replace(/\s+/g, ' ')
    .trim();
  return `From: ${`${from?.name ?? ''} <${from?.address ?? ''}>`.trim()}\nDate: ${date}\nSubject: ${subject}\n${body.slice(0, SHOWN_CHARACTERS).toWellFormed()}`;
}
