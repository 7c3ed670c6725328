import { createHash } from 'node:crypto';
import type { ImapFlow } from 'imapflow';
import { Problem } from '../../lib/errors.ts';
import { Folders, type FolderUse } from './folders.ts';
import { idOf, locate } from './ids.ts';
import { fetchAttachment, fetchMessage } from './messages.ts';
import { searchMail } from './search.ts';
import type { Attachment, Found, Search, StoredMessage } from './types.ts';
import { searchUids } from './uids.ts';

/** Some servers index a new message late, so the last few are looked at directly. */
const LAST_FEW = 10;
const HASHED_BYTES = 256_000;

/** These are the things that can be done on one IMAP connection. */
export class Mailbox {
  readonly #client: ImapFlow;
  readonly #folders: Folders;
  readonly #usual: string;
  readonly #signal: AbortSignal;

  constructor(client: ImapFlow, usual: string, signal: AbortSignal) {
    this.#client = client;
    this.#folders = new Folders(client);
    this.#usual = usual;
    this.#signal = signal;
  }

  async search(search: Search): Promise<Found> {
    const found = await searchMail(this.#client, this.#folders, this.#usual, search, this.#signal);
    return {
      ...found,
      messages: await Promise.all(found.messages.map((one) => this.#marked(one))),
    };
  }

  /** Throws if the mailbox in the settings isn't there. */
  async openUsual(): Promise<void> {
    await this.#folders.open(this.#usual);
  }

  async read(id: string): Promise<StoredMessage> {
    const uid = await locate(this.#client, this.#folders, id);
    return this.#marked(await fetchMessage(this.#client, uid, this.#signal));
  }

  async download(id: string, attachment: Attachment): Promise<Buffer> {
    return fetchAttachment(this.#client, await locate(this.#client, this.#folders, id), attachment);
  }

  async isRead(id: string): Promise<boolean> {
    const uid = await locate(this.#client, this.#folders, id);
    const message = await this.#client.fetchOne(uid, { flags: true }, { uid: true });
    return message !== false && message.flags?.has('\\Seen') === true;
  }

  async setFlag(id: string, flag: 'Seen' | 'Answered', isSet: boolean): Promise<void> {
    const uid = await locate(this.#client, this.#folders, id, 'write');
    const change = isSet ? 'messageFlagsAdd' : 'messageFlagsRemove';
    if (!(await this.#client[change](uid, [`\\${flag}`], { uid: true })))
      throw new Problem(
        'The mail server refused to mark that message. Its folder may be read-only.',
      );
  }

  /** Puts a message in the Drafts or the Sent folder, which is made if there is none. */
  async store(use: FolderUse, source: Buffer): Promise<void> {
    const flags = use === 'Drafts' ? ['\\Seen', '\\Draft'] : ['\\Seen'];
    if (!(await this.#client.append(await this.#folders.ensure(use), source, flags)))
      throw new Problem(`The mail server didn't store the message in ${use}.`);
  }

  /** Finds a message that was stored lately. Its `version` changes when it is edited. */
  async findStored(
    use: FolderUse,
    messageId: string,
  ): Promise<{ id: string; version: string } | undefined> {
    const client = this.#client;
    const folder = await this.#folders.usedFor(use);
    if (folder === undefined) return undefined;
    await this.#folders.open(folder);
    await client.noop();
    const indexed = await searchUids(client, { header: { 'message-id': messageId } });
    const uids = indexed.length > 0 ? indexed : (await searchUids(client, {})).slice(-LAST_FEW);
    const candidates =
      uids.length > 0 ? await client.fetchAll(uids, { envelope: true }, { uid: true }) : [];
    const uid = candidates.findLast(({ envelope }) => envelope?.messageId === messageId)?.uid;
    if (uid === undefined) return undefined;
    const items = { envelope: true, size: true, source: { maxLength: HASHED_BYTES } };
    const message = await client.fetchOne(uid, items, { uid: true });
    if (!message || !client.mailbox) return undefined;
    const version = createHash('sha256')
      .update(String(message.size))
      .update(message.source ?? '');
    return { id: idOf(client.mailbox, message), version: version.digest('hex') };
  }

  async remove(id: string): Promise<void> {
    const client = this.#client;
    const uid = await locate(client, this.#folders, id, 'write');
    // Without UIDPLUS, an expunge would also erase whatever else the user has marked as deleted.
    const isRemoved = ['UIDPLUS', 'IMAP4rev2'].some((name) => client.capabilities.has(name))
      ? await client.messageDelete(uid, { uid: true })
      : await client.messageFlagsAdd(uid, ['\\Deleted'], { uid: true });
    if (!isRemoved) throw new Problem('The mail server refused to remove the draft.');
  }

  /** Not every mail program sets the flag on its drafts. */
  async #marked(message: StoredMessage): Promise<StoredMessage> {
    if (message.isDraft || message.folder === 'INBOX') return message;
    return { ...message, isDraft: message.folder === (await this.#folders.usedFor('Drafts')) };
  }
}
