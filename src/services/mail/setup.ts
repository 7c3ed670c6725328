import { throwIfBug } from 'agent-harness';
import { explain } from '../../lib/errors.ts';
import { hide } from '../../lib/secrets/mask.ts';
import { fetchKey } from '../../lib/secrets/stored-keys.ts';
import { removeKeys, saveWithKeys, type AccountKeys } from '../../platform/secrets/account-keys.ts';
import type { MailForm, MailTestLine, MailView } from '../../protocol/window/mail.ts';
import { passwordsInUse } from '../../settings/passwords-in-use.ts';
import type { Floor } from '../../settings/local-only.ts';
import type { MailSettings } from '../../settings/mail.ts';
import type { Edit, SettingsFile } from '../../settings/settings-file.ts';
import { smtpPasswordName, smtpServer, type Account } from './account.ts';
import { UntrustedCertificate } from './certificate.ts';
import { planAccount, viewOf } from './form.ts';

/** Someone is watching the test, so it gives up sooner than a request does. */
const TEST_SECONDS = 15;
const SERVER_KEYS = ['host', 'port', 'security', 'user', 'password_env', 'certificate'] as const;

export interface MailSetupParts {
  settings: SettingsFile;
  keys: AccountKeys;
  floor: Floor;
}

/** Tests, saves and removes the user's mail account. */
export class MailSetup {
  readonly #parts: MailSetupParts;

  constructor(parts: MailSetupParts) {
    this.#parts = parts;
  }

  view(): MailView | undefined {
    const { settings, keys } = this.#parts;
    const { mail } = settings.current;
    return mail && viewOf(mail, keys.env);
  }

  /** Logs in to both servers. It sends no message and stores nothing. */
  async test(form: MailForm, signal: AbortSignal): Promise<MailTestLine[]> {
    const { settings, keys, floor } = this.#parts;
    const { settings: next, typed } = planAccount(form, (await settings.load()).mail, keys.env);
    const env = { ...typed };
    for (const name of passwordsInUse(next))
      env[name] ??= (await fetchKey(keys.env, name, signal)) ?? '';
    const timeout_seconds = Math.min(next.timeout_seconds, TEST_SECONDS);
    const account: Account = { settings: { ...next, timeout_seconds }, env, floor };
    const lineOf = (
      field: 'certificate' | 'smtpCertificate',
      what: string,
      work: Promise<string>,
    ): Promise<MailTestLine> =>
      work.then(
        (text) => ({ text, failed: false }),
        (error: unknown) => {
          throwIfBug(error);
          const isUntrusted = error instanceof UntrustedCertificate;
          return {
            text: `${what} doesn't work. ${hide(isUntrusted ? error.fault : explain(error), Object.values(typed))}`,
            failed: true,
            untrusted: isUntrusted ? { field, fingerprint: error.fingerprint } : undefined,
          };
        },
      );
    return Promise.all([
      lineOf('certificate', 'Reading', tryReading(account, signal)),
      lineOf('smtpCertificate', 'Sending', trySending(account, signal)),
    ]);
  }

  async save(form: MailForm): Promise<void> {
    const { settings, keys } = this.#parts;
    const { mail: saved } = await settings.load();
    const { settings: next, typed } = planAccount(form, saved, keys.env);
    const before = this.#passwordsOf(saved);
    await saveWithKeys(keys, typed, () => settings.change(changesBetween(saved, next)));
    await removeKeys(keys, before, passwordsInUse(settings.current));
  }

  /** The passwords go first, so that a keyring that stays locked leaves the account there to be removed again. */
  async remove(): Promise<void> {
    const { settings, keys } = this.#parts;
    const { mail, ...others } = await settings.load();
    await removeKeys(keys, this.#passwordsOf(mail), passwordsInUse(others));
    await settings.set(['mail'], undefined);
  }

  #passwordsOf(mail: MailSettings | undefined): string[] {
    return mail ? [mail.password_env, smtpPasswordName(mail, this.#parts.keys.env)] : [];
  }
}

async function tryReading(account: Account, signal: AbortSignal): Promise<string> {
  const { withMailbox } = await import('./imap.ts');
  await withMailbox(account, signal, (mailbox) => mailbox.openUsual());
  return 'Reading works.';
}

async function trySending(account: Account, signal: AbortSignal): Promise<string> {
  if (account.settings?.smtp.host === undefined)
    return 'With no server for sending, mail can be read and drafted but not sent.';
  const { checkLogin } = await import('./smtp.ts');
  await checkLogin(await smtpServer(account), signal);
  return 'Sending works. No mail was sent.';
}

/** Only the keys that differ are written, so the comments beside the others stay. */
function changesBetween(saved: MailSettings | undefined, next: MailSettings): Edit[] {
  return [
    ...(['address', 'name', ...SERVER_KEYS] as const)
      .filter((key) => next[key] !== saved?.[key])
      .map((key): Edit => [['mail', key], next[key]]),
    ...SERVER_KEYS.filter((key) => next.smtp[key] !== saved?.smtp[key]).map((key): Edit => [
      ['mail', 'smtp', key],
      next.smtp[key],
    ]),
  ];
}
