import { withTimeout } from 'agent-harness';
import { Variant } from 'dbus-next';
import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import type { Target } from '../dbus/bus.ts';
import type { LazyBus, Service } from '../dbus/lazy-bus.ts';

const ROOT = '/org/freedesktop/secrets';
const NONE = '/';
/** The user may have a password to type. */
const PROMPT_MS = 120_000;

const Paths = z.array(z.string());

const targetOf = (path: string, name: string): Target => ({
  destination: 'org.freedesktop.secrets',
  path,
  interface: `org.freedesktop.Secret.${name}`,
});
const attributesOf = (name: string): object => ({ application: 'org.jarvis.Assistant', name });

/** This is a client of the Secret Service, which GNOME Keyring, KWallet and KeePassXC provide. */
export class Keyring {
  readonly #bus: LazyBus;
  readonly #service: Service;

  constructor(session: LazyBus) {
    this.#bus = session;
    this.#service = session.at(targetOf(ROOT, 'Service'), 'No keyring is running.');
  }

  exists(): Promise<boolean> {
    return this.#collection().then(
      (path) => path !== NONE,
      () => false,
    );
  }

  async read(name: string): Promise<string | undefined> {
    const [item] = await this.#items(name);
    if (!item) return undefined;
    const secret = await this.#inSession((session) =>
      this.#bus.at(targetOf(item, 'Item')).call('GetSecret', 'o', session),
    );
    return Buffer.from((secret as [string, Buffer, Buffer])[2]).toString();
  }

  async write(name: string, value: string): Promise<void> {
    const collection = await this.#collection();
    await this.#unlock([collection]);
    const properties = {
      'org.freedesktop.Secret.Item.Label': new Variant('s', `Jarvis: ${name}`),
      'org.freedesktop.Secret.Item.Attributes': new Variant('a{ss}', attributesOf(name)),
    };
    await this.#inSession(async (session) => {
      const secret = [session, Buffer.of(), Buffer.from(value), 'text/plain'];
      const [, prompt] = await this.#bus
        .at(targetOf(collection, 'Collection'))
        .callForAll('CreateItem', 'a{sv}(oayays)b', properties, secret, true);
      await this.#answer(String(prompt));
    });
  }

  async remove(name: string): Promise<void> {
    for (const item of await this.#items(name))
      await this.#answer(String(await this.#bus.at(targetOf(item, 'Item')).call('Delete')));
  }

  async #collection(): Promise<string> {
    return String(await this.#service.call('ReadAlias', 's', 'default'));
  }

  async #items(name: string): Promise<string[]> {
    const [open, locked] = z
      .tuple([Paths, Paths])
      .parse(await this.#service.callForAll('SearchItems', 'a{ss}', attributesOf(name)));
    if (locked.length > 0) await this.#unlock(locked);
    return [...open, ...locked];
  }

  async #unlock(paths: string[]): Promise<void> {
    await this.#answer(String((await this.#service.callForAll('Unlock', 'ao', paths))[1]));
  }

  async #answer(prompt: string): Promise<void> {
    if (prompt === NONE) return;
    const target = targetOf(prompt, 'Prompt');
    const completed = Promise.withResolvers<unknown[]>();
    using _ = await (await this.#bus.open()).watch(target, 'Completed', completed.resolve);
    await this.#bus.at(target).call('Prompt', 's', '');
    const [dismissed] = await withTimeout(
      PROMPT_MS,
      new AbortController().signal,
      () => completed.promise,
    );
    if (dismissed) throw new Problem('The keyring stayed locked.');
  }

  async #inSession<T>(work: (session: string) => Promise<T>): Promise<T> {
    const session = String(
      (await this.#service.callForAll('OpenSession', 'sv', 'plain', new Variant('s', '')))[1],
    );
    return work(session).finally(() =>
      this.#bus
        .at(targetOf(session, 'Session'))
        .call('Close')
        .catch(() => undefined),
    );
  }
}
