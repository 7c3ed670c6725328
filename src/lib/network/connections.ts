// This file is loaded at first use, since undici is large. It imports undici statically, because a
// bundled CommonJS package has no named exports when it is imported dynamically.
import { isIP, type LookupFunction } from 'node:net';
import { isLocalName, isPublicAddress, type Incoming, type Outgoing } from 'agent-harness';
import { Agent, EnvHttpProxyAgent, fetch, setGlobalDispatcher, type Dispatcher } from 'undici';
import type { Environment } from '../places.ts';
import { hasProxy, proxiesOf } from './proxy.ts';

/** Many proxies tunnel only to port 443, so a plain http request is passed to them as it is. */
const NO_TUNNEL_FOR_HTTP = { proxyTunnel: false };

/** What is on this machine or its network never goes through a proxy, or Local only would be untrue. */
function isNearby({ hostname }: URL): boolean {
  const host = hostname.replace(/^\[|\]$/g, '');
  return isIP(host) ? !isPublicAddress(host) : isLocalName(host);
}

export function proxyGlobalFetch(env: Environment): void {
  // The agent is made at the first request, so that a mistyped variable stops only what needs the internet.
  let proxied: Dispatcher | undefined;
  setGlobalDispatcher(
    new Agent().compose((direct) => (request, handler) => {
      if (isNearby(new URL(request.origin ?? ''))) return direct(request, handler);
      proxied ??= new EnvHttpProxyAgent({ ...proxiesOf(env), ...NO_TUNNEL_FOR_HTTP });
      return proxied.dispatch(request, handler);
    }),
  );
}

/** Makes one request, through the proxy if one applies, and otherwise to one of `addresses` and no other. */
export function fetchFrom(
  url: URL,
  addresses: string[],
  { headers, form, method = form ? 'POST' : 'GET', body, signal }: Outgoing,
  env: Environment,
): Promise<Incoming> {
  const all = addresses.map((address) => ({ address, family: isIP(address) }));
  const lookup: LookupFunction = (host, _options, answer) => {
    if (all.length > 0) answer(null, all);
    else answer(Object.assign(new Error(`${host} has no address.`), { code: 'ENOTFOUND' }), []);
  };
  // With no keep-alive, each connection ends with its response.
  const options = { connect: { lookup }, autoSelectFamily: true, pipelining: 0, allowH2: false };
  const dispatcher =
    hasProxy(env) && addresses.every(isPublicAddress)
      ? new EnvHttpProxyAgent({ ...options, ...proxiesOf(env), ...NO_TUNNEL_FOR_HTTP })
      : new Agent(options);
  return fetch(url, {
    method,
    headers,
    body: form ?? body,
    signal,
    dispatcher,
    redirect: 'manual',
  });
}
