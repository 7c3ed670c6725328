import { stat } from 'node:fs/promises';
import pLimit from 'p-limit';
import { z } from 'zod';
import { attempt, Exit, explain, Problem, unlessMissing } from '../../lib/errors.ts';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import { readText } from '../../lib/files/read-start.ts';
import { KEY_NAME } from '../../lib/secrets/keys.ts';
import type { KeyPlace } from '../../protocol/window/settings.ts';
import type { Keyring } from './keyring.ts';

const MAX_BYTES = 1_000_000;

/** Null stands for a secret in the keyring, so that one which holds none of ours is never woken. */
const Listing = z.record(z.string().regex(KEY_NAME), z.string().nullable());
export type Listing = z.infer<typeof Listing>;

/** Keeps secrets in the keyring, or in a private file for a user who has none. That file lists them all. */
export class SecretStore {
  readonly #path: string;
  readonly #keyring: Keyring;
  readonly #oneAtATime = pLimit(1);

  constructor(path: string, keyring: Keyring) {
    this.#path = path;
    this.#keyring = keyring;
  }

  async list(): Promise<Listing> {
    const text = (await readText(this.#path, MAX_BYTES)) ?? '{}';
    // The parser's own message would quote the file.
    const listing = attempt(() => Listing.parse(JSON.parse(text)));
    if (listing) return listing;
    throw new Problem(
      `${this.#path} is damaged. Delete it, and enter the keys again in the settings.`,
      Exit.invalidFile,
    );
  }

  /** It changes whenever any Jarvis process saves or removes a secret. */
  async version(): Promise<string> {
    const file = await stat(this.#path, { bigint: true }).catch(unlessMissing);
    return file ? `${file.ino}:${file.mtimeNs}` : '';
  }

  /** A user whose secrets are in a keyring has one, even while it isn't running. */
  async usesKeyring(): Promise<boolean> {
    return Object.values(await this.list()).includes(null) || this.#keyring.exists();
  }

  /** It may ask the user to unlock the keyring. */
  async read(name: string): Promise<string | undefined> {
    const listed = (await this.list())[name];
    return listed === null ? this.#keyring.read(name) : listed;
  }

  /** When the keyring fails, the secret is saved nowhere. */
  async write(name: string, value: string): Promise<KeyPlace> {
    const place = (await this.usesKeyring()) ? 'keyring' : 'file';
    if (place === 'keyring') await this.#inKeyring(this.#keyring.write(name, value), 'saved');
    await this.#change((listing) => ({ ...listing, [name]: place === 'file' ? value : null }));
    return place;
  }

  async remove(name: string): Promise<void> {
    const listed = (await this.list())[name];
    if (listed === undefined) return;
    if (listed === null) await this.#inKeyring(this.#keyring.remove(name), 'removed');
    await this.#change((listing) =>
      Object.fromEntries(Object.entries(listing).filter(([other]) => other !== name)),
    );
  }

  async #inKeyring(work: Promise<void>, done: string): Promise<void> {
    try {
      await work;
    } catch (error) {
      const isGone = !(await this.#keyring.exists().catch(() => true));
      const wayOut = isGone ? ` If you no longer have a keyring, delete ${this.#path}.` : '';
      throw new Problem(`Nothing was ${done}. ${explain(error)}${wayOut}`, undefined, {
        cause: error,
      });
    }
  }

  /** It reads the file anew, which may have changed while the keyring's prompt was open. */
  #change(change: (listing: Listing) => Listing): Promise<void> {
    return this.#oneAtATime(async () => {
      const text = `${JSON.stringify(change(await this.list()), null, 2)}\n`;
      if (Buffer.byteLength(text) > MAX_BYTES)
        throw new Problem(`Nothing was saved, since ${this.#path} would be over 1 MB.`);
      await writeAtomically(this.#path, text, 0o600);
    });
  }
}
