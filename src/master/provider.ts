import type { Environment } from '../lib/places.ts';
import type { Destination } from '../protocol/residency.ts';
import type { Floor } from '../settings/local-only.ts';
import type { Settings } from '../settings/schema.ts';
import type { LocalModel } from './models/local-model.ts';
import type { ModelStore } from './models/model-store.ts';
import type { Worker } from './worker.ts';

/**
 * Every port extends this. A provider is made from its binding in the settings, and making one must be
 * cheap: it does no I/O, and imports its SDK only when it is first asked to work.
 */
export interface Provider {
  /** Tells where the data ends up. The master enforces Local only with this, before it sends anything. */
  destination(): Promise<Destination>;
  /** This is set when Jarvis runs the model itself. */
  localModel?: LocalModel;
}

/** A provider picks what it needs from these. */
export interface ProviderParts {
  env: Environment;
  home: string;
  /** A provider may keep here what it can work out again. */
  cache: string;
  settings: { readonly current: Settings };
  floor: Floor;
  store: ModelStore;
  /** Each port has a process of its own, so that none ever waits for another. It starts at its first request. */
  worker: Worker;
}

type MakeProvider<Binding, Port> = (binding: Binding, parts: ProviderParts) => Port;

/** A port's list must have a line for each provider that its settings accept, or it doesn't compile. */
export type ProviderList<Binding extends { provider: string }, Port> = {
  [One in Binding as One['provider']]: MakeProvider<One, Port>;
};

export function providerFor<Binding extends { provider: string }, Port>(
  list: ProviderList<Binding, Port>,
  binding: Binding,
  parts: ProviderParts,
): Port {
  // TypeScript can't see that a binding's own name picks the function that takes that binding.
  const make = Reflect.get(list, binding.provider) as MakeProvider<Binding, Port>;
  return make(binding, parts);
}
