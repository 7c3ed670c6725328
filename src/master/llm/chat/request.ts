import { createHash } from 'node:crypto';
import {
  callsOf,
  imagesOf,
  renderUserPart,
  systemText,
  type AssistantPart,
  type Image,
  type Message,
  type ModelRequest,
} from 'agent-harness';
import type OpenAI from 'openai';
import { taggedCall, toPlainChat } from '../plain-chat.ts';
import type { Dialect } from './dialect.ts';
import { plainSchema } from './plain-schema.ts';
import { replayIn } from './replay.ts';

type ChatMessage = OpenAI.ChatCompletionMessageParam;

/** Google documents this value for a call that Gemini didn't make. */
const STAND_IN_SIGNATURE = {
  extra_content: { google: { thought_signature: 'skip_thought_signature_validator' } },
};
const STRICT_ID = /^[a-z\d]{9}$/i;

export function toParams(
  request: ModelRequest,
  dialect: Dialect,
): OpenAI.ChatCompletionCreateParamsStreaming {
  const { model, fields, newTokenLimit, toolsInPrompt, plainSchemas } = dialect;
  const tools = request.tools.map(({ name, description, inputSchema }) => ({
    type: 'function' as const,
    function: {
      name,
      description,
      parameters: plainSchemas ? plainSchema(inputSchema) : inputSchema,
    },
  }));
  return {
    model,
    messages: toolsInPrompt
      ? toPlainChat(request, taggedCall).map(({ role, text, images }) =>
          role === 'user' ? userMessage(text, images) : { role, content: text },
        )
      : [
          { role: 'system', content: systemText(request) },
          ...toMessages(request.messages, dialect),
        ],
    ...(!toolsInPrompt && tools.length > 0 && { tools }),
    [newTokenLimit ? 'max_completion_tokens' : 'max_tokens']: request.maxTokens,
    ...fields,
    stream: true,
  };
}

function toMessages(history: readonly Message[], dialect: Dialect): ChatMessage[] {
  const ids = new CallIds(dialect.strictHistory ?? false);
  const images: Image[] = [];
  const messages = history.flatMap((message, at): ChatMessage[] => {
    if (message.role === 'assistant') return [assistantMessage(message.content, dialect, ids)];
    if (message.role === 'user')
      return [userMessage(message.content.map(renderUserPart).join('\n'), message.images)];
    const content = message.text.trim() === '' ? '(no output)' : message.text;
    const result = { role: 'tool' as const, tool_call_id: ids.of(message.callId), content };
    // A result can hold only text here, so its images follow the last result of its batch.
    images.push(...imagesOf(message));
    if (images.length === 0 || history[at + 1]?.role === 'tool') return [result];
    return [result, { role: 'user', content: images.splice(0).map(imagePart) }];
  });
  return dialect.strictHistory ? takingTurns(messages) : messages;
}

/** Mistral's models refuse a user's message straight after a result, or after another of the user's. */
function takingTurns(messages: readonly ChatMessage[]): ChatMessage[] {
  return messages.flatMap((message, at): ChatMessage[] => {
    const before = messages[at - 1]?.role;
    const isOutOfTurn = message.role === 'user' && (before === 'tool' || before === 'user');
    return isOutOfTurn ? [{ role: 'assistant', content: '(Go on.)' }, message] : [message];
  });
}

function assistantMessage(
  parts: readonly AssistantPart[],
  { author, signsCalls, withoutReplay }: Dialect,
  ids: CallIds,
): ChatMessage {
  const replay = withoutReplay ? undefined : replayIn(parts, author);
  const calls = callsOf(parts).map(({ id, name, input }, at) => {
    const sent = replay?.calls[id];
    return {
      // Of several calls at once, only the first is signed.
      ...(signsCalls && at === 0 && STAND_IN_SIGNATURE),
      ...sent?.fields,
      id: ids.assign(id, sent?.id),
      type: 'function' as const,
      function: { ...sent?.functionFields, name, arguments: JSON.stringify(input) },
    };
  });
  const text = parts.map((part) => (part.type === 'text' ? part.text : '')).join('');
  return {
    ...replay?.message,
    role: 'assistant',
    // Gemini takes no empty text, while some servers' templates fail without any.
    content: signsCalls && text === '' ? null : text,
    ...(calls.length > 0 && { tool_calls: calls }),
  };
}

/** A server gets its own ids back, since a signature may name them, unless it gave the same one twice. */
class CallIds {
  readonly #isStrict: boolean;
  readonly #ids = new Map<string, string>();
  readonly #used = new Set<string>();

  constructor(isStrict: boolean) {
    this.#isStrict = isStrict;
  }

  assign(ours: string, theirs: string | undefined): string {
    const wanted = theirs && !this.#used.has(theirs) ? theirs : ours;
    const fits = !this.#isStrict || STRICT_ID.test(wanted);
    const id = fits ? wanted : createHash('sha256').update(ours).digest('hex').slice(0, 9);
    this.#ids.set(ours, id);
    this.#used.add(id);
    return id;
  }

  of(ours: string): string {
    return this.#ids.get(ours) ?? ours;
  }
}

function imagePart({ type, data }: Image): OpenAI.ChatCompletionContentPartImage {
  return { type: 'image_url', image_url: { url: `data:${type};base64,${data}` } };
}

/** Some servers take a list of parts only from a model that can see, so plain text stays a string. */
function userMessage(text: string, images?: Image[]): OpenAI.ChatCompletionUserMessageParam {
  return {
    role: 'user',
    content: images ? [...images.map(imagePart), { type: 'text', text }] : text,
  };
}
