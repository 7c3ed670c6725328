import type { Outgoing, Person, StoredMessage, time } from '../../src/skills/api.ts';
import { headerLines } from './wording.ts';

/** Mail programs in other languages write these in place of "Re:". */
const REPLY_PREFIXES = /^(?:(?:re|aw|sv|antw|odp|回复|答复)(?:\[\d+\])? ?[:：] ?)+/i;
const FORWARD_PREFIX = /^fwd? ?:/i;
/** A long thread keeps its first id and its latest ones. */
const MAX_REFERENCES = 20;

export interface Reply extends Pick<
  Outgoing,
  'to' | 'cc' | 'subject' | 'inReplyTo' | 'references'
> {
  /** This is the address of the user's that the original was written to, if one was. */
  fromAddress: string | undefined;
}

/** `own` holds the user's addresses, in lower case. */
export function replyTo(
  original: StoredMessage,
  { own, toAll }: { own: string[]; toAll: boolean },
): Reply {
  const { from, to, cc, subject, messageId, inReplyTo, references } = original;
  const isOwn = ({ address }: Person): boolean =>
    [address, address.replace(/\+[^@]*(?=@)/, '')].some((form) => own.includes(form.toLowerCase()));
  const others = (people: Person[]): Person[] => people.filter((person) => !isOwn(person));
  const author = original.replyTo.length > 0 ? original.replyTo : from;
  // An answer to one's own message goes to those whom it went to, and a note to oneself stays one.
  const first = [others(author), from.some(isOwn) ? others(to) : others(from), author].find(
    ({ length }) => length > 0,
  );
  const earlier = references.length > 0 ? references : [inReplyTo];
  const thread = [...new Set([...earlier, messageId].filter((id) => id !== undefined))];
  return {
    fromAddress: [...from, ...to, ...cc].find(({ address }) => own.includes(address.toLowerCase()))
      ?.address,
    to: first ?? [],
    cc: toAll ? others([...to, ...cc]) : [],
    subject: `Re: ${subject.replace(REPLY_PREFIXES, '')}`.trim(),
    inReplyTo: messageId,
    references: thread.toSpliced(1, Math.max(0, thread.length - MAX_REFERENCES)),
  };
}

export function forwardOf(
  original: StoredMessage,
  now: time.Now,
): Pick<Outgoing, 'subject' | 'text'> {
  const { subject, text } = original;
  // Who got a blind copy is not for the next reader.
  const headers = headerLines({ ...original, bcc: [], attachments: [] }, now);
  return {
    subject: FORWARD_PREFIX.test(subject) ? subject : `Fwd: ${subject}`.trim(),
    text: ['---------- Forwarded message ----------', ...headers, '', text].join('\n'),
  };
}
