// Turns the `mail` settings into servers that may be contacted.
import { Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { fetchKey, hasKey } from '../../lib/secrets/stored-keys.ts';
import { destinationOf, type Floor, type Service } from '../../settings/local-only.ts';
import type { MailSettings } from '../../settings/mail.ts';
import type { Person } from './types.ts';

export interface Account {
  settings: MailSettings | undefined;
  env: Environment;
  floor: Pick<Floor, 'admit'>;
}

export interface Server {
  protocol: 'IMAP' | 'SMTP';
  /** Messages name this group of settings. */
  group: 'mail' | 'mail.smtp';
  host: string;
  port: number;
  security: MailSettings['security'];
  user: string;
  password: string;
  passwordName: string;
  /** This is the fingerprint of the one certificate that the user trusts for it. */
  certificate: string | undefined;
  timeoutMs: number;
}

const SMTP_TLS_PORT = 465;
const SMTP_PORT = 587;

export function isSetUp(settings: MailSettings | undefined): settings is MailSettings & {
  host: string;
  user: string;
} {
  return settings?.host !== undefined && settings.user !== undefined;
}

export function required({ settings }: Account): MailSettings & { host: string; user: string } {
  if (isSetUp(settings)) return settings;
  throw new Problem(
    'Mail is not set up. Give "host" and "user" under "mail" in config.yaml, or on the Settings page.',
  );
}

export function imapServer(account: Account): Promise<Server> {
  const { host, port, security, user, password_env, certificate } = required(account);
  return admit(account, {
    protocol: 'IMAP',
    group: 'mail',
    host,
    port: port ?? (security === 'tls' ? 993 : 143),
    security,
    user,
    passwordName: password_env,
    certificate,
  });
}

export function smtpServer(account: Account): Promise<Server> {
  const { smtp, user, password_env, certificate } = required(account);
  if (smtp.host === undefined)
    throw new Problem(
      'Sending is not set up. Give "host" under "mail.smtp" in config.yaml, or on the Settings page. A draft can be saved without it.',
    );
  const security =
    smtp.security ?? ((smtp.port ?? SMTP_TLS_PORT) === SMTP_TLS_PORT ? 'tls' : 'starttls');
  return admit(account, {
    protocol: 'SMTP',
    group: 'mail.smtp',
    host: smtp.host,
    port: smtp.port ?? (security === 'tls' ? SMTP_TLS_PORT : SMTP_PORT),
    security,
    user: smtp.user ?? user,
    passwordName:
      smtp.password_env ?? (hasKey(account.env, 'SMTP_PASSWORD') ? 'SMTP_PASSWORD' : password_env),
    certificate: smtp.certificate ?? certificate,
  });
}

/** Gives the sender of new messages, and every address that is the user's own. */
export function identityOf(account: Account): { me: Person; own: string[] } {
  const { address, name = '', user, aliases, smtp } = required(account);
  const own = [address, smtp.user, user, ...aliases].flatMap((one) =>
    one?.includes('@') ? one : [],
  );
  if (own[0] === undefined)
    throw new Problem(
      'I don\'t know your mail address. Give "address" under "mail" in config.yaml, or on the Settings page.',
    );
  return { me: { name, address: own[0] }, own: own.map((one) => one.toLowerCase()) };
}

/** Lists the servers for `jarvis privacy`. */
export function mailServices(settings: MailSettings | undefined): Service[] {
  return Object.entries({ IMAP: settings?.host, SMTP: settings?.smtp.host }).flatMap(
    ([name, host]) => (host ? { what: 'mail', name, address: addressOf(name, host) } : []),
  );
}

function addressOf(protocol: string, host: string): string {
  return `${protocol}://${host}`.toLowerCase();
}

async function admit(
  account: Account,
  server: Omit<Server, 'password' | 'timeoutMs'>,
): Promise<Server> {
  const { protocol, group, host, security, passwordName } = server;
  const address = addressOf(protocol, host);
  await account.floor.admit('the mail server', address);
  const password = await fetchKey(account.env, passwordName);
  if (!password)
    throw new Problem(
      `I have no password for the mail server. Enter ${passwordName} in the settings, or set it.`,
    );
  if (security === 'none' && (await destinationOf(address)).reach !== 'machine')
    throw new Problem(
      `The password would cross the network in the clear. Set "security" under "${group}" to tls or starttls.`,
    );
  return { ...server, password, timeoutMs: required(account).timeout_seconds * 1000 };
}
