// Fetches messages of the open folder. The library always peeks, so nothing is marked as read.
import { buffer } from 'node:stream/consumers';
import type {
  FetchMessageObject,
  ImapFlow,
  MessageAddressObject,
  MessageStructureObject,
} from 'imapflow';
import { Problem } from '../../lib/errors.ts';
import { formatSize } from '../../lib/text/text.ts';
import { idOf } from './ids.ts';
import { partsOf, type TextPart } from './parts.ts';
import { textsOf } from './text.ts';
import type { Attachment, Person, StoredMessage } from './types.ts';

/** HTML often starts with tens of kilobytes of styles, so a preview needs more of it. */
const FETCHED = {
  preview: { parts: 1, plainBytes: 4000, htmlBytes: 64_000 },
  whole: { parts: 20, plainBytes: 1_000_000, htmlBytes: 1_000_000 },
};
const MAX_ATTACHMENT_BYTES = 50_000_000;
const CHUNK_BYTES = 1_000_000;
const MESSAGE_ID = /<[!-;=?-~]{1,900}>/g;
const GONE = 'That message has just been moved or deleted. Search for it again.';

/** Gives the messages by their numbers, with their text but without their attachments' content. */
export async function fetchMessages(
  client: ImapFlow,
  uids: number[],
  amount: keyof typeof FETCHED,
  signal: AbortSignal,
): Promise<Map<number, StoredMessage>> {
  const { mailbox } = client;
  if (!mailbox || uids.length === 0) return new Map();
  const limits = FETCHED[amount];
  const outlines = await client.fetchAll(
    uids,
    {
      envelope: true,
      size: true,
      flags: true,
      internalDate: true,
      bodyStructure: true,
      headers: ['references', 'content-transfer-encoding'],
    },
    { uid: true },
  );
  // The server may also report, unasked, that another program changed a flag.
  const messages = outlines
    .filter(({ envelope }) => envelope)
    .map((outline) => ({ outline, parts: partsOf(structureOf(outline)) }));
  const wanted = messages.flatMap(({ outline: { uid }, parts }) =>
    parts.texts.slice(0, limits.parts).map((part) => {
      const maxLength = part.type === 'text/html' ? limits.htmlBytes : limits.plainBytes;
      return { uid, part, maxLength };
    }),
  );
  const texts = await textsOf(await fetchParts(client, wanted), signal);
  return new Map(
    messages.map(({ outline, parts }) => {
      const own = wanted.filter(({ uid }) => uid === outline.uid);
      const message: StoredMessage = {
        id: idOf(mailbox, outline),
        folder: mailbox.path,
        ...headersOf(outline),
        isEncrypted: parts.isEncrypted,
        isFormatted: parts.isFormatted,
        attachments: parts.attachments,
        text: own.flatMap(({ part }) => texts.get(part) || []).join('\n\n'),
        isCut:
          own.length < parts.texts.length ||
          own.some(({ part, maxLength }) => (part.size ?? 0) > maxLength),
      };
      return [outline.uid, message];
    }),
  );
}

export async function fetchMessage(
  client: ImapFlow,
  uid: number,
  signal: AbortSignal,
): Promise<StoredMessage> {
  const message = (await fetchMessages(client, [uid], 'whole', signal)).get(uid);
  if (!message) throw new Problem(GONE);
  return message;
}

export async function fetchAttachment(
  client: ImapFlow,
  uid: number,
  { part, name, size }: Attachment,
): Promise<Buffer> {
  const tooLarge = new Problem(
    `${name} is ${formatSize(size)}, which is over the limit of ${formatSize(MAX_ATTACHMENT_BYTES)}. Open it in your mail program.`,
  );
  if (size > MAX_ATTACHMENT_BYTES) throw tooLarge;
  if (size === 0) return Buffer.of();
  const { content } = await client.download(uid, part, {
    uid: true,
    decodeText: false,
    chunkSize: CHUNK_BYTES,
    maxBytes: MAX_ATTACHMENT_BYTES + 1,
  });
  if (!content) throw new Problem(GONE);
  const bytes = await buffer(content);
  if (bytes.length > MAX_ATTACHMENT_BYTES) throw tooLarge;
  return bytes;
}

export function timeOf(date: Date | string | undefined): number | undefined {
  return new Date(date ?? NaN).getTime() || undefined;
}

/** Messages whose text is in the same part are fetched with one command. */
async function fetchParts(
  client: ImapFlow,
  wanted: { uid: number; part: TextPart; maxLength: number }[],
): Promise<Map<TextPart, Buffer>> {
  const parts = new Map<TextPart, Buffer>();
  const groups = Map.groupBy(wanted, ({ part, maxLength }) => `${part.part} ${maxLength}`);
  for (const group of groups.values()) {
    const bodyParts = group
      .slice(0, 1)
      .map(({ part, maxLength }) => ({ key: part.part, start: 0, maxLength }));
    const fetched = await client.fetchAll(
      group.map(({ uid }) => uid),
      { bodyParts },
      { uid: true },
    );
    for (const { uid, part } of group) {
      const raw = fetched
        .find((one) => one.uid === uid && one.bodyParts)
        ?.bodyParts?.get(part.part);
      if (raw) parts.set(part, raw);
    }
  }
  return parts;
}

function headersOf({
  envelope = {},
  flags,
  internalDate,
  headers,
}: FetchMessageObject): Omit<
  StoredMessage,
  'id' | 'folder' | 'isEncrypted' | 'isFormatted' | 'attachments' | 'text' | 'isCut'
> {
  return {
    from: people(envelope.from),
    replyTo: people(envelope.replyTo),
    to: people(envelope.to),
    cc: people(envelope.cc),
    bcc: people(envelope.bcc),
    subject: oneLine(envelope.subject),
    sentAt: timeOf(envelope.date) ?? timeOf(internalDate) ?? 0,
    messageId: envelope.messageId?.match(MESSAGE_ID)?.[0],
    inReplyTo: envelope.inReplyTo?.match(MESSAGE_ID)?.[0],
    references: headerIn(headers, 'references')?.match(MESSAGE_ID) ?? [],
    isUnread: !flags?.has('\\Seen'),
    isDraft: flags?.has('\\Draft') ?? false,
  };
}

/** Dovecot disregards the encoding of a message that lacks its other MIME headers, though mail programs don't. */
function structureOf({
  bodyStructure,
  headers,
}: FetchMessageObject): MessageStructureObject | undefined {
  const encoding = headerIn(headers, 'content-transfer-encoding')?.trim().toLowerCase();
  return bodyStructure && encoding ? { ...bodyStructure, encoding } : bodyStructure;
}

function headerIn(headers: Buffer | undefined, name: string): string | undefined {
  const lines = headers?.toString().split(/\r?\n(?![ \t])/);
  return lines?.find((line) => line.toLowerCase().startsWith(`${name}:`))?.slice(name.length + 1);
}

function people(list: MessageAddressObject[] = []): Person[] {
  // A group's name has no address, and Dovecot fills in the parts that a broken one lacks.
  return list
    .filter(({ address }) => address && !address.startsWith('MISSING_MAILBOX@'))
    .map(({ name, address }) => ({
      name: oneLine(name),
      address: oneLine(address).replace(/@MISSING_DOMAIN$/, ''),
    }));
}

/** An encoded header can hold line breaks, which would pass for further headers. */
function oneLine(text = ''): string {
  return text
    .replace(/[\s\p{Cc}\p{Bidi_Control}]+/gu, ' ')
    .trim()
    .slice(0, 1000)
    .toWellFormed();
}
