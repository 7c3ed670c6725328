import type { Environment } from '../../lib/places.ts';
import type { Server as ServerBinding } from '../../settings/schema.ts';
import { llamaCpp } from './kinds/llama-cpp.ts';
import { ollama } from './kinds/ollama.ts';
import { openai } from './kinds/openai.ts';
import { qvac } from './kinds/qvac.ts';
import { vllm } from './kinds/vllm.ts';
import { Server, type ServerKind } from './server.ts';

type ServerName = ServerBinding['provider'];

/** A line here makes an OpenAI-compatible server a provider of all four ports. */
const KINDS: Record<ServerName, ServerKind> = {
  ollama,
  'llama.cpp': llamaCpp,
  vllm,
  qvac,
  openai,
};

export function serverFor(binding: ServerBinding, env: Environment): Server {
  return new Server(KINDS[binding.provider], binding, env);
}

/** Gives the lines of a port's list that have one provider serve every kind of server. */
export function forEveryServer<Make>(make: Make): Record<ServerName, Make> {
  const lines = Object.keys(KINDS).map((name) => [name, make]);
  return Object.fromEntries(lines) as Record<ServerName, Make>;
}
