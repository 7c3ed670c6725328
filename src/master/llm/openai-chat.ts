import {
  callsOf,
  renderUserPart,
  systemText,
  tokensOf,
  withTimeout,
  type Completion,
  type Message,
  type ModelRequest,
  type Streaming,
} from 'agent-harness';
import type OpenAI from 'openai';
import { z } from 'zod';
import type { ServerModel } from '../../settings/schema.ts';
import { explain, Problem } from '../../lib/errors.ts';
import { clientOf, problemOf, SERVER_TIMEOUT_MS } from '../servers/openai-client.ts';
import type { ModelFacts, Server } from '../servers/server.ts';
import { newCall, taggedCall, toPlainChat } from './plain-chat.ts';
import type { OpenModel } from './port.ts';
import { preconnect } from './preconnect.ts';
import { TaggedText } from './tagged-text.ts';

/** A model with less context or fewer parameters than these counts as small. */
const SMALL_CONTEXT = 16_384;
const SMALL_PARAMETERS = 7e9;
/** A count below this share of our estimate is far outside the estimate's error. */
const SILENTLY_CUT = 0.45;
const OVERFLOW = /context (size|length|window)|maximum context|too many tokens/i;

/** This is looser than the package's types, since servers differ. Thoughts come in other fields, which are left unread. */
const Chunk = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        delta: z
          .object({
            content: z.string().nullish(),
            tool_calls: z
              .array(
                z.object({
                  index: z.number().nullish(),
                  id: z.string().nullish(),
                  function: z
                    .object({ name: z.string().nullish(), arguments: z.unknown().optional() })
                    .nullish(),
                }),
              )
              .nullish(),
          })
          .nullish(),
      }),
    )
    .nullish(),
  usage: z
    .object({
      prompt_tokens: z.number(),
      completion_tokens: z.number(),
      prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
    })
    .nullish(),
});
type Chunk = z.infer<typeof Chunk>;
type CallDelta = NonNullable<
  NonNullable<NonNullable<Chunk['choices']>[number]['delta']>['tool_calls']
>[number];

interface PartialCall {
  index: number | null | undefined;
  id: string | null | undefined;
  name: string;
  json: string;
}

/** `assumedContext` is used when the server doesn't tell its own. */
export async function openChat(
  server: Server,
  binding: ServerModel,
  assumedContext: number,
): Promise<OpenModel> {
  const facts = await server.kind.describeModel(server, binding);
  const contextTokens = Math.min(facts.context ?? assumedContext, binding.context ?? Infinity);
  const hasFewParameters = (facts.parameters ?? Infinity) < SMALL_PARAMETERS;
  // At a server's usual temperature, a small model invents an answer where it should call a tool.
  const sampling = hasFewParameters && { temperature: 0 };
  return {
    contextTokens,
    small: contextTokens < SMALL_CONTEXT || hasFewParameters,
    takesImages: facts.tools && (binding.vision ?? facts.vision),
    warm: (_, signal) => preconnect(server.address, signal),
    async complete(request, streaming) {
      const { maxTokens } = request;
      const fields = server.kind.chatFields?.(maxTokens, binding) ?? { max_tokens: maxTokens };
      try {
        const completion = await stream(
          clientOf(server),
          { ...toParams(request, facts), ...fields, ...sampling },
          streaming,
        );
        if (facts.context === undefined) checkNotCut(request, completion);
        return completion;
      } catch (error) {
        if (error instanceof Problem || !OVERFLOW.test(explain(error)))
          throw problemOf(error, server);
        return { content: [], stop: 'context_full', usage: { input: 0, cached: 0, output: 0 } };
      }
    },
  };
}

/** A server that won't tell its context may drop the start of the prompt, and shows it only in its count. */
function checkNotCut(request: ModelRequest, { usage: { input, cached } }: Completion): void {
  const [read, sent] = [input + cached, tokensOf(request)];
  if (read === 0 || read >= sent * SILENTLY_CUT) return;
  const advice =
    'Give it a larger context, or set "context" in config.yaml to the size that it has.';
  throw new Problem(
    `The server read only ${read} of about ${sent} tokens, so its context is too small. ${advice}`,
  );
}

function toParams(
  request: ModelRequest,
  { model, tools: native }: ModelFacts,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const tools = request.tools.map(({ name, description, inputSchema: parameters }) => ({
    type: 'function' as const,
    function: { name, description, parameters },
  }));
  return {
    model,
    messages: native
      ? [{ role: 'system', content: systemText(request) }, ...toMessages(request.messages)]
      : toPlainChat(request, taggedCall).map(({ role, text }) => ({ role, content: text })),
    ...(native && tools.length > 0 && { tools }),
    stream: true,
    stream_options: { include_usage: true },
  };
}

/** A result can hold only text here, so its image follows the last result of its batch. */
function toMessages(history: readonly Message[]): OpenAI.ChatCompletionMessageParam[] {
  const images: OpenAI.ChatCompletionContentPartImage[] = [];
  return history.flatMap((message, at) => {
    if (message.role === 'tool' && message.image)
      images.push({
        type: 'image_url',
        image_url: { url: `data:image/png;base64,${message.image.png}` },
      });
    if (images.length === 0 || history[at + 1]?.role === 'tool') return [toMessage(message)];
    return [toMessage(message), { role: 'user' as const, content: images.splice(0) }];
  });
}

function toMessage(message: Message): OpenAI.ChatCompletionMessageParam {
  if (message.role === 'tool')
    return { role: 'tool', tool_call_id: message.callId, content: message.text };
  if (message.role === 'user')
    return { role: 'user', content: message.content.map(renderUserPart).join('\n') };
  const calls = callsOf(message.content).map(({ id, name, input }) => ({
    id,
    type: 'function' as const,
    function: { name, arguments: JSON.stringify(input) },
  }));
  const content = message.content.map((part) => (part.type === 'text' ? part.text : '')).join('');
  return { role: 'assistant', content, ...(calls.length > 0 && { tool_calls: calls }) };
}

async function stream(
  client: OpenAI,
  params: OpenAI.ChatCompletionCreateParamsStreaming,
  { signal, onText }: Streaming,
): Promise<Completion> {
  const response = await client.chat.completions.create(params, { signal });
  const chunks = response[Symbol.asyncIterator]();
  const text = new TaggedText(onText);
  const calls: PartialCall[] = [];
  let finish: string | undefined;
  let counts: Chunk['usage'];
  try {
    for (
      let next;
      !(next = await withTimeout(SERVER_TIMEOUT_MS, signal, () => chunks.next())).done;
    ) {
      const { choices, usage } = Chunk.parse(next.value);
      const { delta, finish_reason: reason } = choices?.[0] ?? {};
      text.push(delta?.content ?? '');
      for (const piece of delta?.tool_calls ?? []) addPiece(calls, piece);
      finish = reason ?? finish;
      counts = usage ?? counts;
    }
  } finally {
    response.controller.abort();
  }
  if (finish === undefined) throw new Error('The stream ended early.');
  const cached = counts?.prompt_tokens_details?.cached_tokens ?? 0;
  return {
    // Calls count whatever the reason says: some servers finish them with "stop".
    content: [...text.finish(), ...calls.map(({ name, json }) => newCall(name, json))],
    stop: finish === 'length' ? 'max_tokens' : finish === 'content_filter' ? 'refusal' : 'end',
    usage: {
      input: (counts?.prompt_tokens ?? 0) - cached,
      cached,
      output: counts?.completion_tokens ?? 0,
    },
  };
}

/** Some servers give every call the index 0, so a name starts a new call unless it repeats the last one's id. */
function addPiece(calls: PartialCall[], { index, id, function: piece }: CallDelta): void {
  const raw = piece?.arguments ?? '';
  const json = typeof raw === 'string' ? raw : JSON.stringify(raw);
  const open = calls.findLast((call) => call.index === index);
  const continues =
    open && (!piece?.name || (Boolean(id) && id === open.id && !open.json.endsWith('}')));
  if (continues) open.json += json;
  else calls.push({ index, id, name: piece?.name ?? '', json });
}
