// Sends requests to one CalDAV account, and keeps its password to its own host.
import type { Page, WebClient } from 'agent-harness';
import type { Environment } from '../../lib/places.ts';
import { fetchKey } from '../../lib/secrets/stored-keys.ts';
import { sayPasswordSource } from '../../platform/secrets/account-keys.ts';
import type { Account } from './settings.ts';
import { MAX_BYTES } from './types.ts';

const MAX_REDIRECTS = 5;
const REDIRECTS = [301, 302, 303, 307, 308];

export interface DavRequest {
  method: string;
  headers?: Record<string, string>;
  body?: string;
}

export function refusePasswordInTheClear({ protocol, hostname, host }: URL): void {
  if (protocol !== 'https:' && !/^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname))
    throw new Error(
      `The password would go to ${host} unencrypted. Use an address that starts with https.`,
    );
}

export class DavSession {
  readonly account: Account;
  readonly #web: Pick<WebClient, 'send'>;
  readonly #env: Environment;
  readonly #signal: AbortSignal;

  constructor(
    account: Account,
    web: Pick<WebClient, 'send'>,
    env: Environment,
    signal: AbortSignal,
  ) {
    this.account = account;
    this.#web = web;
    this.#env = env;
    this.#signal = signal;
  }

  /** It throws if the server refuses the login. The caller judges any other status. */
  async send(address: string, { method, headers, body }: DavRequest): Promise<Page> {
    let url = new URL(address);
    for (let hop = 0; hop <= MAX_REDIRECTS; hop++) {
      const request = {
        method,
        body,
        headers: { ...headers, ...(await this.#loginFor(url)) },
        signal: this.#signal,
      };
      const page = await this.#web.send(url, request, MAX_BYTES);
      if (page.status === 401) throw new Error(this.#whyRefused(page));
      if (page.cut) throw new Error('It is over 20 MB.');
      const next = REDIRECTS.includes(page.status) && page.header('location');
      if (!next || !URL.canParse(next, url.href)) return page;
      url = new URL(next, url);
    }
    throw new Error(`${url.host} redirects more than ${MAX_REDIRECTS} times.`);
  }

  /** Every address passes here, whether a redirect, a property or a stored undo gave it. */
  async #loginFor(url: URL): Promise<Record<string, string>> {
    const { url: address, user, password_env: variable } = this.account;
    const home = new URL(address);
    const isUpgrade = home.protocol === 'http:' && url.origin === `https://${home.hostname}`;
    if ((url.origin !== home.origin && !isUpgrade) || url.username || url.password)
      throw new Error(
        `${home.host} points to ${url.origin}${url.pathname}, and your password goes only to the address that you set. If you trust that one, enter it as the account's address.`,
      );
    if (user === undefined) return {};
    refusePasswordInTheClear(url);
    const password = await fetchKey(this.#env, variable, this.#signal);
    if (!password)
      throw new Error(
        `It needs a password. Enter it under Calendars in Settings.${sayPasswordSource(variable)}`,
      );
    return { authorization: `Basic ${Buffer.from(`${user}:${password}`).toString('base64')}` };
  }

  #whyRefused(page: Page): string {
    const { user, password_env: variable } = this.account;
    const { host } = page.url;
    if (!/\bbasic\b/i.test(page.header('www-authenticate') ?? 'basic'))
      return `${host} wants a kind of login that Jarvis doesn't have. Turn on Basic authentication there, or use an app password.`;
    return user === undefined
      ? `${host} wants a login. Enter the account's user name and password.`
      : `${host} refused the login. Check the user name and the password.${sayPasswordSource(variable)}`;
  }
}
