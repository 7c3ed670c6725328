import {
  defineTool,
  type Output,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { MessageInput, planMessage, recipientsOf, showMessage } from './outgoing.ts';
import { trackOnServer } from './server-state.ts';
import { some } from './wording.ts';

const CARD_LENGTH = 2000;

export function draftMail(context: SkillContext): SkillTool {
  const { mail } = context;
  /** Holds each draft while it is being saved, by its Message-ID, so that its text stays out of the undo record. */
  const saving = new Map<string, Buffer>();
  // The state is the draft's version, so an undo leaves alone one that the user has edited since.
  const change = trackOnServer<string | null>(context, 'draft', {
    read: async (mailbox, messageId) =>
      (await mailbox.findStored('Drafts', messageId))?.version ?? null,
    async write(mailbox, messageId, version) {
      const source = saving.get(messageId);
      if (version !== null && source) return mailbox.store('Drafts', source);
      const stored = await mailbox.findStored('Drafts', messageId);
      if (stored) await mailbox.remove(stored.id);
    },
  });
  return defineTool({
    name: 'draft_mail',
    description:
      "Save a new mail, a reply or a forward in the user's Drafts folder. Nothing is sent.",
    input: MessageInput,
    permission: 'writes_local',
    timeoutMs: 180_000,
    needs: '`mail` in the settings',
    async prepare(input) {
      const planned = await planMessage(context, input);
      const { message, effects } = planned;
      if (!message.subject && !message.text && message.files.length === 0)
        throw new Error('The draft would be empty. Give a "subject" or a "body".');
      const recipients = some(recipientsOf(message), 3);
      const to = recipients && ` to ${recipients}`;
      const shown = showMessage(planned);
      return {
        summary: `Save a draft${to}`,
        // A dialog colours this as a diff, and all of a draft is new.
        detail: shown.replace(/^/gm, '+'),
        effects,
        async run({ signal, turn }): Promise<Output> {
          const { messageId, copy } = await (await mail.composer()).compose(message);
          saving.set(messageId, copy);
          const stored = await mail
            .use(signal, async (mailbox) => {
              await change(mailbox, {
                turn,
                key: messageId,
                undone: `Removed the draft${to}.`,
                to: 'new',
              });
              return mailbox.findStored('Drafts', messageId);
            })
            .finally(() => saving.delete(messageId));
          const head = shown.slice(0, shown.indexOf('\n\n'));
          // Only a reply or a forward repeats what someone else wrote.
          const isOwnText = !input.in_reply_to && !input.forward;
          return {
            text: `Saved in Drafts, and not sent.${stored ? ` Its id: ${stored.id}` : ''}\n${head}`,
            reply: `I saved a draft${to}.`,
            trusted: isOwnText,
            card: {
              kind: 'text',
              title: 'Draft',
              text: shown.slice(0, CARD_LENGTH).toWellFormed(),
            },
          };
        },
      };
    },
  });
}
