// Turns the mail settings into a form, and a form into settings and the passwords that go with them.
import type { Environment } from '../../lib/places.ts';
import { hasKey } from '../../lib/secrets/stored-keys.ts';
import { keyNameFor } from '../../platform/secrets/account-keys.ts';
import type { MailForm, MailView } from '../../protocol/window/mail.ts';
import { FieldProblem, parseFields } from '../../settings/form-fields.ts';
import { MailSettings } from '../../settings/mail.ts';
import { smtpPasswordName, smtpSecurity } from './account.ts';

export interface PlannedAccount {
  settings: MailSettings;
  /** These passwords were typed, and aren't stored yet. */
  typed: Record<string, string>;
}

export function viewOf(settings: MailSettings, env: Environment): MailView {
  const { user = '', smtp } = settings;
  const address = settings.address ?? (user.includes('@') ? user : '');
  const forSending = smtpPasswordName(settings, env);
  return {
    form: {
      address,
      password: '',
      name: settings.name ?? '',
      // A user name that is the address follows it when that is changed.
      user: user === address ? '' : user,
      host: settings.host ?? '',
      port: String(settings.port ?? ''),
      security: settings.security,
      certificate: settings.certificate ?? '',
      smtpHost: smtp.host ?? '',
      smtpPort: String(smtp.port ?? ''),
      smtpSecurity: smtpSecurity(settings),
      smtpCertificate: smtp.certificate ?? '',
      smtpUser: smtp.user ?? '',
      smtpPassword: '',
    },
    hasPassword: hasKey(env, settings.password_env),
    hasSmtpPassword: forSending !== settings.password_env && hasKey(env, forSending),
  };
}

const textOf = (typed: string): string | undefined => typed.trim() || undefined;

function portOf(typed: string, field: string): number | undefined {
  if (typed.trim() === '') return undefined;
  const port = /^\s*\d+\s*$/.test(typed) ? Number(typed) : 0;
  if (port >= 1 && port <= 65_535) return port;
  throw new FieldProblem(field, 'Enter a number from 1 to 65535, or leave this empty.');
}

/** The setting `smtp.host` is the form's `smtpHost`. */
const fieldOf = (path: string): string =>
  path.replace(/\.(\w)/, (_, first: string) => first.toUpperCase());

const isSameHost = (a: string | undefined, b: string | undefined): boolean =>
  a?.toLowerCase() === b?.toLowerCase();

/** The settings that the form doesn't show stay as they are. */
export function planAccount(
  form: MailForm,
  saved: MailSettings | undefined,
  env: Environment,
): PlannedAccount {
  const given = {
    ...saved,
    address: form.address.trim(),
    name: textOf(form.name),
    user: textOf(form.user) ?? textOf(form.address),
    host: form.host.trim(),
    port: portOf(form.port, 'port'),
    security: form.security,
    certificate: textOf(form.certificate),
    smtp: {
      ...saved?.smtp,
      host: textOf(form.smtpHost),
      port: portOf(form.smtpPort, 'smtpPort'),
      security: form.smtpSecurity,
      certificate: textOf(form.smtpCertificate),
      user: textOf(form.smtpUser),
    },
  };
  // The address comes first in the form, and the servers are guessed from it.
  parseFields(MailSettings.shape.address, given.address, () => 'address');
  return withPasswords(parseFields(MailSettings, given, fieldOf), form, saved, env);
}

/** A stored password goes only to a host that was already getting it. */
function withPasswords(
  next: MailSettings,
  form: MailForm,
  saved: MailSettings | undefined,
  env: Environment,
): PlannedAccount {
  const typed: Record<string, string> = {};
  const take = (label: string, text: string, host = '', user = ''): string | undefined => {
    if (text.trim() === '') return undefined;
    const name = keyNameFor(label, [host.toLowerCase(), user], 'PASSWORD');
    typed[name] = text.trim();
    return name;
  };
  const stored = saved && hasKey(env, saved.password_env) ? saved.password_env : undefined;
  const askForPassword = (): never => {
    throw new FieldProblem(
      'password',
      stored
        ? 'Type the password again. The saved one goes only to the servers that it was saved for.'
        : 'Enter the password.',
    );
  };

  const newForReading = take('IMAP', form.password, next.host, next.user);
  const forReading =
    newForReading ?? (isSameHost(saved?.host, next.host) ? stored : undefined) ?? askForPassword();
  const chooseForSending = (): string => {
    const own = take('SMTP', form.smtpPassword, next.smtp.host, next.smtp.user ?? next.user);
    if (own) return own;
    if (!saved || !isSameHost(saved.smtp.host, next.smtp.host))
      return newForReading ?? askForPassword();
    const before = smtpPasswordName(saved, env);
    return before === saved.password_env ? forReading : before;
  };
  const forSending = next.smtp.host === undefined ? undefined : chooseForSending();
  return {
    settings: {
      ...next,
      password_env: forReading,
      smtp: { ...next.smtp, password_env: forSending },
    },
    typed,
  };
}
