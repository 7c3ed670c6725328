import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { abortable, withTimeout } from 'agent-harness';
import { Variant } from 'dbus-next';
import { Problem } from '../../lib/errors.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { APP_ID } from '../../protocol/dbus.ts';
import type { Target } from './bus.ts';
import { possibleQuestion } from './desktop-questions.ts';
import { opened, type LazyBus, type Service } from './lazy-bus.ts';

export const PORTAL_NAME = 'org.freedesktop.portal.Desktop';
const PATH = '/org/freedesktop/portal/desktop';
/** The user may have a dialog of the desktop's to read. */
const CONSENT_MS = 120_000;
const RETRY_MS = 200;
/** The desktop may show a dialog for these requests. */
const QUESTIONS = ['Start', 'Screenshot', 'BindShortcuts'];

type Options = Record<string, Variant>;

interface Response {
  /** 0 means success, and 1 that the user cancelled. */
  code: number;
  results: Record<string, unknown>;
}

/** Sends requests to one of the desktop's portals. */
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
      destination: PORTAL_NAME,
      path: PATH,
      interface: `org.freedesktop.portal.${name}`,
    };
    this.service = session.at(
      this.#target,
      `This needs xdg-desktop-portal. ${howToInstall('xdg-desktop-portal')}`,
    );
  }

  /**
   * Tells the portal who is asking, which it believes only if it finds Jarvis's launcher. Old portals have no such call,
   * and all refuse a second one, which does no harm.
   */
  async register(waitForLauncherMs = 0): Promise<void> {
    const registry = { ...this.#target, interface: 'org.freedesktop.host.portal.Registry' };
    for (let left = waitForLauncherMs; ; left -= RETRY_MS) {
      const refusal = await this.#session
        .at(registry)
        .call('Register', 'sa{sv}', APP_ID, {})
        .catch(String);
      if (left <= 0 || !/app info not found/i.test(String(refusal))) return;
      await sleep(RETRY_MS, undefined, { signal: this.#signal });
    }
  }

  /** Gives the session's handle. */
  async createSession(): Promise<string> {
    await this.register();
    const options = { session_handle_token: new Variant('s', token()) };
    return String((await this.request('CreateSession', '', [], options)).session_handle);
  }

  /** `onUnknown` is called if the portal doesn't know the session, as after its restart. */
  closeSession(path: string, onUnknown?: () => unknown): void {
    const target = { destination: PORTAL_NAME, path, interface: 'org.freedesktop.portal.Session' };
    this.#session
      .at(target)
      .call('Close')
      .catch(() => onUnknown?.());
  }

  /** Gives the results of a request that must succeed, and soon. */
  async request(
    member: string,
    signature: string,
    body: unknown[],
    options: Options = {},
  ): Promise<Record<string, unknown>> {
    const { code, results } = await withTimeout(CONSENT_MS, this.#signal, (signal) =>
      this.ask(member, signature, body, options, signal),
    );
    if (code !== 0) throw new Problem('The desktop did not allow it.');
    return results;
  }

  /** Waits for as long as the user takes. The portal answers by a signal, which may come before the call returns. */
  async ask(
    member: string,
    signature: string,
    body: unknown[],
    options: Options = {},
    signal = this.#signal,
  ): Promise<Response> {
    const bus = await this.#session.open();
    const handle = token();
    const path = `${PATH}/request/${bus.name.slice(1).replaceAll('.', '_')}/${handle}`;
    const response = Promise.withResolvers<unknown[]>();
    const request = { destination: PORTAL_NAME, path, interface: 'org.freedesktop.portal.Request' };
    using _ = await bus.watch(request, 'Response', response.resolve);
    using _question = QUESTIONS.includes(member) ? possibleQuestion() : undefined;
    await this.service.call(member, `${signature}a{sv}`, ...body, {
      ...options,
      handle_token: new Variant('s', handle),
    });
    const [code, results] = await abortable(response.promise, signal).catch((error: unknown) => {
      // Otherwise the desktop's dialog stays, with nobody to take its answer.
      bus.call(request, 'Close').catch(() => undefined);
      throw error;
    });
    return { code: Number(code), results: opened(results) as Response['results'] };
  }

  /** Listens for one of the portal's signals, until the waiting is ended. */
  async on(member: string, listener: (body: unknown[]) => void): Promise<void> {
    const watch = await (await this.#session.open()).watch(this.#target, member, listener);
    this.#signal.addEventListener('abort', watch[Symbol.dispose].bind(watch));
  }
}

const token = (): string => `jarvis_${randomUUID().replaceAll('-', '')}`;
