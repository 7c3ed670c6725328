import { withTimeout } from 'agent-harness';
import { Variant } from 'dbus-next';
import { z } from 'zod';
import { BUS_DAEMON, type Bus, type Target } from '../dbus/bus.ts';
import { opened } from '../dbus/lazy-bus.ts';

export const SERVICE_NAME = 'org.freedesktop.secrets';
/** The user may have a password to type. */
export const PROMPT_MS = 120_000;

const NONE = '/';
const Paths = z.array(z.string());
const Secret = z.tuple([z.string(), z.unknown(), z.instanceof(Buffer), z.string()]);

const targetOf = (path: string, name: string): Target => ({
  destination: SERVICE_NAME,
  path,
  interface: `org.freedesktop.Secret.${name}`,
});
const attributesOf = (name: string): object => ({ application: 'org.jarvis.Assistant', name });

export const SERVICE = targetOf('/org/freedesktop/secrets', 'Service');

/** The user cancelled the keyring's prompt. */
export class Dismissed extends Error {}
/** The keyring's program ended while its prompt was open. */
export class Stopped extends Error {}

/** Makes the calls of the Secret Service API. `Keyring` decides which of them to make. */
export class SecretService {
  readonly #bus: Bus;
  readonly #onPrompt: () => void;

  constructor(bus: Bus, onPrompt: () => void = () => undefined) {
    this.#bus = bus;
    this.#onPrompt = onPrompt;
  }

  /** This call never raises a prompt. */
  async collections(): Promise<{ unlocked: string[]; locked: string[] }> {
    const all = { unlocked: [] as string[], locked: [] as string[] };
    for (const path of Paths.parse(await this.#property(SERVICE, 'Collections'))) {
      const isLocked = await this.#property(targetOf(path, 'Collection'), 'Locked');
      (isLocked ? all.locked : all.unlocked).push(path);
    }
    return all;
  }

  async defaultCollection(): Promise<string | undefined> {
    const [path] = await this.#bus.call(SERVICE, 'ReadAlias', 's', 'default');
    return path === NONE ? undefined : String(path);
  }

  async createDefaultCollection(): Promise<string> {
    const properties = {
      'org.freedesktop.Secret.Collection.Label': new Variant('s', 'Default keyring'),
    };
    const [path, prompt] = await this.#ask(SERVICE, 'CreateCollection', 'a{sv}s', [
      properties,
      'default',
    ]);
    return String((await this.#answer(prompt)) ?? path);
  }

  /** When all its databases are locked, KeePassXC asks for a password before it answers this. */
  async search(name: string): Promise<{ unlocked: string[]; locked: string[] }> {
    const reply = await this.#ask(SERVICE, 'SearchItems', 'a{ss}', [attributesOf(name)]);
    const [unlocked, locked] = z.tuple([Paths, Paths]).parse(reply);
    return { unlocked, locked };
  }

  async unlock(paths: string[]): Promise<void> {
    if (paths.length === 0) return;
    const [, prompt] = await this.#ask(SERVICE, 'Unlock', 'ao', [paths]);
    await this.#answer(prompt);
  }

  read(item: string): Promise<string> {
    return this.#inSession(async (session) => {
      const [secret] = await this.#ask(targetOf(item, 'Item'), 'GetSecret', 'o', [session]);
      return Secret.parse(secret)[2].toString();
    });
  }

  /** Replaces the collection's item of this name, if it has one. */
  write(collection: string, name: string, value: string): Promise<void> {
    const properties = {
      'org.freedesktop.Secret.Item.Label': new Variant('s', `Jarvis: ${name}`),
      'org.freedesktop.Secret.Item.Attributes': new Variant('a{ss}', attributesOf(name)),
    };
    return this.#inSession(async (session) => {
      const [, prompt] = await this.#ask(
        targetOf(collection, 'Collection'),
        'CreateItem',
        'a{sv}(oayays)b',
        [properties, [session, Buffer.of(), Buffer.from(value), 'text/plain'], true],
      );
      await this.#answer(prompt);
    });
  }

  async delete(item: string): Promise<void> {
    const [prompt] = await this.#ask(targetOf(item, 'Item'), 'Delete', '', []);
    await this.#answer(prompt);
  }

  async #property(target: Target, name: string): Promise<unknown> {
    const properties = { ...target, interface: 'org.freedesktop.DBus.Properties' };
    return opened((await this.#bus.call(properties, 'Get', 'ss', target.interface, name))[0]);
  }

  /** A keyring may hold back its reply to any of these calls until the user has answered a dialog. */
  #ask(target: Target, member: string, signature: string, body: unknown[]): Promise<unknown[]> {
    return this.#bus.call({ ...target, timeoutMs: PROMPT_MS }, member, signature, ...body);
  }

  /** Shows the prompt, if there is one, and gives its result. */
  async #answer(prompt: unknown): Promise<unknown> {
    if (prompt === NONE) return undefined;
    const target = targetOf(String(prompt), 'Prompt');
    const completed = Promise.withResolvers<unknown[] | undefined>();
    using _answer = await this.#bus.watch(target, 'Completed', completed.resolve);
    using _exit = await this.#bus.watch(BUS_DAEMON, 'NameOwnerChanged', ([name]) => {
      if (name === SERVICE_NAME) completed.resolve(undefined);
    });
    this.#onPrompt();
    await this.#ask(target, 'Prompt', 's', ['']);
    const answer = await withTimeout(PROMPT_MS, new AbortController().signal, () =>
      Promise.race([completed.promise, this.#bus.lost]),
    );
    if (!answer) throw new Stopped();
    const [wasDismissed, result] = answer;
    if (wasDismissed) throw new Dismissed();
    return opened(result);
  }

  async #inSession<T>(work: (session: string) => Promise<T>): Promise<T> {
    const [, path] = await this.#ask(SERVICE, 'OpenSession', 'sv', ['plain', new Variant('s', '')]);
    const session = String(path);
    return work(session).finally(() =>
      this.#bus.call(targetOf(session, 'Session'), 'Close').catch(() => undefined),
    );
  }
}
