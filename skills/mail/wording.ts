// Puts messages into words for the model, the HUD and the voice.
import {
  formatSize,
  time,
  type Condition,
  type Found,
  type Person,
  type StoredMessage,
} from '../../src/skills/api.ts';
import type { Query } from './query.ts';

const PREVIEW_LENGTH = 200;
const SPOKEN_LENGTH = 80;
const NAMED = 10;

export function count(number: number, noun: string): string {
  return `${number.toLocaleString('en-US')} ${noun}${number === 1 ? '' : 's'}`;
}

export function personLine({ name, address }: Person): string {
  return name ? `${name} <${address}>` : address;
}

export function subjectOf({ subject }: { subject: string }): string {
  return subject || '(no subject)';
}

export function senderOf({ from: [from] }: StoredMessage): string {
  return from ? from.name || from.address : 'an unknown sender';
}

export function shorten(text: string, length: number): string {
  const line = text.replace(/\s+/g, ' ').trim();
  return line.length > length
    ? `${line
        .slice(0, length)
        .toWellFormed()
        .replace(/ \S{0,20}$/, '')}…`
    : line;
}

export function stamp(ms: number, { zone }: time.Now): string {
  const weekday = new Date(ms).toLocaleDateString('en-US', { weekday: 'short', timeZone: zone });
  return `${weekday} ${time.localOf(ms, zone).toString({ smallestUnit: 'minute' }).replace('T', ' ')}`;
}

export function some(names: string[], most = NAMED): string {
  const more = names.length > most ? ` and ${names.length - most} more` : '';
  return names.slice(0, most).join(', ') + more;
}

export function headerLines(message: StoredMessage, now: time.Now): string[] {
  const { from, replyTo, to, cc, bcc, attachments } = message;
  const line = (label: string, people: Person[]): string[] =>
    people.length > 0 ? [`${label}: ${some(people.map(personLine), 100)}`] : [];
  const repliesElsewhere = replyTo.some(({ address }) => address !== from[0]?.address);
  return [
    ...line('From', from),
    ...line('Reply-To', repliesElsewhere ? replyTo : []),
    ...line('To', to),
    ...line('Cc', cc),
    ...line('Bcc', bcc),
    `Date: ${stamp(message.sentAt, now)}`,
    `Subject: ${subjectOf(message)}`,
    ...attachments.map(
      ({ name, size }, at) => `Attachment ${at + 1}: ${name} (${formatSize(size)})`,
    ),
  ];
}

export function resultsText(found: Found, query: Query, offset: number, now: time.Now): string {
  const { messages, total, unchecked, searched, skipped, withoutAccents } = found;
  const next = offset + messages.length;
  const notes = [
    skipped.length > 0 && `Not searched: ${some(skipped)}. Name one with in: to search it.`,
    withoutAccents &&
      `Nothing had that very spelling, so the names and subjects of ${withoutAccents.isAll ? '' : 'only the newest '}${count(withoutAccents.compared, 'message')} were compared without accents.`,
    unchecked > 0 &&
      `${count(unchecked, 'older message')} not checked. Narrow the query to reach them.`,
    messages.length > 0 && next < total && `Give offset ${next} for the next ones.`,
  ].filter(Boolean);
  const head =
    total === 0
      ? `No message in ${some(searched)} matches: ${describeQuery(query, now)}.`
      : `${count(total, isUnreadOnly(query) ? 'unread message' : 'matching message')} in ${some(searched)}. ${messages.length} shown, the newest first.`;
  return [[head, ...notes].join(' '), ...messages.map((message) => resultText(message, now))].join(
    '\n\n',
  );
}

export function resultsReply(
  { messages: [newest], total, withoutAccents }: Found,
  query: Query,
  isLatestOnly: boolean,
  now: time.Now,
): string {
  const isUnread = isUnreadOnly(query);
  if (!newest && withoutAccents?.isAll === false)
    return `I found no such mail. I tried it without accents only in the newest ${count(withoutAccents.compared, 'message')}.`;
  if (!newest) return isUnread ? 'You have no unread mail.' : 'I found no such mail.';
  const about =
    newest.subject &&
    `, about "${shorten(newest.subject, SPOKEN_LENGTH).replace(/[.!?"]+(?= |$)/g, '')}"`;
  const which = `from ${shorten(senderOf(newest), SPOKEN_LENGTH)}${about}`;
  const when = isUnread
    ? ''
    : ` It came ${time.sayMoment(newest.sentAt, now).replace(/^(?=[A-Z])/, 'on ')}.`;
  if (isLatestOnly) return `The latest ${isUnread ? 'unread ' : ''}mail is ${which}.${when}`;
  const many = isUnread
    ? `You have ${count(total, 'unread message')}`
    : `I found ${count(total, 'message')}`;
  return `${many}${total === 1 ? ', ' : '. The newest is '}${which}.${when}`;
}

export function isUnreadOnly({
  conditions: [only, ...others],
  since,
  before,
  hasAttachment,
}: Query): boolean {
  const isUnread =
    only?.kind === 'not' && only.condition.kind === 'flag' && only.condition.flag === 'seen';
  return isUnread && others.length === 0 && (since ?? before ?? hasAttachment) === undefined;
}

function resultText(message: StoredMessage, now: time.Now): string {
  const { id, from, to, isUnread, isDraft, attachments, text } = message;
  const state = isDraft ? ' (draft)' : isUnread ? ' (unread)' : '';
  return [
    `id: ${id}${state}`,
    `From: ${some(from.map(personLine), 1)}`,
    to.length > 0 && `To: ${some(to.map(personLine), 2)}`,
    `Date: ${stamp(message.sentAt, now)}`,
    `Subject: ${subjectOf(message)}`,
    attachments.length > 0 &&
      `Attachments: ${some(
        attachments.map(({ name }) => name),
        5,
      )}`,
    // A link's address would crowd out the words.
    text && `Starts: ${shorten(text.replace(/\[([^[\]]*)\]\([^()]*\)/g, '$1'), PREVIEW_LENGTH)}`,
  ]
    .filter(Boolean)
    .join('\n');
}

/** Says how the query was understood, so that a search that found nothing can be put right. */
export function describeQuery(
  { conditions, since, before, hasAttachment }: Query,
  now: time.Now,
): string {
  const parts = [
    ...conditions.map(describeCondition),
    since !== undefined && `since ${stamp(since, now)}`,
    before !== undefined && `before ${stamp(before, now)}`,
    hasAttachment !== undefined && `${hasAttachment ? 'with an' : 'with no'} attachment`,
  ];
  return parts.filter(Boolean).join(', ') || 'any message';
}

function describeCondition(condition: Condition): string {
  switch (condition.kind) {
    case 'words':
      return `${condition.field} has "${condition.words}"`;
    case 'flag':
      return condition.flag === 'seen' ? 'read' : condition.flag;
    case 'size':
      return `${condition.bound} than ${formatSize(condition.bytes)}`;
    case 'not':
      return `not ${describeCondition(condition.condition)}`.replace(/^not read$/, 'unread');
    case 'any':
    case 'all':
      return `(${condition.conditions.map(describeCondition).join(condition.kind === 'any' ? ' or ' : ' and ')})`;
  }
}
