// A server may renumber a folder, and then says so with a new UIDVALIDITY. So beside its number an id
// holds the message's size and a hash of its headers, by which it can be found again.
import { createHash } from 'node:crypto';
import type { FetchMessageObject, ImapFlow, MailboxObject } from 'imapflow';
import { attempt, Problem } from '../../lib/errors.ts';
import type { Folders } from './folders.ts';
import { searchUids } from './uids.ts';

const ID = /^(\S+)\/([1-9]\d{0,9})-([\da-z]{1,7})-([\da-z]{1,7})-([\da-f]{6})$/;
const MAX_UID = 2 ** 32 - 1;
const MAX_OF_ONE_SIZE = 2000;
const IDENTIFYING = { envelope: true, size: true };

export function idOf({ path, uidValidity }: MailboxObject, message: FetchMessageObject): string {
  const numbers = [message.uid, uidValidity.toString(36), (message.size ?? 0).toString(36)];
  return `${encodeURI(path.toWellFormed())}/${numbers.join('-')}-${hashOf(message)}`;
}

/** Opens the message's folder, and gives the number that it has now. It never gives that of another message. */
export async function locate(
  client: ImapFlow,
  folders: Folders,
  id: string,
  mode: 'read' | 'write' = 'read',
): Promise<number> {
  const [, encoded = '', uid, validity, size36 = '', hash] = ID.exec(id.trim()) ?? [];
  const folder = attempt(() => decodeURI(encoded));
  if (!folder || /\p{Cc}/u.test(folder) || Number(uid) > MAX_UID)
    throw new Problem('That is not the id of a message. Use one exactly as a search gave it.');
  await folders.open(folder, mode);
  const size = parseInt(size36, 36);
  const isRenumbered = client.mailbox && client.mailbox.uidValidity.toString(36) !== validity;
  const candidates = isRenumbered
    ? await searchUids(client, { larger: size - 1, smaller: size + 1 })
    : [Number(uid)];
  const fetched =
    candidates.length > 0 && candidates.length <= MAX_OF_ONE_SIZE
      ? await client.fetchAll(candidates, { ...IDENTIFYING, flags: true }, { uid: true })
      : [];
  const [only, ...twins] = fetched.filter(
    (message) => hashOf(message) === hash && !message.flags?.has('\\Deleted'),
  );
  if (only && twins.length === 0) return only.uid;
  throw new Problem(
    isRenumbered
      ? `The server has renumbered ${folder}, and I can't tell which message that was. Search for it again.`
      : `That message is no longer in ${folder}: it was moved, edited or deleted. Search for it again.`,
  );
}

function hashOf({ envelope = {} }: FetchMessageObject): string {
  const { messageId, date, subject, from } = envelope;
  return createHash('sha256')
    .update(JSON.stringify([messageId, date, subject, from]))
    .digest('hex')
    .slice(0, 6);
}
