import { randomUUID } from 'node:crypto';
import {
  auth,
  computeScopeUnion,
  discoverOAuthServerInfo,
  extractWWWAuthenticateParams,
  type Client,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
  type StoredOAuthClientInformation,
  type StoredOAuthTokens,
} from '@modelcontextprotocol/client';
import { abortable, throwIfBug, TimedOut, withTimeout } from 'agent-harness';
import { explain, Problem } from '../../../lib/errors.ts';
import type { Floor } from '../../../settings/local-only.ts';
import type { RemoteConfig } from '../../../settings/mcp-config.ts';
import { connect } from '../connection.ts';
import { listenForCallback, type Callback } from './callback.ts';
import { admitAddress, isLoopback, signInFetch } from './oauth.ts';
import { Tokens } from './tokens.ts';

/** The user may have a password and a second factor to find. */
const SIGN_IN_MS = 5 * 60_000;
const CHALLENGE_MS = 20_000;
const MAX_REASON = 300;

export interface Authorization<Saved> {
  server: string;
  config: RemoteConfig;
  floor: Floor;
  wantedScope: string | undefined;
  /** Takes the address that the user must visit. */
  show: (address: string) => Promise<void>;
  save: (tokens: Tokens) => Promise<Saved>;
  signal: AbortSignal;
}

type Settings = Extract<RemoteConfig['oauth'], object>;

/** Has the user sign in with their browser, and saves the tokens. The browser is told the outcome only after that. */
export async function authorize<Saved>(job: Authorization<Saved>): Promise<Saved> {
  const { server, config, floor, signal } = job;
  const settings = typeof config.oauth === 'object' ? config.oauth : {};
  using stack = new DisposableStack();
  let callback: Callback | undefined;
  try {
    await admitAddress(new URL(config.url), floor);
    const listening = (callback = stack.use(await listenForCallback(callbackAddress(settings))));
    const tokens = await withTimeout(SIGN_IN_MS, signal, (until) =>
      obtainTokens({ ...job, signal: until }, settings, listening),
    );
    const saved = await job.save(tokens);
    await callback.answer(`Jarvis is signed in to ${server}. You can close this tab.`);
    return saved;
  } catch (error) {
    throwIfBug(error);
    signal.throwIfAborted();
    const why = error instanceof TimedOut ? 'It took too long. Try again.' : explain(error);
    const message = `The sign-in to ${server} failed. ${why.slice(0, MAX_REASON)}`;
    await callback?.answer(message);
    throw new Problem(message, undefined, { cause: error });
  }
}

/** A client that was registered by hand has a fixed address, for which other programs use "localhost". */
function callbackAddress({ redirectUri, callbackPort }: Settings): URL {
  const origin = callbackPort ? `localhost:${callbackPort}` : '127.0.0.1:0';
  const url = URL.parse(redirectUri ?? `http://${origin}/callback`);
  if (url?.protocol === 'http:' && isLoopback(url)) return url;
  throw new Problem('Its "redirectUri" must start with http://localhost or http://127.0.0.1.');
}

async function obtainTokens(
  { config, floor, wantedScope, show, signal }: Authorization<unknown>,
  { clientId, clientSecret, scopes }: Settings,
  callback: Callback,
): Promise<Tokens> {
  const fetchFn = signInFetch(floor, signal);
  const challenge = await challengeOf(config, signal);
  const resourceMetadataUrl = challenge?.resourceMetadataUrl;
  const discovery: OAuthDiscoveryState = await discoverOAuthServerInfo(config.url, {
    resourceMetadataUrl,
    fetchFn,
  });
  const { authorizationServerMetadata: metadata, resourceMetadata } = discovery;
  if (!metadata && !challenge) throw new Problem('The server has no sign-in, and asks for none.');
  if (metadata && !metadata.registration_endpoint && !clientId)
    throw new Problem(
      'The server takes only programs that are registered with it. Register one there, and give "clientId" under "oauth" in mcp.json.',
    );

  const got: {
    client?: StoredOAuthClientInformation;
    tokens?: StoredOAuthTokens;
    resource?: string;
    verifier: string;
  } = {
    client: clientId ? { client_id: clientId, client_secret: clientSecret } : undefined,
    verifier: '',
  };
  const provider: OAuthClientProvider = {
    redirectUrl: callback.address,
    clientMetadata: {
      client_name: 'Jarvis',
      redirect_uris: [callback.address],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
    },
    sdkLogger: {},
    state: () => callback.state,
    discoveryState: () => discovery,
    clientInformation: () => got.client,
    saveClientInformation: (client) => void (got.client = client),
    tokens: () => undefined,
    saveTokens: (tokens) => void (got.tokens = tokens),
    saveResourceUrl: (resource) => void (got.resource = resource),
    codeVerifier: () => got.verifier,
    saveCodeVerifier: (verifier) => void (got.verifier = verifier),
    async redirectToAuthorization(url) {
      await admitAddress(url, floor);
      await show(url.href);
    },
  };
  const usualScope = scopes ?? challenge?.scope ?? resourceMetadata?.scopes_supported?.join(' ');
  const scope = computeScopeUnion(usualScope, wantedScope);
  const options = { serverUrl: config.url, resourceMetadataUrl, scope, fetchFn };
  await auth(provider, options);

  const answer = await abortable(callback.visited, signal);
  const authorizationCode = answer.get('code');
  if (!authorizationCode) {
    const reason = answer.get('error_description') ?? answer.get('error') ?? 'no reason';
    throw new Problem(`The service refused it: ${reason}`);
  }
  await auth(provider, { ...options, authorizationCode, iss: answer.get('iss') ?? undefined });
  return Tokens.parse({
    id: randomUUID(),
    authorizationServer: discovery.authorizationServerUrl,
    resource: got.resource,
    client: got.client,
    accessToken: got.tokens?.access_token,
    refreshToken: got.tokens?.refresh_token,
    wantedScope,
  });
}

type Challenge = ReturnType<typeof extractWWWAuthenticateParams>;

/** Connects with no token, since the refusal says where to sign in. Some servers refuse only a call. */
async function challengeOf(
  config: RemoteConfig,
  signal: AbortSignal,
): Promise<Challenge | undefined> {
  const seen: { challenge?: Challenge; client?: Client } = {};
  await withTimeout(CHALLENGE_MS, signal, (until) =>
    connect({
      config,
      env: {},
      authProvider: {
        token: () => Promise.resolve(undefined),
        onUnauthorized({ response }) {
          seen.challenge = extractWWWAuthenticateParams(response);
          return Promise.reject(new Error('It needs a sign-in.'));
        },
      },
      onStderr: () => undefined,
      onClient: (client) => (seen.client = client),
      signal: until,
    }),
  ).catch(throwIfBug);
  await seen.client?.close();
  return seen.challenge;
}
