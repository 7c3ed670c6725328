import { withTimeout } from 'agent-harness';
import { createParser } from 'eventsource-parser';
import { z } from 'zod';
import { Problem } from '../../../lib/errors.ts';
import { IN_MODEL_SETTINGS } from '../../advice.ts';
import { SERVER_TIMEOUT_MS } from '../../servers/openai-client.ts';
import { Refusal } from '../../servers/refusal.ts';
import { NO_USE_WAITING, UnavailableUntilFixed } from '../../unavailable.ts';
import { CallPiece } from './call-pieces.ts';

/** Each token comes in a few hundred bytes of JSON, so this is far beyond any reply. */
const MAX_MEGABYTES = 64;

/** A stream that is whole ends with this. */
export const DONE = '[DONE]';

const Usage = z.object({
  prompt_tokens: z.number().nullish(),
  completion_tokens: z.number().nullish(),
  prompt_tokens_details: z.object({ cached_tokens: z.number().nullish() }).nullish(),
});
export type Usage = z.infer<typeof Usage>;

/** Mistral sends a list of parts, among which are its thoughts. */
const Part = z.object({ type: z.string().optional(), text: z.string().nullish() });

const Delta = z.object({
  content: z.union([z.string(), z.array(z.union([z.string(), Part])), Part]).nullish(),
  refusal: z.string().nullish(),
  tool_calls: z.array(CallPiece).nullish(),
  reasoning_content: z.unknown().optional(),
  reasoning_details: z.array(z.record(z.string(), z.unknown())).nullish().catch(undefined),
  extra_content: z.unknown().optional(),
});
export type Delta = z.infer<typeof Delta>;

/** This is looser than the types of the `openai` package, since servers differ. */
const Chunk = z.object({
  choices: z
    .array(
      z.object({
        finish_reason: z.string().nullish(),
        delta: Delta.nullish(),
        /** A server that doesn't stream sends this instead. */
        message: Delta.nullish(),
        error: z.unknown().optional(),
      }),
    )
    .nullish(),
  usage: Usage.nullish(),
  x_groq: z.object({ usage: Usage.nullish(), error: z.unknown().optional() }).nullish(),
  error: z.unknown().optional(),
});
export type Chunk = z.infer<typeof Chunk>;

/** Reads an answer's chunks, however its bytes are split. It throws a `Refusal` for an error among them. */
export async function* chunksOf(
  response: Response,
  signal: AbortSignal,
): AsyncGenerator<Chunk | typeof DONE> {
  const events: { event?: string; data: string }[] = [];
  const parser = createParser({
    onEvent: (event) => events.push(event),
    onError({ field, value = '' }) {
      // Older builds of llama.cpp send an error in a field of its own.
      if (field === 'error') events.push({ event: 'error', data: value });
    },
  });
  let whole: string | undefined;
  let hasBegun = false;
  for await (const text of textOf(response, signal)) {
    if (!hasBegun && text.trimStart().startsWith('<'))
      throw new UnavailableUntilFixed(
        `The model's address gave a web page, and no answer. ${NO_USE_WAITING} Check the address ${IN_MODEL_SETTINGS}, and whether a proxy wants you to sign in.`,
      );
    // The content type can't be trusted to tell a stream from one whole answer.
    if (!hasBegun && text.trimStart().startsWith('{')) whole = '';
    hasBegun ||= text.trim() !== '';
    if (whole === undefined) parser.feed(text);
    else whole += text;
    yield* parsed(events.splice(0));
  }
  // The last event may lack its empty line.
  if (whole === undefined) parser.feed('\n\n');
  else events.push({ data: whole }, { data: DONE });
  yield* parsed(events);
}

function* parsed(events: { event?: string; data: string }[]): Generator<Chunk | typeof DONE> {
  for (const { event, data } of events) {
    if (data.trim() === DONE) yield DONE;
    else if (data.trim() !== '' && event !== 'ping') yield chunkOf(data, event === 'error');
  }
}

function chunkOf(data: string, isError: boolean): Chunk {
  const json: unknown = JSON.parse(data);
  const chunk = Chunk.parse(json);
  const error = chunk.error ?? chunk.choices?.[0]?.error ?? chunk.x_groq?.error;
  if (error || isError) throw new Refusal(undefined, error ?? json);
  return chunk;
}

async function* textOf({ body }: Response, signal: AbortSignal): AsyncGenerator<string> {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  try {
    for (let size = 0; size <= MAX_MEGABYTES * 1e6;) {
      const { done, value } = await withTimeout(SERVER_TIMEOUT_MS, signal, () => reader.read());
      if (done) return;
      size += value.length;
      yield value;
    }
  } finally {
    // Closing the connection is what makes a server stop writing.
    reader.cancel().catch(() => undefined);
  }
  throw new Problem(
    `The server's answer is longer than ${MAX_MEGABYTES} MB, so I stopped reading it.`,
  );
}
