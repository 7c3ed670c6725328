import type { ImapFlow, SearchObject } from 'imapflow';
import { Problem } from '../../lib/errors.ts';

/** Gives the numbers of the matches in the open folder, in rising order, without those that are marked as deleted. */
export async function searchUids(client: ImapFlow, query: SearchObject): Promise<number[]> {
  const uids = await client.search({ deleted: false, ...query }, { uid: true });
  // The library reports a refusal as `false`, which must not pass for "no matches".
  if (Array.isArray(uids)) return uids;
  const folder = client.mailbox ? ` of ${client.mailbox.path}` : '';
  throw new Problem(
    `The mail server refused the search${folder}, so I don't know what is there. Try again later, or with a simpler query.`,
  );
}
