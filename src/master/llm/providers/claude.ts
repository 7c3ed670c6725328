import type { Environment } from '../../../lib/places.ts';
import { hasKey, isInKeyring } from '../../../lib/secrets/stored-keys.ts';
import { destinationOf } from '../../../settings/local-only.ts';
import type { ClaudeModel } from '../../../settings/schema.ts';
import type { ProviderParts } from '../../provider.ts';
import { fetchProviderKey } from '../../provider-key.ts';
import type { LanguageProvider } from '../port.ts';

/** Every current model has at least this, and a longer history would be slow and dear. */
const DEFAULT_CONTEXT = 200_000;
export const CLAUDE_KEY = 'ANTHROPIC_API_KEY';

export function claude(binding: ClaudeModel, { env }: ProviderParts): LanguageProvider {
  return {
    facts: {
      isLocal: false,
      mayBeSmall: false,
      defaultContext: DEFAULT_CONTEXT,
      cost: binding.model.includes('haiku') ? 2 : 3,
      handlesShellAndMcp: true,
    },
    destination: () => destinationOf(claudeAddress(env)),
    waitsForKey: () => isInKeyring(env, CLAUDE_KEY),
    async open() {
      await fetchProviderKey(env, CLAUDE_KEY);
      const { openClaude } = await import('../claude/client.ts');
      return openClaude(binding, binding.context ?? DEFAULT_CONTEXT, env);
    },
  };
}

export function claudeAddress(env: Environment): string {
  return env.ANTHROPIC_BASE_URL?.trim() || 'https://api.anthropic.com';
}

export function hasClaudeKey(env: Environment): boolean {
  return hasKey(env, CLAUDE_KEY);
}
