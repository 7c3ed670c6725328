import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { mailMethods } from '../../../protocol/window/mail.ts';
import { MailSetup } from '../../../services/mail/setup.ts';
import type { Jarvis } from '../assemble.ts';
import { answerOf, testAnswerOf } from './form-answer.ts';

/** Serves the Mail page. */
export function mailHandlers({
  settings,
  keys,
  floor,
  redact,
}: Pick<Jarvis, 'settings' | 'keys' | 'floor' | 'redact'>): WindowHandlers<
  keyof typeof mailMethods
> {
  const setup = new MailSetup({ settings, keys, floor });
  return {
    mailAccount: () => ({ account: setup.view() }),
    testMail: (form, { signal }) => testAnswerOf(redact, () => setup.test(form, signal)),
    saveMail: (form) => answerOf(() => setup.save(form)),
    removeMail: () => setup.remove(),
  };
}
