import { throwIfBug } from 'agent-harness';
import { z } from 'zod';
import type { Server, ServerModel } from '../../settings/schema.ts';
import type { Environment } from '../../lib/places.ts';
import { Unavailable } from '../unavailable.ts';
import { rootOf } from './addresses.ts';
import { keyOf } from './openai-client.ts';

/** What a server says of the model that it will answer with. */
export interface ServerFacts {
  model: string;
  context: number | undefined;
  parameters: number | undefined;
  /** Whether it takes tools through the API. If not, they go in the prompt. */
  tools: boolean;
  vision: boolean;
}

const PROBE_MS = 5000;
const OLLAMA_CONTEXT = 16_384;
/** Ends the names of the variants that Jarvis makes in Ollama. */
const VARIANT = /-jarvis-\d+$/;

const Models = z.object({
  data: z.array(
    z.object({
      id: z.string(),
      max_model_len: z.number().nullish(),
      meta: z.object({ n_params: z.number().optional() }).nullish(),
    }),
  ),
});
const LlamaProps = z.object({
  default_generation_settings: z.object({ n_ctx: z.number() }),
  chat_template: z.string().optional(),
  modalities: z.object({ vision: z.boolean() }).optional(),
});
const OllamaTags = z.object({
  models: z.array(z.object({ name: z.string(), remote_host: z.string().optional() })),
});
const OllamaShow = z.object({
  capabilities: z.array(z.string()).optional(),
  model_info: z.record(z.string(), z.unknown()).default({}),
});

export async function factsOf(server: ServerModel, env: Environment): Promise<ServerFacts> {
  if (server.provider === 'ollama') return ollamaFacts(server, env);
  const listed = (await get(server, env, '/v1/models', Models))?.data ?? [];
  const model = server.model ?? listed[0]?.id;
  if (model === undefined)
    throw new Unavailable('The server lists no model. Set "model" in config.yaml.');
  const entry =
    listed.find(({ id }) => id === model) ?? (listed.length === 1 ? listed[0] : undefined);
  const props =
    server.provider === 'llama.cpp' ? await get(server, env, '/props', LlamaProps) : undefined;
  return {
    model,
    context: props?.default_generation_settings.n_ctx || (entry?.max_model_len ?? undefined),
    parameters: entry?.meta?.n_params,
    // llama.cpp drops the tools without a word when the template has no place for them.
    tools: props?.chat_template?.includes('tool') ?? true,
    vision: props?.modalities?.vision ?? false,
  };
}

/** The models of a running Ollama that stay on its machine, or none if it isn't there. */
export async function ollamaModels(server: Server, env: Environment): Promise<string[]> {
  const tags = await get(server, env, '/api/tags', OllamaTags);
  const own = tags?.models.filter(
    ({ name, remote_host: remote }) => !remote && !VARIANT.test(name) && !name.includes('embed'),
  );
  return own?.map(({ name }) => name) ?? [];
}

/** Where the server passes its model's requests on to, if it says that it does. */
export async function remoteHostOf(server: Server, env: Environment): Promise<string | undefined> {
  const names = [server.model, `${String(server.model)}:latest`].map((name) => name?.toLowerCase());
  const tags = await get(server, env, '/api/tags', OllamaTags);
  return tags?.models.find(({ name }) => names.includes(name.toLowerCase()))?.remote_host;
}

/**
 * Ollama's default context silently cuts the prompt, and its OpenAI route can't set another. So Jarvis
 * makes a variant of the model with the context that it needs. The two share their weights.
 */
async function ollamaFacts(server: ServerModel, env: Environment): Promise<ServerFacts> {
  const from = server.model ?? (await ollamaModels(server, env))[0];
  const shown =
    from === undefined
      ? undefined
      : await get(server, env, '/api/show', OllamaShow, { model: from });
  if (from === undefined || !shown)
    throw new Unavailable(`Ollama has no model ${from ?? 'yet'}. Fetch one with "ollama pull".`);
  const number = (suffix: string): number | undefined =>
    z
      .number()
      .safeParse(Object.entries(shown.model_info).find(([key]) => key.endsWith(suffix))?.[1]).data;
  const context = Math.min(server.context ?? OLLAMA_CONTEXT, number('.context_length') ?? Infinity);
  const model = `${from.includes(':') ? from : `${from}:latest`}-jarvis-${context}`;
  const variant = { model, from, parameters: { num_ctx: context }, stream: false };
  if (
    !(await get(server, env, '/api/create', z.object({ status: z.literal('success') }), variant))
  ) {
    throw new Unavailable(`Ollama would not set the context size of ${from}. Upgrade Ollama.`);
  }
  return {
    model,
    context,
    parameters: number('.parameter_count'),
    tools: shown.capabilities?.includes('tools') ?? true,
    vision: shown.capabilities?.includes('vision') ?? false,
  };
}

/** Gives nothing when the server is there but has no such answer. With a body, it posts. */
async function get<T>(
  server: Server,
  env: Environment,
  path: string,
  schema: z.ZodType<T>,
  body?: object,
): Promise<T | undefined> {
  const root = rootOf(server, env);
  const response = await fetch(root + path, {
    headers: { authorization: `Bearer ${keyOf(server, env)}`, 'content-type': 'application/json' },
    signal: AbortSignal.timeout(body ? 6 * PROBE_MS : PROBE_MS),
    ...(body && { method: 'POST', body: JSON.stringify(body) }),
  }).catch((error: unknown) => {
    throwIfBug(error);
    throw new Unavailable(
      `I can't reach the server at ${new URL(root).host}. Check that it is running.`,
      undefined,
      { cause: error },
    );
  });
  return schema.safeParse(
    await response
      .json()
      .catch(() => undefined)
      .then((json) => (response.ok ? json : undefined)),
  ).data;
}
