import type { Settings } from '../../settings/schema.ts';
import type { ProviderList } from '../provider.ts';
import { forEveryServer } from '../servers/server-list.ts';
import type { Embeddings } from './port.ts';
import { embedded } from './providers/embedded.ts';
import { openAiCompatible } from './providers/openai-compatible.ts';

export const EMBEDDINGS: ProviderList<Settings['embeddings'], Embeddings> = {
  embedded,
  ...forEveryServer(openAiCompatible),
};
