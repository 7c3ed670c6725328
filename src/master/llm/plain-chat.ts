import { randomBytes } from 'node:crypto';
import {
  imagesOf,
  renderUserPart,
  systemText,
  type Image,
  type Message,
  type ModelRequest,
  type ToolCall,
} from 'agent-harness';
import { z } from 'zod';
import type { ChatLine } from '../../protocol/worker.ts';
import { attempt } from '../../lib/errors.ts';
import { signatureOf, spaced } from './offer.ts';

// A model that only takes text is told of its tools in the prompt.

export const CALL_OPEN = '<tool_call>';
export const CALL_CLOSE = '</tool_call>';
/** A model that must choose between a call and talk says this on a line before it talks. */
export const NO_TOOL = 'none';

type WriteCall = (name: string, input: object) => string;

/** Qwen, Hermes and SmolLM2 were trained on these tags, so they need no grammar to write them. */
export const taggedCall: WriteCall = (name, input) =>
  `${CALL_OPEN}\n${spaced({ name, arguments: input })}\n${CALL_CLOSE}`;

/** A model that is held to a grammar writes calls as its examples show them, in half as many tokens. */
export const briefCall: WriteCall = (name, input) => `${name} ${spaced(input)}`;

const Call = z.object({ name: z.string(), arguments: z.unknown().optional() });

/** A line has the images of the messages that it was made from. */
type PlainLine = ChatLine & { images?: Image[] };

export function toPlainChat(request: ModelRequest, writeCall: WriteCall): PlainLine[] {
  const lines: PlainLine[] = [
    { role: 'system', text: systemText(request) + toolsText(request, writeCall) },
  ];
  for (const message of request.messages) {
    const role = message.role === 'assistant' ? 'assistant' : 'user';
    const last = lines.at(-1);
    // Many chat templates insist that the roles alternate.
    if (last?.role === role) last.text += `\n${textOf(message, writeCall)}`;
    else lines.push({ role, text: textOf(message, writeCall) });
    for (const image of imagesOf(message)) ((lines.at(-1) as PlainLine).images ??= []).push(image);
  }
  return lines;
}

function toolsText({ tools }: ModelRequest, writeCall: WriteCall): string {
  if (tools.length === 0) return '';
  const listed = tools.map((tool) => `- ${signatureOf(tool)}`);
  const form = writeCall('tool', { input: 'value' });
  return `\n\nYour tools:\n${listed.join('\n')}\nTo use one, answer only:\n${form}`;
}

function textOf(message: Message, writeCall: WriteCall): string {
  if (message.role === 'tool') return `<tool_response>\n${message.text}\n</tool_response>`;
  if (message.role === 'user') return message.content.map(renderUserPart).join('\n');
  return message.content
    .flatMap((part) => {
      if (part.type !== 'tool_call') return part.type === 'text' ? part.text : [];
      return writeCall(part.name, part.input ?? {});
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
