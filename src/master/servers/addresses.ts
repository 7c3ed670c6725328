import { looksLocal } from '../../settings/local-only.ts';
import type { ModelBinding, Server } from '../../settings/schema.ts';
import type { Environment } from '../../lib/places.ts';

const PRESETS: Record<Server['provider'], string> = {
  ollama: 'http://127.0.0.1:11434',
  'llama.cpp': 'http://127.0.0.1:9931',
  vllm: 'http://127.0.0.1:8000',
  qvac: 'http://127.0.0.1:11434',
  openai: 'https://api.openai.com',
};

/** Ollama passes models with this tag on to its cloud. */
export const CLOUD_TAG = /[:-]cloud$/;

/** The server's address, without the `/v1` that people may or may not write. */
export function rootOf({ provider, url }: Server, env: Environment): string {
  const address = url ?? (provider === 'ollama' ? ollamaHost(env) : undefined) ?? PRESETS[provider];
  return address.replace(/(\/v1)?\/*$/, '');
}

function ollamaHost({ OLLAMA_HOST: host }: Environment): string | undefined {
  if (!host) return undefined;
  return URL.parse(
    host.includes('://') ? host : `http://${host}${/:\d+$/.test(host) ? '' : ':11434'}`,
  )?.href;
}

/** Whether words sent to this model stay on the machine or its own network, as far as its address shows. */
export function isLocal(binding: ModelBinding, env: Environment): boolean {
  if (binding.provider === 'embedded') return true;
  if (binding.provider === 'claude' || CLOUD_TAG.test(binding.model ?? '')) return false;
  return looksLocal(rootOf(binding, env));
}
