import type { Provider } from '../provider.ts';

/** This is the port for embeddings. */
export interface Embeddings extends Provider {
  /** Tells whether `embed` may ask the user to unlock the keyring. */
  waitsForKey?(): boolean;
  /** Gives one vector for each text, in the same order. Only a vector's direction has meaning. A failure is a `Problem`. */
  embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]>;
}
