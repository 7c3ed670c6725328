import {
  discoverAuthorizationServerMetadata,
  OAuthError,
  refreshAuthorization,
  selectClientAuthMethod,
  type FetchLike,
} from '@modelcontextprotocol/client';
import { throwIfBug } from 'agent-harness';
import { Problem } from '../../../lib/errors.ts';
import type { Floor } from '../../../settings/local-only.ts';
import type { Tokens } from './tokens.ts';

const TIMEOUT_MS = 20_000;
const MAX_BYTES = 256_000;
/** With these errors, the service says that the tokens will never work again. */
const ENDED = ['invalid_grant', 'invalid_client', 'unauthorized_client'];

export function isLoopback({ hostname }: URL): boolean {
  return /^(localhost|127(\.\d+){3}|\[::1\])$/.test(hostname);
}

/** A server names the addresses of its own sign-in, so each one is checked before it is used. */
export async function admitAddress(url: URL, floor: Floor): Promise<void> {
  if (url.protocol !== 'https:' && !(url.protocol === 'http:' && isLoopback(url)))
    throw new Problem(
      `A sign-in needs an https address, and ${url.protocol}//${url.host} is not one.`,
    );
  await floor.admit('the sign-in', url.href);
}

/** Gives a `fetch` that obeys Local only, has limits, and sends none of the MCP server's own headers. */
export function signInFetch(floor: Floor, signal?: AbortSignal): FetchLike {
  return async (address, init) => {
    const url = new URL(address);
    await admitAddress(url, floor);
    const until = AbortSignal.any([AbortSignal.timeout(TIMEOUT_MS), ...(signal ? [signal] : [])]);
    // The SDK follows a redirect itself, where it stays on the same site.
    const response = await fetch(url, { ...init, redirect: 'manual', signal: until }).catch(
      (error: unknown) => {
        throwIfBug(error);
        throw new Problem(`I can't reach ${url.host}.`, undefined, { cause: error });
      },
    );
    const chunks: Uint8Array[] = [];
    let size = 0;
    for await (const chunk of (response.body ?? []) as AsyncIterable<Uint8Array>) {
      if ((size += chunk.length) > MAX_BYTES)
        throw new Problem(`The answer of ${url.host} is over the limit of 256 kB.`);
      chunks.push(chunk);
    }
    return new Response(size > 0 ? Buffer.concat(chunks) : null, response);
  };
}

/** Gives nothing when the sign-in has ended for good. After any other failure, the old tokens may still be renewed. */
export async function renew(tokens: Tokens, floor: Floor): Promise<Tokens | undefined> {
  const { authorizationServer, client, refreshToken, resource } = tokens;
  if (refreshToken === undefined) return undefined;
  const fetchFn = signInFetch(floor);
  try {
    const renewed = await refreshAuthorization(authorizationServer, {
      metadata: await discoverAuthorizationServerMetadata(authorizationServer, { fetchFn }),
      clientInformation: client,
      refreshToken,
      resource,
      fetchFn,
    });
    return {
      ...tokens,
      accessToken: renewed.access_token,
      refreshToken: renewed.refresh_token ?? refreshToken,
    };
  } catch (error) {
    if (error instanceof OAuthError && ENDED.includes(error.code)) return undefined;
    throw error;
  }
}

/** Tells whether the service confirmed it. The SDK has no call for this part of OAuth (RFC 7009). */
export async function revoke(tokens: Tokens, floor: Floor): Promise<boolean> {
  const { authorizationServer, client, refreshToken, accessToken } = tokens;
  const fetchFn = signInFetch(floor);
  const metadata = await discoverAuthorizationServerMetadata(authorizationServer, { fetchFn });
  const endpoint = metadata && 'revocation_endpoint' in metadata && metadata.revocation_endpoint;
  if (typeof endpoint !== 'string') return false;
  const { client_id: id, client_secret: secret = '' } = client;
  const method = selectClientAuthMethod(
    client,
    metadata?.token_endpoint_auth_methods_supported ?? [],
  );
  const response = await fetchFn(endpoint, {
    method: 'POST',
    headers:
      method === 'client_secret_basic'
        ? { authorization: `Basic ${Buffer.from(`${id}:${secret}`).toString('base64')}` }
        : {},
    body: new URLSearchParams({
      token: refreshToken ?? accessToken,
      client_id: id,
      ...(method === 'client_secret_post' && { client_secret: secret }),
    }),
  });
  return response.ok;
}
