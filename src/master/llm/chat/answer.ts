import type { Completion, StopReason, Streaming } from 'agent-harness';
import { newCall } from '../plain-chat.ts';
import { TaggedText } from '../tagged-text.ts';
import { CallPieces } from './call-pieces.ts';
import { chunksOf, DONE, type Delta, type Usage } from './chunks.ts';
import { addThoughtBlock, filled, replayPart, type Fields, type Replay } from './replay.ts';

/** Any other reason is a normal end. Calls count whatever it says, since some servers finish them with "stop". */
const STOPS: [RegExp, StopReason][] = [
  [/length|max_tokens/i, 'max_tokens'],
  [/malformed|function_call_filter/i, 'discard'],
  [/content_filter|safety|recitation|prohibited/i, 'refusal'],
];
const FAILED = /error|abort|insufficient_system_resource/i;

interface Reading extends Streaming {
  author: string;
  toolNames: readonly string[];
  /** Some chat templates write `<think>` themselves, so that the answer has only the closing tag. */
  startsInThought?: boolean;
  /** Is told whether this answer was written so. */
  onThoughtStyle?: (startsInThought: boolean) => void;
}

/** Reads one answer of an OpenAI-compatible server. Thoughts are never shown. */
export async function readAnswer(response: Response, reading: Reading): Promise<Completion> {
  const text = new TaggedText(reading.onText, reading.startsInThought);
  const pieces = new CallPieces(reading.toolNames);
  const thoughts: Thoughts = { text: '', blocks: [], signed: undefined };
  const reasons = new Set<string>();
  let counts: Usage = {};
  let hasAnswered = false;
  for await (const chunk of chunksOf(response, reading.signal)) {
    if (chunk === DONE) {
      // Some servers give no reason for a normal end.
      if (hasAnswered) reasons.add('stop');
      break;
    }
    const [choice] = chunk.choices ?? [];
    const delta = choice?.delta ?? choice?.message ?? {};
    hasAnswered ||= choice !== undefined;
    text.push(wordsOf(delta));
    for (const piece of delta.tool_calls ?? []) pieces.add(piece);
    addThoughts(thoughts, delta);
    if (choice?.finish_reason) reasons.add(choice.finish_reason);
    counts = { ...counts, ...filled(chunk.usage ?? chunk.x_groq?.usage ?? {}) };
  }
  const finish = [...reasons].join();
  if (finish === '' || FAILED.test(finish)) throw new Error('The stream ended early.');

  const calls = pieces.finish().map(({ name, json, id, fields, functionFields }) => ({
    call: newCall(bareName(name), json),
    sent: { id, fields, functionFields },
  }));
  const replay: Replay = {
    message: toSendBack(thoughts, calls.length > 0),
    calls: Object.fromEntries(calls.map(({ call, sent }) => [call.id, sent])),
  };
  const parts = text.finish();
  reading.onThoughtStyle?.(text.startedInThought);
  const cached = counts.prompt_tokens_details?.cached_tokens ?? 0;
  return {
    content: [...replayPart(reading.author, replay), ...parts, ...calls.map(({ call }) => call)],
    stop: STOPS.find(([pattern]) => pattern.test(finish))?.[1] ?? 'end',
    usage: {
      input: Math.max(0, (counts.prompt_tokens ?? 0) - cached),
      cached,
      output: counts.completion_tokens ?? 0,
    },
  };
}

/** gpt-oss and Gemini sometimes leave their own markup round a tool's name. No tool's name has these signs. */
function bareName(name: string): string {
  return name.replace(/<\|.*/s, '').replace(/^(functions|default_api)[.:]/, '');
}

function wordsOf({ content, refusal }: Delta): string {
  const parts = [content ?? [], refusal ?? []].flat();
  return parts
    .map((part) => {
      if (typeof part === 'string') return part;
      return /think|reason/.test(part.type ?? '') ? '' : (part.text ?? '');
    })
    .join('');
}

interface Thoughts {
  /** DeepSeek and Kimi refuse a call that comes back without the thought that led to it. */
  text: string;
  /** OpenRouter gives these. */
  blocks: Fields[];
  /** Gemini signs an answer that has no call here. */
  signed: unknown;
}

function addThoughts(thoughts: Thoughts, delta: Delta): void {
  if (typeof delta.reasoning_content === 'string') thoughts.text += delta.reasoning_content;
  for (const piece of delta.reasoning_details ?? []) addThoughtBlock(thoughts.blocks, piece);
  if (JSON.stringify(delta.extra_content ?? '').includes('signature'))
    thoughts.signed = delta.extra_content;
}

function toSendBack({ text, blocks, signed }: Thoughts, hasCalls: boolean): Fields {
  return filled({
    reasoning_content: hasCalls ? text : undefined,
    reasoning_details: blocks.length > 0 ? blocks : undefined,
    extra_content: signed,
  });
}
