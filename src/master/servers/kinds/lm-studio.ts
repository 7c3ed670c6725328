import { z } from 'zod';
import type { ServerModel } from '../../../settings/schema.ts';
import { describeListedModel } from '../listed-model.ts';
import type { ModelFacts, Server } from '../server.ts';

/** LM Studio loads a model at its first request, by default with this context. */
const CONTEXT_ON_DEMAND = 4096;

const Instance = z.object({ id: z.string(), config: z.object({ context_length: z.number() }) });
const Models = z.object({
  models: z.array(
    z.object({
      type: z.string(),
      key: z.string(),
      params_string: z.string().nullish(),
      loaded_instances: z.array(Instance),
      capabilities: z.object({ vision: z.boolean() }).nullish(),
    }),
  ),
});

/** With no model chosen, one that is already loaded is used. Versions before 0.4 have only the usual list. */
export async function describeLmStudioModel(
  server: Server,
  binding: ServerModel,
): Promise<ModelFacts> {
  const answer = await server.ask(`${server.root}/api/v1/models`, Models);
  const all = answer?.models.filter(({ type }) => type === 'llm') ?? [];
  const model = server.model ?? all.flatMap((one) => one.loaded_instances)[0]?.id ?? all[0]?.key;
  const isChosen = ({ id }: { id: string }): boolean => id === model;
  const entry = all.find((one) => one.key === model || one.loaded_instances.some(isChosen));
  if (!entry || model === undefined) return describeListedModel(server);
  const instance = entry.loaded_instances.find(isChosen) ?? entry.loaded_instances[0];
  const [, count, unit] = /^([\d.]+)([MB])/.exec(entry.params_string ?? '') ?? [];
  return {
    model,
    context: instance?.config.context_length ?? binding.context ?? CONTEXT_ON_DEMAND,
    parameters: count ? Number(count) * (unit === 'B' ? 1e9 : 1e6) : undefined,
    // It tells a model of its tools by itself where the template can't.
    tools: true,
    vision: entry.capabilities?.vision ?? false,
  };
}
