import { createHash } from 'node:crypto';
import {
  defineTool,
  strictInput,
  time,
  ToolFailure,
  type EarlierSend,
  type Outgoing,
  type Output,
  type Sent,
  type SkillContext,
  type SkillTool,
} from '../../src/skills/api.ts';
import { Id } from './attachments.ts';
import {
  MessageInput,
  planMessage,
  planStoredDraft,
  recipientsOf,
  showMessage,
} from './outgoing.ts';
import { some, subjectOf } from './wording.ts';

const NO_RETRY = "Don't send it again. Tell the user, who can ask a recipient whether it came.";
const MAY_BE_SENT = 'This mail may have been sent';
const ASK_FIRST = 'Ask a recipient whether it came before you send it again.';

export const sendMail = (context: SkillContext): SkillTool =>
  defineTool({
    name: 'send_mail',
    description:
      'Send a new mail, a reply, a forward or a saved draft. The user is shown all of it and confirms, so do not ask first.',
    input: strictInput({
      ...MessageInput.shape,
      draft: Id.optional().describe('The id of a draft to send as it is'),
    }),
    permission: 'destructive',
    // This is longer than the mail service's own limits, which word the outcome.
    timeoutMs: 400_000,
    needs: '`mail` and `mail.smtp` in the settings',
    async prepare({ draft, ...input }, _history, turn) {
      const { mail, timers } = context;
      if (draft && Object.values(input).flat().some(Boolean))
        throw new Error(
          'A draft is sent as it is. Give only "draft", or write a new message without it.',
        );
      await mail.checkSending();
      const planned = draft
        ? await planStoredDraft(context, draft)
        : await planMessage(context, input);
      const { message, effects, losesFormatting } = planned;
      const recipients = recipientsOf(message);
      if (recipients.length === 0) throw new Error('The message has no recipient. Give "to".');
      if (!message.text && message.files.length === 0 && (!message.subject || input.in_reply_to))
        throw new Error('The message is empty. Give a "body".');
      const earlier = mail.earlierSend(message);
      if (earlier?.turn === turn)
        throw earlier.outcome === 'sent'
          ? new ToolFailure(
              `Not sent again: this message has just gone to ${recipients.length > 1 ? 'some or all of these recipients' : 'this recipient'}.`,
              cardOn(message, 'This mail was already sent', 'I did not send it a second time.'),
            )
          : new ToolFailure(
              `Not sent again: the outcome of the last attempt is unknown, so it may already have gone. ${NO_RETRY}`,
              cardOn(message, MAY_BE_SENT, `I did not send it a second time. ${ASK_FIRST}`),
            );
      const warning = earlier ? ` again. ${warningOf(earlier, timers.now())}` : '';
      return {
        summary: `Send ${losesFormatting ? "a draft's words, without its formatting," : 'a mail'} to ${some(recipients, 3)}${warning}`,
        detail: showMessage(planned),
        effects: [...effects, { kind: 'message', digest: digestOf(message) }],
        async run({ signal }): Promise<Output> {
          const sending = {
            message,
            turn,
            repeats: earlier?.id,
            answers: input.in_reply_to,
            draft,
          };
          const sent = await mail.send(sending, signal);
          // The recipients of a reply, and a server's reasons, are someone else's words.
          const isOwnText =
            !input.in_reply_to &&
            sent.outcome === 'known' &&
            sent.refused.length + sent.warnings.length === 0;
          return { ...report(sent, message), trusted: isOwnText };
        },
      };
    },
  });

/** The HUD marks the call as failed, and the model may not say more, so the user is shown what is known. */
function cardOn(message: Outgoing, title: string, advice: string): Output['card'] {
  const text = `To: ${some(recipientsOf(message))}\nSubject: ${subjectOf(message)}\n\n${advice}`;
  return { kind: 'text', title, text };
}

function warningOf({ at, outcome }: EarlierSend, now: time.Now): string {
  const when = time.sayMoment(at, now).replace(/^(?=[A-Z])/, 'on ');
  return outcome === 'sent'
    ? `The same message was already sent ${when}.`
    : `It may already have been sent: the outcome of an attempt ${when} is unknown.`;
}

function digestOf({ files, ...rest }: Outgoing): string {
  const hash = createHash('sha256').update(JSON.stringify(rest));
  for (const { name, type, bytes } of files)
    hash.update(JSON.stringify([name, type, bytes.length])).update(bytes);
  return hash.digest('hex');
}

function report(sent: Sent, message: Outgoing): Output {
  if (sent.outcome === 'unknown')
    throw new ToolFailure(
      `The outcome is unknown: the message may or may not have been sent. ${sent.cause} ${NO_RETRY}`,
      cardOn(message, MAY_BE_SENT, `${sent.cause} ${ASK_FIRST}`),
    );
  const { accepted, refused, warnings } = sent;
  const refusals = refused.map(({ address, reason }) => `${address} (${reason})`).join(', ');
  if (accepted.length === 0)
    throw new Error(`Not sent. The server refused every recipient: ${refusals}.`);
  const missed = refused.length > 0 ? [`The server refused ${refusals}, who did not get it.`] : [];
  const advice =
    missed.length + warnings.length > 0 ? ["Don't send it again to those who got it."] : [];
  const but =
    refused.length > 0
      ? `, but not to ${some(
          refused.map(({ address }) => address),
          3,
        )}`
      : '';
  return {
    text: [`Sent to ${accepted.join(', ')}.`, ...missed, ...warnings, ...advice].join(' '),
    reply: [`Sent to ${some(accepted, 3)}${but}.`, ...warnings].join(' '),
    card: {
      kind: 'list',
      title: 'Sent mail',
      entries: [
        ...refused.map(({ address }) => ({ name: address, detail: 'refused' })),
        ...accepted.map((address) => ({ name: address, detail: 'sent' })),
      ],
      more: 0,
    },
  };
}
