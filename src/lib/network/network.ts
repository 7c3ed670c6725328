import { lookup } from 'node:dns/promises';
import { abortable, throwIfBug, type Network } from 'agent-harness';
import type { Environment } from '../places.ts';
import { hasProxy, proxiesOf } from './proxy.ts';

/** Behind a proxy, the machine's own name server may never answer. */
const LOOKUP_BEHIND_PROXY_MS = 4000;

const resolve = async (host: string): Promise<string[]> =>
  (await lookup(host, { all: true })).map(({ address }) => address);

/** Gives the web tools their access to the network. `admit` rejects for an address that the settings forbid. */
export function openNetwork(env: Environment, admit: (url: URL) => Promise<void>): Network {
  return {
    async admit(url) {
      await admit(url);
      // A mistyped proxy is named here, or it would be taken for a site that can't be reached.
      proxiesOf(env);
    },
    async resolve(host) {
      if (!hasProxy(env)) return resolve(host);
      return abortable(resolve(host), AbortSignal.timeout(LOOKUP_BEHIND_PROXY_MS)).catch(
        (error: unknown) => {
          throwIfBug(error);
          return [];
        },
      );
    },
    fetch: async (url, addresses, request) =>
      (await import('./connections.ts')).fetchFrom(url, addresses, request, env),
  };
}
