// Remembers which messages have gone, or may have, so that none is sent twice unawares. It holds only hashes.
import { createHash, randomUUID } from 'node:crypto';
import { z } from 'zod';
import { attempt } from '../../lib/errors.ts';
import type { Facts } from '../../store/facts.ts';
import type { Outgoing } from './types.ts';

const DAY_MS = 86_400_000;
const KEPT_MS = { sent: 2 * DAY_MS, unknown: 90 * DAY_MS };
const MAX_ENTRIES = 500;

const Entry = z.object({
  id: z.string(),
  turn: z.string(),
  at: z.number(),
  outcome: z.enum(['sent', 'unknown']),
  subject: z.string(),
  text: z.string(),
  files: z.string(),
  recipients: z.array(z.string()),
});
type Entry = z.infer<typeof Entry>;

export type EarlierSend = Pick<Entry, 'id' | 'turn' | 'at' | 'outcome'>;

export class SendLog {
  readonly #facts: Pick<Facts, 'get' | 'set'>;

  constructor(facts: Pick<Facts, 'get' | 'set'>) {
    this.#facts = facts;
  }

  /** A model that tries again may reword the message, so for a day after an unknown outcome its subject or its text is enough. */
  earlier(message: Outgoing): EarlierSend | undefined {
    const { subject, text, files, recipients } = marksOf(message);
    return this.#entries().findLast(
      (entry) =>
        entry.recipients.some((one) => recipients.includes(one)) &&
        (entry.outcome === 'unknown' && Date.now() - entry.at < DAY_MS
          ? entry.subject === subject || entry.text === text
          : entry.subject === subject && entry.text === text && entry.files === files),
    );
  }

  /** Records the outcome as unknown before anything is sent, which is what a crash then leaves. */
  begin(message: Outgoing, turn: string): string {
    const entry: Entry = {
      id: randomUUID(),
      turn,
      at: Date.now(),
      outcome: 'unknown',
      ...marksOf(message),
    };
    this.#store([...this.#entries(), entry].slice(-MAX_ENTRIES));
    return entry.id;
  }

  /** Says who got the message, which may be nobody. If that can't be stored, the outcome stays unknown. */
  settle(id: string, accepted: string[]): void {
    attempt(() => {
      const settled = { outcome: 'sent', recipients: accepted.map(hash) } as const;
      const all = this.#entries().map((entry) =>
        entry.id === id ? { ...entry, ...settled } : entry,
      );
      this.#store(all.filter(({ recipients }) => recipients.length > 0));
    });
  }

  #entries(): Entry[] {
    const stored = this.#facts.get('sends') ?? '[]';
    const entries = attempt(() => z.array(Entry).parse(JSON.parse(stored))) ?? [];
    return entries.filter(({ at, outcome }) => Date.now() - at < KEPT_MS[outcome]);
  }

  #store(entries: Entry[]): void {
    this.#facts.set('sends', JSON.stringify(entries));
  }
}

function marksOf({
  to,
  cc,
  bcc,
  subject,
  text,
  files,
}: Outgoing): Pick<Entry, 'subject' | 'text' | 'files' | 'recipients'> {
  const contents = files.reduce((all, { bytes }) => all.update(bytes), createHash('sha256'));
  return {
    subject: hash(subject),
    text: hash(text),
    files: contents.digest('base64url'),
    recipients: [...to, ...cc, ...bcc].map(({ address }) => hash(address)),
  };
}

function hash(text: string): string {
  const plain = text.toLowerCase().replace(/\s+/g, ' ').trim();
  return createHash('sha256').update(plain).digest('base64url').slice(0, 16);
}
