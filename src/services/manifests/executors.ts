import type { LanguageModels } from '../../master/llm/language-models.ts';
import { Problem } from '../../lib/errors.ts';
import { formatCount } from '../../lib/text/text.ts';

export const CAPABILITIES = ['read', 'write', 'shell', 'network', 'mcp'] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** A claim about a model, for choosing among them. It grants nothing. */
export interface Executor {
  name: string;
  model: string;
  capabilities: readonly Capability[];
  context: number;
  /** From 1 to 3. */
  cost: number;
}

/** What the providers claim for the model that answers and its fallbacks. Other models are used only if the user declares them. */
export function builtInExecutors(models: LanguageModels, current: string): Executor[] {
  return models.order(current).map(({ name }) => {
    const binding = models.binding(name);
    const own = { name, model: name, capabilities: CAPABILITIES };
    if (binding.provider === 'claude')
      return {
        ...own,
        context: binding.context ?? 200_000,
        cost: binding.model.includes('haiku') ? 2 : 3,
      };
    if (binding.provider === 'embedded')
      return {
        ...own,
        capabilities: ['read', 'write', 'network'],
        context: binding.context ?? 4096,
        cost: 1,
      };
    return { ...own, context: binding.context ?? 16_384, cost: models.isLocal(name) ? 1 : 2 };
  });
}

/** Those that can do the work, the cheapest first. The user's claim about a model replaces the provider's. */
export function route(
  declared: readonly Executor[],
  builtIn: readonly Executor[],
  needs: readonly Capability[],
  tokens: number,
): [Executor, ...Executor[]] {
  const all = [
    ...declared,
    ...builtIn.filter(
      ({ name, model }) => !declared.some((own) => own.model === model || own.name === name),
    ),
  ];
  const [first, ...rest] = all
    .filter(
      ({ capabilities, context }) =>
        context >= tokens && needs.every((need) => capabilities.includes(need)),
    )
    .sort((a, b) => a.cost - b.cost);
  if (first) return [first, ...rest];
  throw new Problem(
    `No executor has ${needs.join(', ') || 'the capabilities'} and a context of ${formatCount(tokens)} tokens. Choose a larger model, or declare one in manifests/.`,
  );
}
