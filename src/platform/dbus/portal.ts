import { randomUUID } from 'node:crypto';
import { withTimeout } from 'agent-harness';
import { Variant } from 'dbus-next';
import { Problem } from '../../lib/errors.ts';
import type { Bus, Target } from './bus.ts';
import { opened, type LazyBus, type Service } from './lazy-bus.ts';

const DESTINATION = 'org.freedesktop.portal.Desktop';
const PATH = '/org/freedesktop/portal/desktop';
/** The user may have a dialog of the desktop's to read. */
const CONSENT_MS = 120_000;

type Options = Record<string, Variant>;

const registered = new WeakSet<Bus>();

/** One of the desktop's portals. */
export class Portal {
  readonly service: Service;
  readonly #session: LazyBus;
  readonly #target: Target;
  readonly #signal: AbortSignal;

  /** The signal ends the waiting for an answer. */
  constructor(session: LazyBus, name: string, signal = new AbortController().signal) {
    this.#signal = signal;
    this.#session = session;
    this.#target = {
      destination: DESTINATION,
      path: PATH,
      interface: `org.freedesktop.portal.${name}`,
    };
    this.service = session.at(this.#target, 'This needs xdg-desktop-portal.');
  }

  /** Newer portals want to be told who is asking, and older ones have no such call. */
  async register(): Promise<void> {
    const bus = await this.#session.open();
    if (registered.has(bus)) return;
    registered.add(bus);
    const registry = { ...this.#target, interface: 'org.freedesktop.host.portal.Registry' };
    await bus
      .call(registry, 'Register', 'sa{sv}', 'org.jarvis.Assistant', {})
      .catch(() => undefined);
  }

  /** Gives the session's handle. */
  async createSession(): Promise<string> {
    await this.register();
    const options = { session_handle_token: new Variant('s', token()) };
    return String((await this.request('CreateSession', '', [], options)).session_handle);
  }

  closeSession(path: string): void {
    const target = { destination: DESTINATION, path, interface: 'org.freedesktop.portal.Session' };
    this.#session
      .at(target)
      .call('Close')
      .catch(() => undefined);
  }

  /** The portal answers such a call by a signal, which may come before the call returns. */
  async request(
    member: string,
    signature: string,
    body: unknown[],
    options: Options = {},
  ): Promise<Record<string, unknown>> {
    const bus = await this.#session.open();
    const handle = token();
    const path = `${PATH}/request/${bus.name.slice(1).replaceAll('.', '_')}/${handle}`;
    const response = Promise.withResolvers<unknown[]>();
    using _ = await bus.watch(
      { destination: DESTINATION, path, interface: 'org.freedesktop.portal.Request' },
      'Response',
      response.resolve,
    );
    await this.service.call(member, `${signature}a{sv}`, ...body, {
      ...options,
      handle_token: new Variant('s', handle),
    });
    const [code, results] = await withTimeout(CONSENT_MS, this.#signal, () => response.promise);
    if (code !== 0) throw new Problem('The desktop did not allow it.');
    return opened(results) as Record<string, unknown>;
  }

  async on(signal: string, listener: (body: unknown[]) => void): Promise<void> {
    await (await this.#session.open()).watch(this.#target, signal, listener);
  }
}

const token = (): string => `jarvis_${randomUUID().replaceAll('-', '')}`;
