import type { LanguageModels } from '../../master/llm/language-models.ts';
import { Problem } from '../../lib/errors.ts';
import { formatCount } from '../../lib/text/text.ts';

export const CAPABILITIES = ['read', 'write', 'shell', 'network', 'mcp'] as const;
export type Capability = (typeof CAPABILITIES)[number];

/** An executor is a claim about a model, used to choose among models. It grants nothing. */
export interface Executor {
  name: string;
  model: string;
  capabilities: readonly Capability[];
  context: number;
  /** The cost runs from 1 for the cheapest to 3. */
  cost: number;
}

/** Gives what the providers claim for the model that answers and its fallbacks. Other models are used only if the user declares them. */
export function builtInExecutors(models: LanguageModels, current: string): Executor[] {
  return models.order(current).map(({ name }) => {
    const { defaultContext, cost, handlesShellAndMcp } = models.facts(name);
    return {
      name,
      model: name,
      capabilities: handlesShellAndMcp ? CAPABILITIES : ['read', 'write', 'network'],
      context: models.binding(name).context ?? defaultContext,
      cost,
    };
  });
}

/** Lists the executors that can do the work, the cheapest first. The user's claim about a model replaces the provider's. */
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
