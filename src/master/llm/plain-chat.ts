import { randomBytes } from 'node:crypto';
import {
  renderUserPart,
  systemText,
  type Message,
  type ModelRequest,
  type ToolCall,
} from 'agent-harness';
import { z } from 'zod';
import type { ChatLine } from '../../protocol/worker.ts';
import { attempt } from '../../lib/errors.ts';
import { signatureOf, spaced } from './offer.ts';

// A model that only takes text is told of its tools in the prompt. The tags are those that Qwen, Hermes and SmolLM2 were trained on.

export const CALL_OPEN = '<tool_call>';
export const CALL_CLOSE = '</tool_call>';
export const NAME_OPEN = '\n{"name": "';

const Call = z.object({ name: z.string(), arguments: z.unknown().optional() });

export function toPlainChat(request: ModelRequest): ChatLine[] {
  const lines: ChatLine[] = [{ role: 'system', text: systemText(request) + toolsText(request) }];
  for (const message of request.messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const last = lines.at(-1);
    // Many chat templates insist that the roles alternate.
    if (last?.role === role) last.text += `\n${textOf(message)}`;
    else lines.push({ role, text: textOf(message) });
  }
  return lines;
}

function toolsText({ tools }: ModelRequest): string {
  if (tools.length === 0) return '';
  const listed = tools.map((tool) => `- ${signatureOf(tool)}`);
  const form = `${CALL_OPEN}\n{"name": "tool", "arguments": {"input": "value"}}\n${CALL_CLOSE}`;
  return `\n\nYour tools:\n${listed.join('\n')}\nTo use one, answer only:\n${form}`;
}

function textOf(message: Message): string {
  if (message.role === 'tool') return `<tool_response>\n${message.text}\n</tool_response>`;
  if (message.role === 'user') return message.content.map(renderUserPart).join('\n');
  return message.content
    .flatMap((part) => {
      if (part.type !== 'tool_call') return part.type === 'text' ? part.text : [];
      const json = spaced({ name: part.name, arguments: part.input });
      return `${CALL_OPEN}\n${json}\n${CALL_CLOSE}`;
    })
    .join('\n');
}

/** Servers give no ids, or the same ones each time. */
export function newCall(name: string, input: unknown): ToolCall {
  const id = `call_${randomBytes(6).toString('hex')}`;
  // Claude may be sent this history later, and takes only such names and inputs.
  const safeName = name.replace(/[^\w-]/g, '_').slice(0, 64) || 'unnamed';
  const value = typeof input === 'string' ? (parseJson(input || '{}') ?? input) : (input ?? {});
  const isObject = typeof value === 'object' && !Array.isArray(value);
  return { type: 'tool_call', id, name: safeName, input: isObject ? value : { unreadable: value } };
}

/** Parses the calls in the text between a pair of tags. Text that is no call becomes one that fails, so the model hears of it. */
export function callsIn(json: string): ToolCall[] {
  const calls = z.array(Call).safeParse([parseJson(json)].flat()).data;
  return (
    calls?.map((call) => newCall(call.name, call.arguments)) ?? [newCall('unreadable_call', json)]
  );
}

export function parseJson(text: string): unknown {
  return attempt((): unknown => JSON.parse(text));
}
