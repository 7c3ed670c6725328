// Works out the whole message from a call's input, before anything is saved or sent.
import { basename } from 'node:path';
import { z } from 'zod';
import {
  strictInput,
  formatSize,
  readStart,
  type Effect,
  type Outgoing,
  type Person,
  type SkillContext,
  type StoredMessage,
} from '../../src/skills/api.ts';
import { Id, planningSignal } from './attachments.ts';
import { forwardOf, replyTo } from './replies.ts';
import { personLine, subjectOf } from './wording.ts';

const MAX_RECIPIENTS = 100;
const MAX_TEXT = 100_000;
const MAX_FILES = 20;
const MAX_FILE_BYTES = 25_000_000;

const People = z
  .union([z.array(z.string().max(2000)).max(MAX_RECIPIENTS), z.string().max(5000)])
  .optional();

export const MessageInput = strictInput({
  to: People.describe('Addresses. A reply needs none'),
  cc: People,
  bcc: People,
  subject: z
    .string()
    .max(500)
    .regex(
      /^[^\p{Cc}\p{Zl}\p{Zp}]*$/u,
      'A subject is one line, with no line break or control character',
    )
    .optional(),
  body: z.string().max(MAX_TEXT).optional().describe('Plain text'),
  attachments: z.array(z.string().min(1)).max(MAX_FILES).optional().describe('Paths of files'),
  in_reply_to: Id.optional().describe('The id of the message that this answers'),
  reply_all: z.boolean().optional(),
  forward: Id.optional().describe('The id of a message to pass on, with its attachments'),
});
export type MessageInput = z.infer<typeof MessageInput>;

export interface Planned {
  message: Outgoing;
  /** These are the reads of the attached files. */
  effects: Effect[];
  /** Says where each of the message's files comes from. */
  sources: string[];
  /** It comes from a draft with formatting, of which only the words are sent. */
  losesFormatting: boolean;
}

type Context = Pick<SkillContext, 'mail' | 'paths' | 'timers'>;

export async function planMessage(context: Context, input: MessageInput): Promise<Planned> {
  const { mail, paths, timers } = context;
  const { in_reply_to: answered, reply_all: toAll = false, forward, body = '' } = input;
  if (answered && forward) throw new Error('A message is a reply or a forward, not both.');
  if (toAll && !answered) throw new Error('"reply_all" needs "in_reply_to".');
  const { me, own } = mail.identity();
  const { parsePeople } = await mail.composer();
  const given = (people: string | string[] = []): Person[] => [people].flat().flatMap(parsePeople);
  const [to, cc, bcc] = [given(input.to), given(input.cc), given(input.bcc)];

  const originalId = answered || forward;
  const original = originalId
    ? await fetchOriginal(context, originalId, forward ? 'whole' : 'headers')
    : undefined;
  const reply = original && answered ? replyTo(original.message, { own, toAll }) : undefined;
  const passedOn = original && forward ? forwardOf(original.message, timers.now()) : undefined;

  const files = original?.files ?? [];
  const sources = files.map(() => 'from the forwarded message');
  const effects: Effect[] = [];
  for (const name of input.attachments ?? []) {
    const path = await paths.find(name);
    const { bytes, size } = await readStart(path, Math.max(0, MAX_FILE_BYTES - sizeOf(files)));
    checkSize(sizeOf(files) + size);
    // A file that reports no size, as those in /proc do, may have been cut.
    if (bytes.length !== size)
      throw new Error(`${paths.show(path)} is not an ordinary file, or is being written.`);
    files.push({ name: basename(path).toWellFormed(), type: undefined, bytes });
    sources.push(paths.show(path));
    effects.push({ kind: 'read', path });
  }

  const message = await finish(context, {
    from: { ...me, address: reply?.fromAddress ?? me.address },
    to: to.length > 0 && !toAll ? to : [...(reply?.to ?? []), ...to],
    cc: [...(reply?.cc ?? []), ...cc],
    bcc,
    subject: input.subject?.trim() || (reply?.subject ?? passedOn?.subject ?? ''),
    text: [body.trimEnd(), passedOn?.text].filter(Boolean).join('\n\n'),
    inReplyTo: reply?.inReplyTo,
    references: reply?.references ?? [],
    files,
  });
  return { message, effects, sources, losesFormatting: false };
}

/** The draft is written anew from what is shown, so that no other part or header of it goes out unseen. */
export async function planStoredDraft(context: Context, id: string): Promise<Planned> {
  const { me, own } = context.mail.identity();
  const { message: draft, files } = await fetchOriginal(context, id, 'whole');
  if (!draft.isDraft)
    throw new Error('That message is not a draft. To pass it on, give it as "forward".');
  const { to, cc, bcc, subject, text, inReplyTo, references } = draft;
  const from = draft.from.find(({ address }) => own.includes(address.toLowerCase())) ?? me;
  return {
    message: await finish(context, {
      from,
      to,
      cc,
      bcc,
      subject,
      text,
      inReplyTo,
      references,
      files,
    }),
    effects: [],
    sources: files.map(() => 'from the draft'),
    losesFormatting: draft.isFormatted,
  };
}

/** Each recipient and file has a line, and all come before the text, which therefore can't pass for one. */
export function showMessage({ message, sources }: Planned): string {
  const { from, to, cc, bcc, files, text } = message;
  const lines = (label: string, people: Person[]): string[] =>
    people.map((one) => `${label}: ${personLine(one)}`);
  return [
    ...lines('From', [from]),
    ...lines('To', to),
    ...lines('Cc', cc),
    ...lines('Bcc', bcc),
    `Subject: ${subjectOf(message)}`,
    ...files.map(({ name, bytes }, at) =>
      `Attachment: ${name} (${formatSize(bytes.length)}, ${sources[at] ?? ''})`.replaceAll(
        '\n',
        '\\n',
      ),
    ),
    '',
    text,
  ].join('\n');
}

export function recipientsOf({ to, cc, bcc }: Outgoing): string[] {
  return [...to, ...cc, ...bcc].map(({ address }) => address);
}

function fetchOriginal(
  { mail }: Context,
  id: string,
  amount: 'headers' | 'whole',
): Promise<{ message: StoredMessage; files: Outgoing['files'] }> {
  return mail.use(planningSignal(), async (mailbox) => {
    const message = await mailbox.read(id);
    const files: Outgoing['files'] = [];
    if (amount === 'headers') return { message, files };
    if (message.isEncrypted || message.isCut)
      throw new Error(
        `That message is ${message.isCut ? 'too long' : 'encrypted'}, so send it from your mail program.`,
      );
    checkSize(message.attachments.reduce((sum, { size }) => sum + size, 0));
    for (const attachment of message.attachments)
      files.push({
        name: attachment.name,
        type: attachment.type,
        bytes: await mailbox.download(id, attachment),
      });
    return { message, files };
  });
}

/** Checks every address, also those that came from the server, and keeps each recipient once. */
async function finish({ mail }: Context, message: Outgoing): Promise<Outgoing> {
  const { checked } = await mail.composer();
  const seen = new Set<string>();
  const distinct = (people: Person[]): Person[] =>
    people
      .map(checked)
      .filter(({ address }) => !seen.has(address.toLowerCase()) && seen.add(address.toLowerCase()));
  const [to, cc, bcc] = [distinct(message.to), distinct(message.cc), distinct(message.bcc)];
  if (seen.size > MAX_RECIPIENTS)
    throw new Error(`That is ${seen.size} recipients, and the limit is ${MAX_RECIPIENTS}.`);
  const text = message.text.replace(/\r\n?/g, '\n').toWellFormed();
  if (text.includes('\0'))
    throw new Error("The text holds a NUL character, which mail can't carry.");
  if (text.length > MAX_TEXT)
    throw new Error(
      `The text is over the limit of ${MAX_TEXT.toLocaleString('en-US')} characters. Attach it as a file.`,
    );
  return {
    ...message,
    from: checked(message.from),
    to,
    cc,
    bcc,
    subject: message.subject.toWellFormed(),
    text,
  };
}

function sizeOf(files: Outgoing['files']): number {
  return files.reduce((sum, { bytes }) => sum + bytes.length, 0);
}

function checkSize(bytes: number): void {
  if (bytes > MAX_FILE_BYTES)
    throw new Error(
      `The attachments come to ${formatSize(bytes)}, which is over the limit of ${formatSize(MAX_FILE_BYTES)}.`,
    );
}
