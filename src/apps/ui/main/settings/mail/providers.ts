// Guesses an account's servers from its address, without asking anyone.
import type { MailForm } from '../../../../../protocol/window/mail.ts';

type Servers = Pick<
  MailForm,
  'host' | 'port' | 'security' | 'smtpHost' | 'smtpPort' | 'smtpSecurity'
>;

interface Provider extends Partial<Servers> {
  domains: RegExp;
  /** Says what the provider wants in place of the usual password, or before it works. */
  advice?: string;
}

const STARTTLS = { smtpSecurity: 'starttls' };
const appPassword = (name: string): string =>
  `${name} needs an app password, which you make in your account's security settings.`;
const turnOn = (name: string): string => `First turn on IMAP in the settings on ${name}'s site.`;

const PROVIDERS: Provider[] = [
  {
    domains: /^(gmail|googlemail)\.com$/,
    host: 'imap.gmail.com',
    smtpHost: 'smtp.gmail.com',
    advice: appPassword('Gmail'),
  },
  {
    domains: /^(icloud|me|mac)\.com$/,
    host: 'imap.mail.me.com',
    smtpHost: 'smtp.mail.me.com',
    ...STARTTLS,
    advice: appPassword('iCloud'),
  },
  {
    domains: /^fastmail\.(com|fm)$/,
    host: 'imap.fastmail.com',
    smtpHost: 'smtp.fastmail.com',
    advice: appPassword('Fastmail'),
  },
  {
    domains: /^(yahoo\.(com|co\.uk|de|fr|ca)|ymail\.com)$/,
    host: 'imap.mail.yahoo.com',
    smtpHost: 'smtp.mail.yahoo.com',
    advice: appPassword('Yahoo'),
  },
  {
    domains: /^aol\.com$/,
    host: 'imap.aol.com',
    smtpHost: 'smtp.aol.com',
    advice: appPassword('AOL'),
  },
  {
    domains: /^(outlook|hotmail|live|msn)\.(com|co\.uk|de|fr)$/,
    host: 'outlook.office365.com',
    smtpHost: 'smtp-mail.outlook.com',
    ...STARTTLS,
    advice: "Microsoft refuses passwords for most accounts, and Jarvis can't use its own sign-in.",
  },
  {
    domains: /^gmx\.(de|net|at|ch)$/,
    host: 'imap.gmx.net',
    smtpHost: 'mail.gmx.net',
    advice: turnOn('GMX'),
  },
  {
    domains: /^gmx\.(com|co\.uk|fr)$/,
    host: 'imap.gmx.com',
    smtpHost: 'mail.gmx.com',
    advice: turnOn('GMX'),
  },
  {
    domains: /^web\.de$/,
    host: 'imap.web.de',
    smtpHost: 'smtp.web.de',
    ...STARTTLS,
    advice: turnOn('WEB.DE'),
  },
  { domains: /^posteo\.(de|net|org|eu)$/, host: 'posteo.de', smtpHost: 'posteo.de' },
  {
    domains: /^zoho(mail)?\.com$/,
    host: 'imap.zoho.com',
    smtpHost: 'smtp.zoho.com',
    advice: turnOn('Zoho'),
  },
  {
    domains: /^(proton\.me|protonmail\.(com|ch)|pm\.me)$/,
    host: '127.0.0.1',
    port: '1143',
    security: 'starttls',
    smtpHost: '127.0.0.1',
    smtpPort: '1025',
    ...STARTTLS,
    advice: 'Proton Mail Bridge must be running. Enter the password that it shows.',
  },
];

const domainOf = (address: string): string =>
  /@([\w.-]+)$/.exec(address.trim())?.[1]?.toLowerCase() ?? '';

const providerOf = (address: string): Provider | undefined =>
  PROVIDERS.find(({ domains }) => domains.test(domainOf(address)));

export const adviceFor = (address: string): string | undefined => providerOf(address)?.advice;

/** Most other providers put "imap." and "smtp." before their own name. */
export function guessServers(address: string): Servers {
  const [domain, known] = [domainOf(address), providerOf(address)];
  return {
    host: known?.host ?? (domain && `imap.${domain}`),
    port: known?.port ?? '',
    security: known?.security ?? 'tls',
    smtpHost: known?.smtpHost ?? (domain && `smtp.${domain}`),
    smtpPort: known?.smtpPort ?? '',
    smtpSecurity: known?.smtpSecurity ?? 'tls',
  };
}
