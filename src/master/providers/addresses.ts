import { BlockList, isIP } from 'node:net';
import type { ModelBinding, Server } from '../../settings/schema.ts';
import type { Environment } from '../../system/places.ts';

const PRESETS: Record<Server['provider'], string> = {
  ollama: 'http://127.0.0.1:11434',
  'llama.cpp': 'http://127.0.0.1:9931',
  vllm: 'http://127.0.0.1:8000',
  qvac: 'http://127.0.0.1:11434',
  openai: 'https://api.openai.com',
};

const NEARBY = new BlockList();
for (const range of [
  '127.0.0.0/8',
  '0.0.0.0/32',
  '10.0.0.0/8',
  '172.16.0.0/12',
  '192.168.0.0/16',
  '100.64.0.0/10',
  '::1/128',
  'fc00::/7',
]) {
  const [address = '', bits] = range.split('/');
  NEARBY.addSubnet(address, Number(bits), isIP(address) === 6 ? 'ipv6' : 'ipv4');
}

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
  // Ollama passes models with this tag on to its cloud.
  if (binding.provider === 'claude' || /[:-]cloud$/.test(binding.model ?? '')) return false;
  const host = new URL(rootOf(binding, env)).hostname.replace(/^\[|\]$/g, '');
  if (isIP(host)) return NEARBY.check(host, isIP(host) === 6 ? 'ipv6' : 'ipv4');
  return /^[^.]+$|\.(local|lan|internal|home\.arpa)$/.test(host);
}
