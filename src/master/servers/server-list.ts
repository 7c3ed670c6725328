import type { Environment } from '../../lib/places.ts';
import type { Server as ServerBinding, ServerModel } from '../../settings/schema.ts';
import { describeLlamaCppModel } from './kinds/llama-cpp.ts';
import { describeLmStudioModel } from './kinds/lm-studio.ts';
import { describeOllamaModel, ollamaAddress } from './kinds/ollama.ts';
import { describeListedModel } from './listed-model.ts';
import { ANY_SERVER, HOSTED_SERVICES, PRESETS, type PresetName } from './presets.ts';
import { Server, type ModelFacts } from './server.ts';

type DescribeModel = (server: Server, binding: ServerModel) => Promise<ModelFacts>;

/** These programs tell more about a model through an API of their own. */
const OWN_APIS: Partial<Record<PresetName, DescribeModel>> = {
  ollama: describeOllamaModel,
  'llama.cpp': describeLlamaCppModel,
  lmstudio: describeLmStudioModel,
};

export function serverFor(binding: ServerBinding, env: Environment): Server {
  const { provider } = binding;
  const url = binding.url ?? (provider === 'ollama' ? ollamaAddress(env) : undefined);
  if (url === undefined) return new Server(PRESETS[provider], binding, env);
  // A hosted service is known by its address, whichever provider is named.
  const { origin } = new URL(url);
  const service = HOSTED_SERVICES.find(({ address }) => new URL(address).origin === origin);
  const preset = provider === 'openai' ? ANY_SERVER : PRESETS[provider];
  return new Server(service ?? { ...preset, address: apiAddress(url) }, binding, env);
}

/** Asks the server about the language model. It throws `Unavailable` when there is none. */
export function describeModel(server: Server, binding: ServerModel): Promise<ModelFacts> {
  return (OWN_APIS[binding.provider] ?? describeListedModel)(server, binding);
}

/** Gives the lines of a port's list that have one provider serve every kind of server. */
export function forEveryServer<Make>(make: Make): Record<PresetName, Make> {
  const lines = Object.keys(PRESETS).map((name) => [name, make]);
  return Object.fromEntries(lines) as Record<PresetName, Make>;
}

/** People write an address with its version, without it, or with the whole route. */
function apiAddress(url: string): string {
  const base = url.replace(/(\/chat\/completions)?\/*$/, '');
  return /\/v\d+\w*(\/openai)?$/.test(new URL(base).pathname) ? base : `${base}/v1`;
}
