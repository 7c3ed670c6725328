// These tell where a binding leads and which key it takes, without connecting to it.
import type { Environment } from '../../lib/places.ts';
import type { ModelBinding, Settings } from '../../settings/schema.ts';
import { CLAUDE_KEY, claudeAddress } from '../llm/providers/claude.ts';
import { serverFor } from '../servers/server-list.ts';

type AnyBinding = ModelBinding | Settings['speech_to_text' | 'text_to_speech' | 'embeddings'];

export function addressOf(binding: ModelBinding, env: Environment): string | undefined {
  if (binding.provider === 'embedded') return undefined;
  return binding.provider === 'claude' ? claudeAddress(env) : serverFor(binding, env).address;
}

/** Names the hosted service, if the binding leads to one. */
export function serviceOf(binding: ModelBinding, env: Environment): string | undefined {
  if (binding.provider === 'embedded') return undefined;
  return binding.provider === 'claude' ? 'Claude' : serverFor(binding, env).service;
}

export function keyVariableOf(binding: AnyBinding, env: Environment): string | undefined {
  if (binding.provider === 'embedded' || binding.provider === 'wyoming') return undefined;
  return binding.provider === 'claude' ? CLAUDE_KEY : serverFor(binding, env).keyVariable;
}
