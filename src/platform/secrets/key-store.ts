import { z } from 'zod';
import type { Keyring } from './keyring.ts';
import type { KeyPlace } from '../../protocol/window-api.ts';
import { writeAtomically } from '../../lib/files/atomic-write.ts';
import { attempt, Exit, Problem } from '../../lib/errors.ts';
import { KEY_NAME } from '../../lib/secrets/keys.ts';
import type { Environment } from '../../lib/places.ts';
import { readText } from '../../lib/files/read-start.ts';

const MAX_BYTES = 64_000;

/** Null stands for a key in the keyring, so that one which holds none of ours is never woken. */
const Stored = z.record(z.string().regex(KEY_NAME), z.string().nullable());
type Stored = z.infer<typeof Stored>;

/** Keeps the keys that the user gave Jarvis. They join the environment, whose own keys win. */
export class KeyStore {
  readonly env: Record<string, string | undefined>;
  /** This is called with each key that comes into use. */
  onKey: (keys: Environment) => void = () => undefined;
  readonly #given: Environment;
  readonly #path: string;
  readonly #keyring: Keyring;

  constructor(env: Environment, path: string, keyring: Keyring) {
    this.env = { ...env };
    this.#given = env;
    this.#path = path;
    this.#keyring = keyring;
  }

  async load(): Promise<void> {
    const entries = Object.entries(await this.#read()).filter(([name]) => !this.#given[name]);
    // The file's keys come first, so that a locked keyring doesn't hold them back.
    for (const [name, value] of entries) if (value !== null) this.#use(name, value);
    for (const [name, value] of entries)
      if (value === null) this.#use(name, await this.#keyring.read(name));
  }

  async placeOf(name: string): Promise<KeyPlace | 'environment' | undefined> {
    if (this.#given[name]) return 'environment';
    const stored = (await this.#read())[name];
    return stored === undefined ? undefined : stored === null ? 'keyring' : 'file';
  }

  /** An empty value removes the key. */
  async set(name: string, given: string): Promise<KeyPlace> {
    if (!/^\w+$/.test(name) || !KEY_NAME.test(name))
      throw new Problem('The name of a key must end in _KEY, _TOKEN or _PASSWORD.');
    const value = given.trim();
    const { [name]: before, ...others } = await this.#read();
    const place = (await this.#keyring.exists()) ? 'keyring' : 'file';
    if (value === '' && before === null) await this.#keyring.remove(name);
    if (value !== '' && place === 'keyring') await this.#keyring.write(name, value);
    const stored = value === '' ? others : { ...others, [name]: place === 'file' ? value : null };
    await writeAtomically(this.#path, `${JSON.stringify(stored, null, 2)}\n`, 0o600);
    this.#use(name, value || this.#given[name]);
    return place;
  }

  async clear(): Promise<void> {
    for (const name of Object.keys(await this.#read().catch(() => ({})))) await this.set(name, '');
  }

  #use(name: string, value: string | undefined): void {
    this.env[name] = value;
    this.onKey({ [name]: value });
  }

  async #read(): Promise<Stored> {
    const text = (await readText(this.#path, MAX_BYTES)) ?? '{}';
    // The parser's own message would quote the file.
    const stored = attempt(() => Stored.parse(JSON.parse(text)));
    if (stored) return stored;
    throw new Problem(
      `${this.#path} is damaged. Delete it, and enter the keys again in the settings.`,
      Exit.invalidFile,
    );
  }
}
