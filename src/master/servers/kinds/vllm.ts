import { describeListedModel } from '../listed-model.ts';
import type { ServerKind } from '../server.ts';

export const vllm: ServerKind = {
  defaultAddress: () => 'http://127.0.0.1:8000',
  forwarding: 'never',
  describeModel: describeListedModel,
};
