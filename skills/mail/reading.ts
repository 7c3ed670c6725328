import { z } from 'zod';
import {
  action,
  defineTool,
  strictInput,
  listCard,
  maskSecrets,
  time,
  type Output,
  type SkillContext,
  type SkillTool,
  type StoredMessage,
} from '../../src/skills/api.ts';
import { AttachmentName, Id, readAttachment } from './attachments.ts';
import { parseQuery } from './query.ts';
import {
  headerLines,
  isUnreadOnly,
  resultsReply,
  resultsText,
  senderOf,
  shorten,
  subjectOf,
} from './wording.ts';

const CARD_LENGTH = 600;
const MASKED_LENGTH = 4000;

const READING = {
  permission: 'read_only',
  timeoutMs: 180_000,
  private: true,
  runsBeside: true,
  inRoutines: 'briefing',
  needs: '`mail` in the settings',
} as const;

export const searchMail = ({ mail, timers, redact }: SkillContext): SkillTool =>
  defineTool({
    ...READING,
    name: 'search_mail',
    description:
      "Search the user's mail, the newest first. Nothing is marked as read. An empty query lists the inbox.",
    input: strictInput({
      query: z
        .string()
        .max(1000)
        .describe(
          'Words, "a phrase", -word, OR, from: to: subject: is:unread is:flagged has:attachment since:2027-01-31 before: in:Sent in:all',
        ),
      limit: z.int().min(1).max(50).default(10),
      offset: z.int().min(0).max(1000).default(0),
    }),
    prepare({ query: given, limit, offset }) {
      const now = timers.now();
      const query = parseQuery(given, now, () => mail.identity().me.address);
      const isUnread = isUnreadOnly(query);
      const isLatestOnly = limit === 1 && offset === 0;
      return action(
        isUnread
          ? 'Check for unread mail'
          : `Search the mail for ${given || 'the newest messages'}`,
        async ({ signal }) => {
          const found = await mail.use(signal, (mailbox) =>
            mailbox.search({ ...query, limit, offset }),
          );
          // The preview is cut short, which could leave half of a key unrecognised.
          for (const message of found.messages)
            message.text = await maskSecrets(redact(message.text.slice(0, MASKED_LENGTH)));
          const rows = found.messages.map((message) => ({
            name: shorten(`${senderOf(message)}: ${subjectOf(message)}`, 120),
            detail: time.sayMoment(message.sentAt, now),
          }));
          return {
            text: resultsText(found, query, offset, now),
            reply: resultsReply(found, query, isLatestOnly, now),
            origin: originOf(found.messages),
            card:
              rows.length > 0
                ? listCard(
                    isUnread ? 'Unread mail' : 'Mail',
                    rows,
                    isLatestOnly ? 1 : found.total - offset,
                  )
                : undefined,
          };
        },
      );
    },
  });

export const readMail = (context: SkillContext): SkillTool =>
  defineTool({
    ...READING,
    name: 'read_mail',
    description: 'Read a message, or one of its attachments. It stays unread.',
    input: strictInput({
      id: Id,
      attachment: AttachmentName.optional(),
      pages: z.string().max(100).optional().describe('Of the attachment, such as 2-5'),
      sheet: z.string().max(100).optional(),
      range: z.string().max(100).optional().describe('Cells such as A1:D20'),
      offset: z.int().min(0).optional(),
    }),
    prepare: ({ id, attachment, ...part }) =>
      action(attachment === undefined ? 'Read a message' : 'Read an attachment', async (run) => {
        if (attachment !== undefined) {
          const { message, output } = await readAttachment(context, { id, attachment, part }, run);
          return { ...output, origin: originOf([message]) };
        }
        const message = await context.mail.use(run.signal, (mailbox) => mailbox.read(id));
        const body =
          message.text ||
          (message.isEncrypted
            ? '[It is encrypted, so its text cannot be read here.]'
            : '[It has no text.]');
        const cut = message.isCut ? '\n[The text goes on beyond the limit of 1 MB.]' : '';
        return {
          text: `${headerLines(message, context.timers.now()).join('\n')}\n\n${body}${cut}`,
          reply: `From ${senderOf(message)}: ${shorten(body, CARD_LENGTH)}`,
          origin: originOf([message]),
          card: {
            kind: 'text',
            title: shorten(`${senderOf(message)}: ${subjectOf(message)}`, 120),
            text: shorten(body, CARD_LENGTH),
          },
        };
      }),
  });

/** The model may have written a draft, so an address in one doesn't count as given by anyone. */
function originOf(messages: StoredMessage[]): Output['origin'] {
  if (messages.length === 0) return undefined;
  return messages.some(({ isDraft }) => isDraft) ? 'model' : 'remote';
}
