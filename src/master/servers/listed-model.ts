import { z } from 'zod';
import { Unavailable } from '../unavailable.ts';
import type { ModelFacts, Server } from './server.ts';

const Models = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      max_model_len: z.number().nullish(),
      meta: z.object({ n_params: z.number().optional() }).nullish(),
    }),
  ),
});

/** Reads the list of models that every OpenAI-compatible server has. With no model chosen, the first is used. */
export async function describeListedModel(server: Server): Promise<ModelFacts> {
  const listed = (await server.ask('/v1/models', Models))?.data ?? [];
  const model = server.model ?? listed[0]?.id;
  if (model === undefined)
    throw new Unavailable('The server lists no model. Set "model" in config.yaml.');
  const entry =
    listed.find(({ id }) => id === model) ?? (listed.length === 1 ? listed[0] : undefined);
  return {
    model,
    context: entry?.max_model_len ?? undefined,
    parameters: entry?.meta?.n_params,
    tools: true,
    vision: false,
  };
}
