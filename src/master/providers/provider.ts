import type { Model, ModelRequest } from 'agent-harness';

/** A language model behind one binding. When it is down, it throws `Unavailable`. */
export interface Provider extends Model {
  /** Whether it needs the short prompt and the short list of tools. */
  small: boolean;
  /** Gets ready for a request that will start like this one. */
  warm?: (request: ModelRequest, signal: AbortSignal) => Promise<void>;
}
