import type { Environment } from '../../lib/places.ts';
import { redactor } from '../../lib/secrets/keys.ts';
import { maskSecrets } from '../../lib/secrets/secret-shapes.ts';
import type { Floor } from '../../settings/local-only.ts';
import type { Settings } from '../../settings/schema.ts';
import { withMailbox } from '../mail/imap.ts';
import type { Search, StoredMessage } from '../mail/types.ts';

const SHOWN_CHARACTERS = 500;
const NEWEST_UNREAD: Search = {
  conditions: [{ kind: 'not', condition: { kind: 'flag', flag: 'seen' } }],
  where: 'usual',
  offset: 0,
  limit: 50,
};

/** Gives the newest unread messages as text. The mailbox is opened read-only, so none is even marked as read. */
export async function scanMail(
  { mail }: Settings,
  env: Environment,
  floor: Floor,
  signal: AbortSignal,
): Promise<string> {
  const { searched, total, messages } = await withMailbox(
    { settings: mail, env, floor },
    signal,
    (mailbox) => mailbox.search(NEWEST_UNREAD),
  );
  const redact = redactor(env);
  // The text is cut short, which could leave half of a key unrecognised.
  for (const message of messages) message.text = await maskSecrets(redact(message.text));
  return [
    `Unread in ${searched.join(', ')}: ${total}. The newest ${messages.length} follow.`,
    ...messages.map(summaryOf),
  ].join('\n\n');
}

function summaryOf({ from: [from], sentAt, subject, text }: StoredMessage): string {
  const sender = `${from?.name ?? ''} <${from?.address ?? ''}>`.trim();
  const start = text.replace(/\s+/g, ' ').trim().slice(0, SHOWN_CHARACTERS).toWellFormed();
  return `From: ${sender}\nDate: ${new Date(sentAt).toISOString()}\nSubject: ${subject}\n${start}`;
}
