// Turns the `mail` settings into servers that may be contacted.
import { Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { fetchKey, hasKey } from '../../lib/secrets/stored-keys.ts';
import { sayPasswordSource } from '../../platform/secrets/account-keys.ts';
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

function isSetUp(settings: MailSettings | undefined): settings is MailSettings & {
  host: string;
  user: string;
} {
  return settings?.host !== undefined && settings.user !== undefined;
}

export function required({ settings }: Account): MailSettings & { host: string; user: string } {
  if (isSetUp(settings)) return settings;
  throw new Problem('Mail is not set up. Add your account under Mail in Settings.');
}

export function imapServer(account: Account): Promise<Server> {
  const { host, port, security, user, password_env, certificate } = required(account);
  return admit(account, {
    protocol: 'IMAP',
    host,
    port: port ?? (security === 'tls' ? 993 : 143),
    security,
    user,
    passwordName: password_env,
    certificate,
  });
}

export function smtpServer(account: Account): Promise<Server> {
  const settings = required(account);
  const { smtp, user, certificate } = settings;
  if (smtp.host === undefined)
    throw new Problem(
      'Sending is not set up. Enter a server for sending under Mail in Settings. A draft can be saved without it.',
    );
  const security = smtpSecurity(settings);
  return admit(account, {
    protocol: 'SMTP',
    host: smtp.host,
    port: smtp.port ?? (security === 'tls' ? SMTP_TLS_PORT : SMTP_PORT),
    security,
    user: smtp.user ?? user,
    passwordName: smtpPasswordName(settings, account.env),
    certificate: smtp.certificate ?? certificate,
  });
}

export function smtpSecurity({ smtp }: MailSettings): MailSettings['security'] {
  return smtp.security ?? ((smtp.port ?? SMTP_TLS_PORT) === SMTP_TLS_PORT ? 'tls' : 'starttls');
}

export function smtpPasswordName({ smtp, password_env }: MailSettings, env: Environment): string {
  return smtp.password_env ?? (hasKey(env, 'SMTP_PASSWORD') ? 'SMTP_PASSWORD' : password_env);
}

/** Gives the sender of new messages, and every address that is the user's own. */
export function identityOf(account: Account): { me: Person; own: string[] } {
  const { address, name = '', user, aliases, smtp } = required(account);
  const own = [address, smtp.user, user, ...aliases].flatMap((one) =>
    one?.includes('@') ? one : [],
  );
  if (own[0] === undefined)
    throw new Problem("I don't know your mail address. Enter it under Mail in Settings.");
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
  const { protocol, host, security, passwordName } = server;
  const address = addressOf(protocol, host);
  await account.floor.admit('the mail server', address);
  const password = await fetchKey(account.env, passwordName);
  if (!password)
    throw new Problem(
      `I have no password for the mail server. Enter it under Mail in Settings.${sayPasswordSource(passwordName)}`,
    );
  if (security === 'none' && (await destinationOf(address)).reach !== 'machine')
    throw new Problem(
      `The password would cross the network in the clear. Choose TLS or STARTTLS as the encryption for ${host}.`,
    );
  return { ...server, password, timeoutMs: required(account).timeout_seconds * 1000 };
}
