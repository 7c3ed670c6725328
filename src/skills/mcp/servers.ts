import { isDeepStrictEqual } from 'node:util';
import { Exit, Problem } from '../../lib/errors.ts';
import type { Environment, Places } from '../../lib/places.ts';
import { userEnvironment } from '../../lib/secrets/keys.ts';
import { fetchKey, isInKeyring } from '../../lib/secrets/stored-keys.ts';
import type { SecretStore } from '../../platform/secrets/secret-store.ts';
import type { KeyPlace } from '../../protocol/window/settings.ts';
import type { ServerRow } from '../../protocol/window/servers.ts';
import type { Floor } from '../../settings/local-only.ts';
import { readMcpConfigs, type McpConfig, type McpConfigs } from '../../settings/mcp-config.ts';
import { confined, residenceOfServer } from './destinations.ts';
import { McpServer } from './server.ts';
import { SignIn, signOut } from './sign-in/sign-in.ts';
import { prefixOf } from './tools.ts';

const TRY_OUT_MS = 30_000;

export interface McpServersParts {
  places: Pick<Places, 'mcp' | 'state'>;
  env: Environment;
  floor: Floor;
  secrets: SecretStore;
  /** Takes keys that must be kept out of prompts and logs. */
  learnKeys: (keys: Environment) => void;
}

/** Holds the servers that mcp.json names. It starts none of them. */
export class McpServers {
  readonly #parts: McpServersParts;
  readonly #servers = new Map<string, McpServer>();
  /** Each sign-in that waits for the browser is here, under its server's name. */
  readonly #signingIn = new Map<string, AbortController>();

  constructor(parts: McpServersParts) {
    this.#parts = parts;
  }

  get names(): string[] {
    return [...this.#servers.keys()];
  }

  /** Follows mcp.json, and gives what was read there. */
  async refresh(): Promise<McpConfigs> {
    const { places, env, floor } = this.#parts;
    const configs = await readMcpConfigs(places.mcp, env);
    const { servers, problems } = configs;
    const byPrefix = Map.groupBy(servers.keys(), prefixOf);
    for (const [first = '', ...others] of byPrefix.values())
      for (const name of others) {
        servers.delete(name);
        problems.push(
          `${places.mcp}: the MCP server ${name} would have the same names for its tools as ${first}. Give it another name.`,
        );
      }
    for (const [name, server] of this.#servers) {
      const written = servers.get(name);
      if (written && isDeepStrictEqual(server.config, confined(written, env, floor))) continue;
      void server.close();
      this.#servers.delete(name);
    }
    for (const [name, written] of servers)
      if (!this.#servers.has(name)) this.#servers.set(name, this.#serverFor(name, written));
    return configs;
  }

  /** Gives a server that is about to be used, once the keyring has given the keys that its entry names. */
  async ready(name: string, signal: AbortSignal): Promise<McpServer> {
    const { env, places } = this.#parts;
    let configs = await this.refresh();
    const keys = configs.servers.has(name) ? configs.keys.get(name) : [];
    for (const key of keys ?? []) if (isInKeyring(env, key)) await fetchKey(env, key, signal);
    if (keys?.length) configs = await this.refresh();
    const server = this.#servers.get(name);
    if (server) return server;
    const why = configs.problems.find((text) => text.includes(`the MCP server ${name} `));
    if (why) throw new Problem(why, Exit.invalidFile);
    const known = this.names.length > 0 ? ` Choose from: ${this.names.join(', ')}.` : '';
    throw new Problem(`${places.mcp} has no MCP server named ${name}.${known}`, Exit.usage);
  }

  isRunning(name: string): boolean {
    return this.#servers.get(name)?.isRunning ?? false;
  }

  /** Starts a server that needn't be in mcp.json, lists its tools and stops it. */
  async tryOut(
    name: string,
    config: McpConfig,
    signal: AbortSignal,
  ): ReturnType<McpServer['tools']> {
    const server = this.#serverFor(name, config);
    try {
      return await server.tools(TRY_OUT_MS, signal);
    } finally {
      await server.close();
    }
  }

  /** It reads nothing from the keyring. */
  rows(): Promise<ServerRow[]> {
    return Promise.all(
      this.#servers.values().map(async ({ name, config, signIn }) => ({
        name,
        remote: 'url' in config,
        signedIn: (await signIn?.isStored().catch(() => false)) ?? null,
      })),
    );
  }

  /** Only the user's own request may lead here. `show` takes the address that they must visit. */
  async signIn(
    name: string,
    show: (address: string) => Promise<void>,
    signal = new AbortController().signal,
  ): Promise<KeyPlace> {
    this.cancelSignIn(name);
    const cancel = new AbortController();
    this.#signingIn.set(name, cancel);
    const either = AbortSignal.any([signal, cancel.signal]);
    const { signIn, config } = await this.ready(name, either);
    if (signIn) return signIn.inBrowser(show, either);
    const why =
      'url' in config
        ? 'Its entry in mcp.json has an Authorization header, or turns "oauth" off.'
        : 'It is a program on this computer.';
    throw new Problem(`There is no sign-in for the MCP server ${name}. ${why}`, Exit.usage);
  }

  cancelSignIn(name: string): void {
    this.#signingIn.get(name)?.abort(new Problem('The sign-in was cancelled.'));
    this.#signingIn.delete(name);
  }

  /** Says what it did. It also works for a server that has since left mcp.json. */
  async signOut(name: string): Promise<string> {
    const said = await signOut(name, this.#parts);
    await this.#servers.get(name)?.close();
    return said;
  }

  async close(): Promise<void> {
    for (const name of this.#signingIn.keys()) this.cancelSignIn(name);
    await Promise.all(this.#servers.values().map((server) => server.close()));
  }

  #serverFor(name: string, written: McpConfig): McpServer {
    const { env, floor, learnKeys } = this.#parts;
    let signIn: SignIn | undefined;
    if ('url' in written) {
      const { headers, oauth } = written;
      for (const [key, value] of Object.entries(headers))
        if (/auth|key|token/i.test(key)) learnKeys({ HEADER_KEY: value.replace(/^\w+ /, '') });
      if (typeof oauth === 'object') learnKeys({ CLIENT_SECRET: oauth.clientSecret });
      const hasCredentials = Object.keys(headers).some((key) => /^authorization$/i.test(key));
      if (!hasCredentials && oauth !== false) signIn = new SignIn(name, written, this.#parts);
    } else learnKeys(written.env);
    return new McpServer(name, confined(written, env, floor), {
      env: userEnvironment(env),
      admit: () =>
        floor.admit(`the MCP server ${name}`, () => residenceOfServer(written, env, floor)),
      learnKeys,
      signIn,
    });
  }
}
