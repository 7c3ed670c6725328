import type { Model, ModelRequest } from 'agent-harness';

/** A language model behind one binding. When it is down, it throws `Unavailable`. */
export interface Provider extends Model {
  /** Whether it needs the short prompt and the short list of tools. */
  small: boolean;
  /** Whether it takes images. */
  sees?: boolean;
  /** Throws if it can't be reached, where opening it hasn't shown that. */
  check?: () => Promise<void>;
  /** Gets ready for a request that will start like this one. */
  warm?: (request: ModelRequest, signal: AbortSignal) => Promise<void>;
}

/** Leaves a connection open for the request that is coming. Without TLS there is no handshake worth saving. */
export async function preconnect(address: string, signal: AbortSignal): Promise<void> {
  if (address.startsWith('https:'))
    await fetch(new URL(address).origin, { method: 'HEAD', redirect: 'manual', signal });
}
