import type { Destination } from '../../protocol/residency.ts';
import { destinationOf, looksLocal, type Floor } from '../../settings/local-only.ts';
import { hasCloudTag, remoteHostOf } from './kinds/ollama.ts';
import type { Server } from './server.ts';

/** Judges by the address and the model's name alone, so it asks nobody. */
export function serverLooksLocal(server: Server): boolean {
  return !server.preset.hosted && !hasCloudTag(server) && looksLocal(server.address);
}

/** A local server may pass its model's requests on, so it is asked, unless Local only forbids even that. */
export async function destinationOfServer(server: Server, floor: Floor): Promise<Destination> {
  const { forwarding, hosted } = server.preset;
  const own = await destinationOf(server.address);
  if (own.reach === 'internet' || own.reach === 'unknown') return own;
  // Whatever stands in for a hosted service at another address passes the requests on to it.
  if (hosted) return { reach: 'internet', host: own.host };
  if (hasCloudTag(server)) return { reach: 'internet', host: 'ollama.com' };
  if (forwarding === 'never' || !floor.allows(own)) return own;
  return remoteHostOf(server).then(
    (remote) => (remote ? destinationOf(remote) : own),
    () => (forwarding === 'supported' ? { ...own, reach: 'unknown' } : own),
  );
}
