import { destinationOf, HERE, type Floor } from '../settings/local-only.ts';
import type { Destination } from '../protocol/residency.ts';
import type { Server } from '../settings/schema.ts';
import { explain } from '../lib/errors.ts';
import type { Environment } from '../lib/places.ts';
import { Unavailable } from './unavailable.ts';
import { CLOUD_TAG, rootOf } from './servers/addresses.ts';

export type AnyBinding =
  Server | { provider: 'embedded' } | { provider: 'claude' } | { provider: 'wyoming'; url: string };

/** Where what is sent to a binding ends up. A local server may pass its model's requests on. */
export async function residenceOf(
  binding: AnyBinding,
  env: Environment,
  floor: Floor,
): Promise<Destination> {
  if (binding.provider === 'embedded') return HERE;
  if (binding.provider === 'claude')
    return destinationOf(env.ANTHROPIC_BASE_URL?.trim() || 'https://api.anthropic.com');
  if (binding.provider === 'wyoming') return destinationOf(binding.url);
  const server = await destinationOf(rootOf(binding, env));
  if (server.reach === 'internet' || server.reach === 'unknown') return server;
  if (CLOUD_TAG.test(binding.model ?? '')) return { reach: 'internet', host: 'ollama.com' };
  if (!floor.allows(server) || binding.provider === 'llama.cpp' || binding.provider === 'vllm')
    return server;
  const { remoteHostOf } = await import('./servers/server-facts.ts');
  return remoteHostOf(binding, env).then(
    (remote) => (remote ? destinationOf(remote) : server),
    () => (binding.provider === 'ollama' ? { ...server, reach: 'unknown' } : server),
  );
}

/** Throws when the floor forbids the binding. That counts as its being down, so that a fallback may answer. */
export function admit(
  subject: string,
  binding: AnyBinding,
  env: Environment,
  floor: Floor,
): Promise<void> {
  return floor
    .admit(subject, () => residenceOf(binding, env, floor))
    .catch((error: unknown) => {
      throw new Unavailable(explain(error));
    });
}
