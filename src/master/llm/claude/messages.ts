import type Anthropic from '@anthropic-ai/sdk';
import {
  imagesOf,
  renderUserPart,
  systemText,
  type AssistantPart,
  type Image,
  type Message,
  type ModelRequest,
  type ToolMessage,
} from 'agent-harness';

const PROVIDER = 'claude';
const CACHE = { type: 'ephemeral' } as const;

type Prompt = Pick<
  Anthropic.MessageCreateParams,
  'system' | 'tools' | 'messages' | 'cache_control'
>;

/**
 * Each message is translated by itself, so a longer history is always the shorter one plus more:
 * signatures and the cache both depend on that. One cache marker covers the tools and the system
 * prompt, and the top-level one follows the end of the history.
 */
export function toPrompt({ system, tools, messages }: ModelRequest): Prompt {
  return {
    system: [{ type: 'text', text: systemText({ system }), cache_control: CACHE }],
    tools: tools.map(({ name, description, inputSchema }) => ({
      name,
      description,
      input_schema: { ...inputSchema, type: 'object' },
    })),
    messages: toMessages(messages),
    cache_control: CACHE,
  };
}

export function fromBlock(block: Anthropic.ContentBlock): AssistantPart {
  if (block.type === 'text') return { type: 'text', text: block.text };
  if (block.type !== 'tool_use') return { type: 'opaque', provider: PROVIDER, data: block };
  return { type: 'tool_call', id: block.id, name: block.name, input: block.input };
}

function toMessages(history: readonly Message[]): Anthropic.MessageParam[] {
  const messages: Anthropic.MessageParam[] = [];
  let results: Anthropic.ToolResultBlockParam[] = [];
  for (const message of history) {
    if (message.role === 'tool') {
      // All the results of one batch must share a message.
      if (results.length === 0) messages.push({ role: 'user', content: results });
      results.push(toResult(message));
      continue;
    }
    results = [];
    const content =
      message.role === 'assistant'
        ? message.content.flatMap(toBlock)
        : [
            ...imagesOf(message).map(toImageBlock),
            ...message.content.map((part) => ({
              type: 'text' as const,
              text: renderUserPart(part),
            })),
          ];
    messages.push({ role: message.role, content });
  }
  return messages;
}

function toBlock(part: AssistantPart): Anthropic.ContentBlockParam[] {
  switch (part.type) {
    case 'text':
      return [{ type: 'text', text: part.text }];
    case 'tool_call':
      return [{ type: 'tool_use', id: part.id, name: part.name, input: part.input }];
    case 'opaque':
      return part.provider === PROVIDER ? [part.data as Anthropic.ContentBlockParam] : [];
  }
}

function toResult({ callId, status, text, images }: ToolMessage): Anthropic.ToolResultBlockParam {
  const words = text.trim() === '' ? '(no output)' : text;
  return {
    type: 'tool_result',
    tool_use_id: callId,
    content: images ? [{ type: 'text', text: words }, ...images.map(toImageBlock)] : words,
    ...(status !== 'ok' && { is_error: true }),
  };
}

function toImageBlock({ type, data }: Image): Anthropic.ImageBlockParam {
  return { type: 'image', source: { type: 'base64', media_type: type, data } };
}
