import { setTimeout as sleep } from 'node:timers/promises';
import { throwIfBug } from 'agent-harness';
import { explain, Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { KEY_NAME } from '../../lib/secrets/keys.ts';
import { STORED_KEYS, type StoredKeys } from '../../lib/secrets/stored-keys.ts';
import type { KeyPlace } from '../../protocol/window/settings.ts';
import type { Keyring } from './keyring.ts';
import { SecretStore } from './secret-store.ts';

/** A keyring that hangs delays the start by no more than this. */
const START_MS = 1000;

/** The tokens of a sign-in have a name that ends like this. They are stored as keys are, and stay out of the environment. */
export const SIGN_IN_SUFFIX = '_SIGN_IN_TOKEN';

/** Adds the keys that the user gave Jarvis to the environment, whose own keys win. */
export class KeyStore implements StoredKeys {
  readonly env: Record<string, string | undefined>;
  readonly secrets: SecretStore;
  /** This is called with each key that comes into use. */
  onKey: (keys: Environment) => void = () => undefined;
  readonly #given: Environment;
  readonly #keyring: Keyring;
  /** These keys are in the keyring, which hasn't given them yet. */
  readonly #waiting = new Set<string>();
  readonly #fetching = new Map<string, Promise<void>>();

  constructor(env: Environment, path: string, keyring: Keyring) {
    this.env = Object.assign({ ...env }, { [STORED_KEYS]: this });
    this.secrets = new SecretStore(path, keyring);
    this.#given = env;
    this.#keyring = keyring;
  }

  /** Takes the keys that can be read with no prompt. The others wait until they are needed. */
  async load(): Promise<void> {
    await this.#readListing();
    await Promise.race([this.#takeUnlocked(), sleep(START_MS, undefined, { ref: false })]);
  }

  /** Takes the waiting keys as soon as the keyring starts or is unlocked, so that they are masked from then on. */
  async followKeyring(): Promise<void> {
    if (this.#waiting.size === 0) return;
    await this.#keyring.watch(() => void this.#takeUnlocked());
    void this.#takeUnlocked();
  }

  isWaiting(name: string): boolean {
    return this.#waiting.has(name);
  }

  fetch(name: string): Promise<void> {
    const fetching =
      this.#fetching.get(name) ?? this.#fetch(name).finally(() => this.#fetching.delete(name));
    this.#fetching.set(name, fetching);
    return fetching;
  }

  async placeOf(name: string): Promise<KeyPlace | 'environment' | undefined> {
    if (this.#given[name]) return 'environment';
    const listed = (await this.secrets.list())[name];
    return listed === undefined ? undefined : listed === null ? 'keyring' : 'file';
  }

  /** An empty value removes the key, which is then in no place. */
  async set(name: string, given: string): Promise<KeyPlace | undefined> {
    if (!/^\w+$/.test(name) || !KEY_NAME.test(name))
      throw new Problem('The name of a key must end in _KEY, _TOKEN or _PASSWORD.');
    const value = given.trim();
    if (value === '') await this.secrets.remove(name);
    const place = value === '' ? undefined : await this.secrets.write(name, value);
    this.#use(name, value || this.#given[name]);
    return place;
  }

  async clear(): Promise<void> {
    const listing = await this.secrets.list().catch(() => ({}));
    for (const name of Object.keys(listing)) await this.set(name, '');
  }

  async #fetch(name: string): Promise<void> {
    // Another process may have stored it since the start.
    if (!this.#waiting.has(name)) await this.#readListing();
    if (!this.#waiting.has(name)) return;
    const value = await this.secrets.read(name).catch((error: unknown) => {
      throwIfBug(error);
      throw new Problem(`I need ${name} from your keyring. ${explain(error)}`, undefined, {
        cause: error,
      });
    });
    if (!this.#waiting.has(name)) return;
    if (value === undefined)
      throw new Problem(`${name} is no longer in your keyring. Enter it again in the settings.`);
    this.#use(name, value);
    void this.#takeUnlocked();
  }

  async #readListing(): Promise<void> {
    for (const [name, value] of Object.entries(await this.secrets.list())) {
      if (this.env[name] || name.endsWith(SIGN_IN_SUFFIX)) continue;
      if (value === null) this.#waiting.add(name);
      else this.#use(name, value);
    }
  }

  /** An error is left for whatever needs the key to meet again, and to report. */
  async #takeUnlocked(): Promise<void> {
    const found = await this.#keyring.readUnlocked([...this.#waiting]).catch(() => []);
    // The user may have entered a new key meanwhile.
    for (const [name, value] of found) if (this.#waiting.has(name)) this.#use(name, value);
  }

  #use(name: string, value: string | undefined): void {
    this.#waiting.delete(name);
    this.env[name] = value;
    this.onKey({ [name]: value });
  }
}
