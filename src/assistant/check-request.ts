import type { Model } from 'agent-harness';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import { ATTACHED, MAX_ATTACHMENT, MAX_TEXT } from '../protocol/constants.ts';
import { Exit, Problem } from '../lib/errors.ts';
import { formatCount } from '../lib/text/text.ts';

export const DAILY_LIMIT_REACHED =
  'I have reached the daily token limit, which resets at midnight. You can raise it in Settings, under General.';
const LOCKED = 'The screen is locked. Unlock it first.';
const STOPPED_AT_LOCK = 'The screen is locked, so I have stopped here.';

export function checkText(text: string): void {
  if (text.trim() === '') throw new Problem('The text is empty.', Exit.usage);
  if (text.length > MAX_TEXT) throw tooLong('The text', MAX_TEXT);
}

export function checkRequest({ text, attachment = '', attached = [] }: TurnRequest): void {
  checkText(text);
  if (attachment.length > MAX_ATTACHMENT) throw tooLong('The piped text', MAX_ATTACHMENT);
  checkFileCount(attached.length);
  if (attached.some((file) => file.text.length > MAX_ATTACHMENT))
    throw tooLong('The text of an attached file', MAX_ATTACHMENT);
}

export function checkFileCount(count: number): void {
  if (count > ATTACHED.files)
    throw new Problem(
      `A request can have at most ${ATTACHED.files} files. Attach fewer, or name their folder.`,
      Exit.usage,
    );
}

export async function checkUnlocked(lock: ScreenLock): Promise<void> {
  if (await lock.isLocked()) throw new Problem(LOCKED);
}

/** Keeps the models of one turn from being asked again once the screen has been locked. */
export function whileUnlocked(lock: ScreenLock): (model: Model) => Model {
  // The turn has only just checked the lock, and someone is waiting for the first word.
  let isFirst = true;
  return (model) => ({
    ...model,
    async complete(request, streaming) {
      const isLocked = !isFirst && (await lock.isLocked());
      isFirst = false;
      if (!isLocked) return model.complete(request, streaming);
      const last = request.messages.at(-1);
      if (last?.role !== 'tool' || last.status !== 'ok') throw new Problem(LOCKED);
      // The user may have asked for the lock, and nothing has gone wrong.
      streaming.onText(STOPPED_AT_LOCK);
      const content = [{ type: 'text' as const, text: STOPPED_AT_LOCK }];
      return { content, stop: 'end', usage: { input: 0, cached: 0, output: 0 } };
    },
  });
}

function tooLong(subject: string, limit: number): Problem {
  const fix = 'Shorten it, or save it to a file and name that.';
  const message = `${subject} is over the limit of ${formatCount(limit)} characters. ${fix}`;
  return new Problem(message, Exit.usage);
}
