import { describeListedModel } from '../listed-model.ts';
import type { ServerKind } from '../server.ts';

export const qvac: ServerKind = {
  defaultAddress: () => 'http://127.0.0.1:11434',
  // Its port is also Ollama's.
  forwarding: 'possible',
  describeModel: describeListedModel,
};
