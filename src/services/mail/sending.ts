// Sends a message, and then files it. Once it has gone, no later fault is reported as a failure.
import { withTimeout } from 'agent-harness';
import { Exit, explain, Problem } from '../../lib/errors.ts';
import { required, smtpServer, type Account } from './account.ts';
import { compose, type Composed } from './compose.ts';
import { withMailbox } from './imap.ts';
import type { Mailbox } from './mailbox.ts';
import type { SendLog } from './send-log.ts';
import { OutcomeUnknown, submit } from './smtp.ts';
import type { Delivery, Outgoing } from './types.ts';

/** These providers file what is sent through them, though not always at once. */
const SAVES_SENT = /(^|\.)(gmail\.com|googlemail\.com|office365\.com|outlook\.com|zoho\.[a-z.]+)$/i;
/** A tool's own time limit must be longer than these two together, or its error would hide the outcome. */
const SUBMIT_MS = 240_000;
const FILING_MS = 120_000;

export interface Sending {
  message: Outgoing;
  turn: string;
  /** The user was told of the earlier attempt that has this id. */
  repeats: string | undefined;
  /** These are the ids of the message that it answers, and of the draft that it comes from. */
  answers: string | undefined;
  draft: string | undefined;
}

export type Sent =
  | { outcome: 'unknown'; cause: string }
  | (Delivery & {
      outcome: 'known';
      /** Each is a sentence about something that went wrong after the message had gone. */
      warnings: string[];
    });

export async function send(
  account: Account,
  log: SendLog,
  sending: Sending,
  signal: AbortSignal,
): Promise<Sent> {
  const { message, turn, repeats } = sending;
  const server = await smtpServer(account);
  const composed = await compose(message);
  let entry: string | undefined;
  let delivery: Delivery;
  try {
    delivery = await submit(
      server,
      {
        from: message.from.address,
        to: [...message.to, ...message.cc, ...message.bcc].map(({ address }) => address),
        source: composed.source,
        beforeSending() {
          if (log.earlier(message)?.id !== repeats)
            throw new Problem('Another request has just sent the same message.');
          entry = log.begin(message, turn);
        },
      },
      AbortSignal.any([signal, AbortSignal.timeout(SUBMIT_MS)]),
    );
  } catch (error) {
    if (error instanceof OutcomeUnknown) return { outcome: 'unknown', cause: error.message };
    if (entry) log.settle(entry, []);
    throw new Problem(`Not sent. ${explain(error)}`, Exit.failed, { cause: error });
  }
  if (entry) log.settle(entry, delivery.accepted);
  if (delivery.accepted.length === 0) return { outcome: 'known', ...delivery, warnings: [] };

  const savesSent = required(account).smtp.saves_sent ?? SAVES_SENT.test(server.host);
  // A draft that some didn't get is kept, so that it can be corrected.
  const draft = delivery.refused.length === 0 ? sending.draft : undefined;
  const warnings = await withTimeout(FILING_MS, signal, (filing) =>
    withMailbox(account, filing, (mailbox) =>
      file(mailbox, savesSent ? undefined : composed, { answers: sending.answers, draft }),
    ),
  ).catch((error: unknown) => [
    `I couldn't ${savesSent ? 'update the mailbox' : 'save a copy in Sent'}${draft ? ' or remove the draft' : ''}. ${explain(error)}`,
  ]);
  return { outcome: 'known', ...delivery, warnings };
}

async function file(
  mailbox: Mailbox,
  composed: Composed | undefined,
  { answers, draft }: Pick<Sending, 'answers' | 'draft'>,
): Promise<string[]> {
  // The draft is removed only after this, so that a failure leaves the user a copy.
  if (composed && !(await mailbox.findStored('Sent', composed.messageId).catch(() => undefined)))
    await mailbox.store('Sent', composed.copy);
  const warnings: string[] = [];
  const warn = (what: string) => (error: unknown) => warnings.push(`${what} ${explain(error)}`);
  if (draft) await mailbox.remove(draft).catch(warn("I couldn't remove its draft."));
  if (answers)
    await mailbox
      .setFlag(answers, 'Answered', true)
      .catch(warn("I couldn't mark the original as answered."));
  return warnings;
}
