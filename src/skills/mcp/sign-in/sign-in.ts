import { createHash } from 'node:crypto';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import type { AuthProvider } from '@modelcontextprotocol/client';
import { throwIfBug } from 'agent-harness';
import { quote } from 'shell-quote';
import { attempt, explain, Problem } from '../../../lib/errors.ts';
import { tryLock } from '../../../lib/files/file-lock.ts';
import type { Environment, Places } from '../../../lib/places.ts';
import { SIGN_IN_SUFFIX } from '../../../platform/secrets/key-store.ts';
import type { SecretStore } from '../../../platform/secrets/secret-store.ts';
import type { KeyPlace } from '../../../protocol/window/settings.ts';
import type { Floor } from '../../../settings/local-only.ts';
import type { RemoteConfig } from '../../../settings/mcp-config.ts';
import { Tokens } from './tokens.ts';

const LOCK_RETRY_MS = 100;
const LOCK_TRIES = 600;

export interface SignInParts {
  places: Pick<Places, 'state'>;
  floor: Floor;
  secrets: SecretStore;
  learnKeys: (keys: Environment) => void;
}

/** Its message tells the user how to sign in. */
export class SignInNeeded extends Problem {}

const hashOf = (text: string): string =>
  createHash('sha256').update(text).digest('hex').slice(0, 20).toUpperCase();
const prefixOf = (server: string): string => `MCP_${hashOf(server)}_`;

/** Holds the OAuth tokens of one remote server, and renews them. Only `inBrowser` ever involves the user. */
export class SignIn implements AuthProvider {
  readonly #server: string;
  readonly #config: RemoteConfig;
  readonly #parts: SignInParts;
  /** The address is part of this name, so that an edit of mcp.json can't send the tokens elsewhere. */
  readonly #secretName: string;
  #tokens: Tokens | undefined;
  /** The tokens were read from this version of the store. */
  #version: string | undefined;

  constructor(server: string, config: RemoteConfig, parts: SignInParts) {
    this.#server = server;
    this.#config = config;
    this.#parts = parts;
    this.#secretName = prefixOf(server) + hashOf(config.url) + SIGN_IN_SUFFIX;
  }

  async isStored(): Promise<boolean> {
    return this.#secretName in (await this.#parts.secrets.list());
  }

  /** Catches up with what another Jarvis process may have done, and gives the sign-in's id. It may raise the keyring's prompt. */
  async load(): Promise<string | undefined> {
    const { secrets } = this.#parts;
    const version = await secrets.version();
    if (version !== this.#version) {
      const text = await secrets.read(this.#secretName).catch((error: unknown) => {
        throwIfBug(error);
        throw new Problem(
          `I can't read your sign-in to the MCP server ${this.#server}. ${explain(error)}`,
        );
      });
      this.#use(parseTokens(text));
      this.#version = version;
    }
    return this.#tokens?.id;
  }

  token(): Promise<string | undefined> {
    return Promise.resolve(this.#tokens?.accessToken);
  }

  /** The SDK calls this when the server refuses a request, which it then sends once more. */
  async onUnauthorized(): Promise<void> {
    const refused = this.#tokens?.accessToken;
    if (refused === undefined) throw this.#needed('needs you to sign in');
    using _ = await this.#lock();
    await this.load();
    const tokens = this.#tokens;
    if (!tokens) throw this.#needed('needs you to sign in');
    if (tokens.accessToken !== refused) return;
    const { renew } = await import('./oauth.ts');
    const renewed = await renew(tokens, this.#parts.floor).catch((error: unknown) => {
      throwIfBug(error);
      throw new Problem(`its sign-in couldn't be renewed just now. ${explain(error)}`);
    });
    if (renewed) await this.#save(renewed);
    else {
      await this.#parts.secrets.remove(this.#secretName).catch(throwIfBug);
      throw this.#needed('has ended your sign-in');
    }
  }

  /** Notes the scope for the next sign-in, and gives the error that asks for one. */
  async askForScope(scope: string): Promise<SignInNeeded> {
    using _ = await this.#lock();
    await this.load();
    const tokens = this.#tokens;
    if (tokens) {
      const wanted = new Set(`${tokens.wantedScope ?? ''} ${scope}`.trim().split(/\s+/));
      await this.#save({ ...tokens, wantedScope: [...wanted].join(' ') });
    }
    return this.#needed('needs more access than you have given it');
  }

  async inBrowser(
    show: (address: string) => Promise<void>,
    signal: AbortSignal,
  ): Promise<KeyPlace> {
    const { authorize } = await import('./browser.ts');
    await this.load();
    return authorize({
      server: this.#server,
      config: this.#config,
      floor: this.#parts.floor,
      wantedScope: this.#tokens?.wantedScope,
      show,
      save: async (tokens) => {
        using _ = await this.#lock();
        // Unlike renewed tokens, these are of no use unless they are saved.
        const place = await this.#parts.secrets.write(this.#secretName, JSON.stringify(tokens));
        this.#use(tokens);
        return place;
      },
      signal,
    });
  }

  /** The old tokens are spent, so the new ones are used even if the keyring fails. */
  async #save(tokens: Tokens): Promise<void> {
    this.#use(tokens);
    await this.#parts.secrets.write(this.#secretName, JSON.stringify(tokens));
    this.#version = await this.#parts.secrets.version();
  }

  #use(tokens: Tokens | undefined): void {
    this.#tokens = tokens;
    this.#parts.learnKeys({
      ACCESS_TOKEN: tokens?.accessToken,
      REFRESH_TOKEN: tokens?.refreshToken,
      CLIENT_SECRET: tokens?.client.client_secret,
    });
  }

  #lock(): Promise<Disposable> {
    return lockSignIns(this.#parts.places.state);
  }

  #needed(what: string): SignInNeeded {
    const command = `jarvis mcp login ${quote([this.#server])}`;
    return new SignInNeeded(
      `The MCP server ${this.#server} ${what}. Press "Sign in" under MCP servers in Settings, or run "${command}".`,
    );
  }
}

/** Deletes the server's tokens, asks whoever issued them to revoke them, and says what happened. */
export async function signOut(
  server: string,
  { secrets, floor, places }: SignInParts,
): Promise<string> {
  const names = Object.keys(await secrets.list()).filter((name) =>
    name.startsWith(prefixOf(server)),
  );
  if (names.length === 0) return `You aren't signed in to ${server}.`;
  const { revoke } = await import('./oauth.ts');
  using _ = await lockSignIns(places.state);
  let isRevoked = true;
  for (const name of names) {
    const tokens = parseTokens(await secrets.read(name));
    await secrets.remove(name);
    if (tokens && !(await revoke(tokens, floor).catch(throwIfBug))) isRevoked = false;
  }
  const caveat =
    " Its service didn't confirm that, so you may want to remove Jarvis from your account there.";
  return `Signed out of ${server}.${isRevoked ? '' : caveat}`;
}

function parseTokens(text: string | undefined): Tokens | undefined {
  return text === undefined ? undefined : attempt(() => Tokens.parse(JSON.parse(text)));
}

/** A refresh token may work only once, so no two requests or processes may renew at the same time. */
async function lockSignIns(folder: string): Promise<Disposable> {
  for (let tries = 0; tries < LOCK_TRIES; tries++) {
    const lock = tryLock(join(folder, 'sign-ins.lock'));
    if (lock) return lock;
    await sleep(LOCK_RETRY_MS);
  }
  throw new Problem('Another sign-in is still being saved. Answer your keyring, and try again.');
}
