import { z } from 'zod';
import { describeListedModel } from '../listed-model.ts';
import type { ModelFacts, Server } from '../server.ts';

const Props = z.object({
  default_generation_settings: z.object({ n_ctx: z.number() }),
  chat_template: z.string().optional(),
  modalities: z.object({ vision: z.boolean() }).optional(),
});

export async function describeLlamaCppModel(server: Server): Promise<ModelFacts> {
  const listed = await describeListedModel(server);
  const props = await server.ask(`${server.root}/props`, Props);
  return {
    ...listed,
    context: props?.default_generation_settings.n_ctx || listed.context,
    // llama.cpp drops the tools without a word when the template has no place for them.
    tools: props?.chat_template?.includes('tool') ?? true,
    vision: props?.modalities?.vision ?? false,
  };
}
