import { throwIfBug } from 'agent-harness';
import { explain } from '../lib/errors.ts';
import type { Environment } from '../lib/places.ts';
import { fetchKey } from '../lib/secrets/stored-keys.ts';
import { Unavailable } from './unavailable.ts';

/** A provider whose key stays locked in the keyring counts as being down, so that a fallback may answer. */
export async function fetchProviderKey(env: Environment, name: string | undefined): Promise<void> {
  if (name === undefined) return;
  await fetchKey(env, name).catch((error: unknown) => {
    throwIfBug(error);
    throw new Unavailable(explain(error), undefined, { cause: error });
  });
}
