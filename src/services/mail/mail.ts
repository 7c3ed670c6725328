// The mail libraries are large, so they are loaded at the first use.
import { ToolFailure } from 'agent-harness';
import type { Environment } from '../../lib/places.ts';
import type { Card } from '../../protocol/cards.ts';
import type { Floor } from '../../settings/local-only.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Facts } from '../../store/facts.ts';
import { identityOf, smtpServer, type Account } from './account.ts';
import { UntrustedCertificate } from './certificate.ts';
import type * as Composer from './compose.ts';
import type { Mailbox } from './mailbox.ts';
import { SendLog, type EarlierSend } from './send-log.ts';
import type { Sending, Sent } from './sending.ts';
import type { Outgoing } from './types.ts';

export interface MailParts {
  settings: { readonly current: Pick<Settings, 'mail'> };
  env: Environment;
  floor: Floor;
  facts: Facts;
}

/** This is the user's mail account, as the settings describe it at the moment of each call. */
export class Mail {
  readonly #parts: MailParts;
  readonly #log: SendLog;

  constructor(parts: MailParts) {
    this.#parts = parts;
    this.#log = new SendLog(parts.facts);
  }

  /** Runs `work` on one connection to the IMAP server. */
  async use<T>(signal: AbortSignal, work: (mailbox: Mailbox) => Promise<T>): Promise<T> {
    return (await import('./imap.ts'))
      .withMailbox(this.#account, signal, work)
      .catch(showFingerprint);
  }

  identity(): ReturnType<typeof identityOf> {
    return identityOf(this.#account);
  }

  composer(): Promise<typeof Composer> {
    return import('./compose.ts');
  }

  /** Throws if the settings or Local only rule sending out. It contacts nobody. */
  async checkSending(): Promise<void> {
    await smtpServer(this.#account);
  }

  earlierSend(message: Outgoing): EarlierSend | undefined {
    return this.#log.earlier(message);
  }

  async send(sending: Sending, signal: AbortSignal): Promise<Sent> {
    return (await import('./sending.ts'))
      .send(this.#account, this.#log, sending, signal)
      .catch(showFingerprint);
  }

  get #account(): Account {
    const { settings, env, floor } = this.#parts;
    return { settings: settings.current.mail, env, floor };
  }
}

/** A fingerprint is of use only to the eye, so it goes on a card. */
function showFingerprint(error: unknown): never {
  if (!(error instanceof Error)) throw error;
  const fault = [error, error.cause].find((one) => one instanceof UntrustedCertificate);
  if (!fault) throw error;
  const card: Card = {
    kind: 'text',
    title: "The certificate's SHA-256 fingerprint",
    text: fault.fingerprint,
  };
  throw new ToolFailure(error.message, card);
}
