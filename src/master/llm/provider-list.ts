import type { Environment } from '../../lib/places.ts';
import { hasKey } from '../../lib/secrets/stored-keys.ts';
import type { Floor } from '../../settings/local-only.ts';
import type { ModelBinding } from '../../settings/schema.ts';
import type { ProviderList } from '../provider.ts';
import { ollamaModels } from '../servers/kinds/ollama.ts';
import { HOSTED_SERVICES } from '../servers/presets.ts';
import { forEveryServer, serverFor } from '../servers/server-list.ts';
import type { LanguageProvider } from './port.ts';
import { claude, hasClaudeKey } from './providers/claude.ts';
import { embedded } from './providers/embedded.ts';
import { openAiCompatible } from './providers/openai-compatible.ts';

export const LANGUAGE_MODELS: ProviderList<ModelBinding, LanguageProvider> = {
  embedded,
  claude,
  ...forEveryServer(openAiCompatible),
};

/** This model answers when the settings name none. */
export function defaultModel(env: Environment): string {
  return hasClaudeKey(env) ? 'claude' : 'embedded';
}

/** Names the models that work with no settings: each service that has its key, and those of a running Ollama. */
export async function discoverModels(env: Environment, floor: Floor): Promise<string[]> {
  const ollama = serverFor({ provider: 'ollama' }, env);
  const found = await floor
    .admit('Ollama', ollama.address)
    .then(() => ollamaModels(ollama))
    .catch(() => []);
  const services = HOSTED_SERVICES.filter(({ hosted }) => hasKey(env, hosted.keyVariable));
  return [
    defaultModel(env),
    'embedded',
    ...services.map(({ name }) => name),
    ...found.map((name) => `ollama:${name}`),
  ];
}
