import type { Model } from 'agent-harness';
import type { ScreenLock } from '../desktop/lock.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import { MAX_ATTACHMENT, MAX_TEXT } from '../protocol/constants.ts';
import { Exit, Problem } from '../system/errors.ts';
import { formatCount } from '../system/text.ts';

export function checkText(text: string): void {
  if (text.trim() === '') throw new Problem('The text is empty.', Exit.usage);
  if (text.length > MAX_TEXT) throw tooLong('The text', MAX_TEXT);
}

export function checkRequest({ text, attachment = '' }: TurnRequest): void {
  checkText(text);
  if (attachment.length > MAX_ATTACHMENT) throw tooLong('The piped text', MAX_ATTACHMENT);
}

export async function checkUnlocked(lock: ScreenLock): Promise<void> {
  if (await lock.isLocked()) throw new Problem('The screen is locked. Unlock it first.');
}

/** Keeps the models of one turn from being asked again once the screen has been locked. */
export function whileUnlocked(lock: ScreenLock): (model: Model) => Model {
  // The turn has only just looked, and someone is waiting for the first word.
  let isFirst = true;
  return (model) => ({
    ...model,
    async complete(request, streaming) {
      if (!isFirst) await checkUnlocked(lock);
      isFirst = false;
      return model.complete(request, streaming);
    },
  });
}

function tooLong(subject: string, limit: number): Problem {
  const mend = 'Shorten it, or save it to a file and name that.';
  const message = `${subject} is over the limit of ${formatCount(limit)} characters. ${mend}`;
  return new Problem(message, Exit.usage);
}
