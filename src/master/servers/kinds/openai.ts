import { describeListedModel } from '../listed-model.ts';
import type { ServerKind } from '../server.ts';

/** With a `url`, this stands for any compatible server. */
export const openai: ServerKind = {
  defaultAddress: () => 'https://api.openai.com',
  forwarding: 'possible',
  describeModel: describeListedModel,
  // OpenAI's own API has dropped the older name, and local servers ignore the newer.
  chatFields: (maxTokens, { url }) =>
    url ? { max_tokens: maxTokens } : { max_completion_tokens: maxTokens },
};
