import { z } from 'zod';
import { IN_MODEL_SETTINGS } from '../advice.ts';
import { Unavailable } from '../unavailable.ts';
import { PRESETS } from './presets.ts';
import type { ModelFacts, Server } from './server.ts';

/** A field in a form that we don't expect must not hide the whole list. */
const maybe = <T extends z.ZodType>(schema: T): z.ZodCatch<z.ZodOptional<T>> =>
  schema.optional().catch(undefined);
const Size = maybe(z.number().positive());

const Entry = z.object({
  id: z.string(),
  created: Size,
  owned_by: maybe(z.string()),
  // vLLM, Mistral, Groq and OpenRouter each have their own name for the context.
  max_model_len: Size,
  max_context_length: Size,
  context_window: Size,
  context_length: Size,
  meta: maybe(z.object({ n_params: Size })),
  capabilities: maybe(
    z.object({ function_calling: maybe(z.boolean()), vision: maybe(z.boolean()) }),
  ),
  architecture: maybe(z.object({ input_modalities: z.array(z.string()) })),
});
type Entry = z.infer<typeof Entry>;
const Models = z.object({ data: z.array(Entry) });

/** A list seldom gives a model's kind, so it is judged by the name. */
const NOT_FOR_CHAT =
  /embed|rerank|whisper|transcri|moderation|guard|dall-e|davinci|babbage|turbo-instruct|\b(tts|speech|audio|realtime|live|images?|imagen|veo|sora|ocr|codex|search|research|bge|orpheus)\b/i;

/** Reads the list of models that every OpenAI-compatible server has, and picks one if none is chosen. */
export async function describeListedModel(server: Server): Promise<ModelFacts> {
  const { hosted } = server.preset;
  const listed = (await server.ask(`${server.address}/models`, Models))?.data ?? [];
  // Gemini lists its models under a prefix that a request doesn't need.
  const named = (name: string): Entry | undefined =>
    listed.find(({ id }) => id === name || id === `models/${name}`);
  const forChat = listed.filter(({ id }) => !NOT_FOR_CHAT.test(id));
  const model =
    server.model ??
    (hosted
      ? (hosted.models.find(named) ?? newest(forChat)?.id ?? hosted.models[0])
      : (forChat[0] ?? listed[0])?.id);
  if (model === undefined)
    throw new Unavailable(
      `${server.subject} lists no model. Load one, or name one ${IN_MODEL_SETTINGS}.`,
    );
  const entry = named(model) ?? (listed.length === 1 ? listed[0] : undefined);
  return {
    model,
    context:
      entry?.max_model_len ??
      entry?.max_context_length ??
      entry?.context_window ??
      entry?.context_length,
    parameters: entry?.meta?.n_params,
    tools: entry?.capabilities?.function_calling ?? true,
    vision:
      entry?.capabilities?.vision ??
      entry?.architecture?.input_modalities.includes('image') ??
      hosted?.vision ??
      false,
    quirks: Object.values(PRESETS).find(({ owner }) => owner && owner === entry?.owned_by)?.quirks,
  };
}

/** Names the models that can hold a conversation, or gives undefined if the server has no list. */
export async function listedModels(server: Server): Promise<string[] | undefined> {
  const listed = await server.ask(`${server.address}/models`, Models);
  return listed?.data.flatMap(({ id }) =>
    NOT_FOR_CHAT.test(id) ? [] : id.replace(/^models\//, ''),
  );
}

function newest(entries: Entry[]): Entry | undefined {
  return entries.toSorted((a, b) => (b.created ?? 0) - (a.created ?? 0))[0];
}
