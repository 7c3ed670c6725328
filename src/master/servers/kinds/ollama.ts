import { z } from 'zod';
import type { Environment } from '../../../lib/places.ts';
import type { ServerModel } from '../../../settings/schema.ts';
import { Unavailable } from '../../unavailable.ts';
import { FULL_CONTEXT, type ModelFacts, type Server } from '../server.ts';

const PORT = 11434;
/** The names of the variants that Jarvis makes end in this. */
const VARIANT = /-jarvis-\d+$/;

const Tags = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: z.string().optional() })),
});
const Shown = z.object({
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).default({}),
});
const Created = z.object({ status: z.literal('success') });

/** Ollama passes models with this tag on to its cloud. */
export function hasCloudTag({ model = '' }: Server): boolean {
  return /[:-]cloud$/.test(model);
}

/** Lists the language models that run on Ollama's own machine. */
export async function ollamaModels(server: Server): Promise<string[]> {
  const tags = await server.ask(`${server.root}/api/tags`, Tags);
  const own = tags?.models.filter(
    ({ name, remote_host: remote }) => !remote && !VARIANT.test(name) && !name.includes('embed'),
  );
  return own?.map(({ name }) => name) ?? [];
}

/** Finds where the server passes its model's requests on to, if it says that it does. */
export async function remoteHostOf(server: Server): Promise<string | undefined> {
  const names = [server.model, `${String(server.model)}:latest`].map((name) => name?.toLowerCase());
  const tags = await server.ask(`${server.root}/api/tags`, Tags);
  return tags?.models.find(({ name }) => names.includes(name.toLowerCase()))?.remote_host;
}

export function ollamaAddress({ OLLAMA_HOST: host }: Environment): string | undefined {
  if (!host) return undefined;
  return URL.parse(
    host.includes('://') ? host : `http://${host}${/:\d+$/.test(host) ? '' : `:${PORT}`}`,
  )?.href;
}

/**
 * Ollama's default context silently cuts the prompt, and its OpenAI route can't set another. So Jarvis
 * makes a variant of the model with the context that it needs. The two share their weights.
 */
export async function describeOllamaModel(
  server: Server,
  binding: ServerModel,
): Promise<ModelFacts> {
  const from = server.model ?? (await ollamaModels(server))[0];
  const shown =
    from === undefined
      ? undefined
      : await server.ask(`${server.root}/api/show`, Shown, { model: from });
  if (from === undefined || !shown)
    throw new Unavailable(`Ollama has no model ${from ?? 'yet'}. Fetch one with "ollama pull".`);
  const number = (suffix: string): number | undefined =>
    z
      .number()
      .safeParse(Object.entries(shown.model_info).find(([key]) => key.endsWith(suffix))?.[1]).data;
  const context = Math.min(binding.context ?? FULL_CONTEXT, number('.context_length') ?? Infinity);
  const model = `${from.includes(':') ? from : `${from}:latest`}-jarvis-${context}`;
  const variant = { model, from, parameters: { num_ctx: context }, stream: false };
  if (!(await server.ask(`${server.root}/api/create`, Created, variant)))
    throw new Unavailable(`Ollama would not set the context size of ${from}. Upgrade Ollama.`);
  return {
    model,
    context,
    parameters: number('.parameter_count'),
    tools: shown.capabilities?.includes('tools') ?? true,
    vision: shown.capabilities?.includes('vision') ?? false,
  };
}
