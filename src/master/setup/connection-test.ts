import { z } from 'zod';
import { Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import type { Floor } from '../../settings/local-only.ts';
import type { ClaudeModel, ServerModel } from '../../settings/schema.ts';
import { CLAUDE_KEY, claudeAddress } from '../llm/providers/claude.ts';
import { fetchProviderKey } from '../provider-key.ts';
import { destinationOfServer } from '../servers/destination.ts';
import { ollamaModels } from '../servers/kinds/ollama.ts';
import { listedModels } from '../servers/listed-model.ts';
import { serverFor } from '../servers/server-list.ts';

/** A longer list would be of no use in a picker. */
const MAX_MODELS = 1000;

export interface OfferedModel {
  id: string;
  title: string;
}

/** Connects to a provider, if Local only allows that, and gives the models that it offers. */
export async function testConnection(
  binding: ClaudeModel | ServerModel,
  env: Environment,
  floor: Floor,
): Promise<OfferedModel[]> {
  if (binding.provider === 'claude') {
    await floor.admit('Claude', claudeAddress(env));
    await fetchProviderKey(env, CLAUDE_KEY);
    const { listClaudeModels } = await import('../llm/claude/client.ts');
    return listClaudeModels(binding, env);
  }
  const server = serverFor(binding, env);
  const { hosted } = server.preset;
  await floor.admit(
    server.service ?? 'this server',
    hosted ? () => destinationOfServer(server, floor) : server.address,
  );
  await server.fetchKey();
  if (hosted?.keyCheck) await server.ask(server.address + hosted.keyCheck, z.unknown());
  // Ollama's own list leaves out the variants that Jarvis has made.
  const own = binding.provider === 'ollama' ? await ollamaModels(server) : [];
  const ids = own.length > 0 ? own : await listedModels(server);
  if (!ids)
    throw new Problem(
      `${server.subject} answered, but gave no list of models. ${server.service ? 'Check your key and your account.' : 'Check the address.'}`,
    );
  return [...new Set(ids)]
    .slice(0, MAX_MODELS)
    .sort()
    .map((id) => ({ id, title: id }));
}
