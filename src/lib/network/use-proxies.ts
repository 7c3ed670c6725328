import type { Environment } from '../places.ts';
import { hasProxy } from './proxy.ts';

/** From now on, every `fetch` of this process honours the proxy variables: models, downloads and MCP servers. */
export async function useProxies(env: Environment): Promise<void> {
  if (hasProxy(env)) (await import('./connections.ts')).proxyGlobalFetch(env);
}
