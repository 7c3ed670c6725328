import { setTimeout as sleep } from 'node:timers/promises';
import {
  tokensOf,
  type Completion,
  type Message,
  type ModelRequest,
  type Streaming,
} from 'agent-harness';
import { z } from 'zod';
import { Problem } from '../../../lib/errors.ts';
import type { ServerModel } from '../../../settings/schema.ts';
import { IN_SETTINGS_FILE } from '../../advice.ts';
import { LONGEST_RETRY_SECONDS } from '../../retry-after.ts';
import { clientOf, problemOf, refusalIn } from '../../servers/openai-client.ts';
import type { Refusal } from '../../servers/refusal.ts';
import { describeModel } from '../../servers/server-list.ts';
import { FULL_CONTEXT, type Server } from '../../servers/server.ts';
import type { OpenModel } from '../port.ts';
import { preconnect } from '../preconnect.ts';
import { readAnswer } from './answer.ts';
import { adapt, type Dialect } from './dialect.ts';
import { toParams } from './request.ts';

/** A model with fewer parameters than this counts as small, as does one with little context. */
const SMALL_PARAMETERS = 7e9;
/** A count below this share of our estimate is far outside the estimate's error. */
const SILENTLY_CUT = 0.45;
const OVERFLOW =
  /context[ _](size|length|window)|maximum context|too many tokens|maximum number of tokens allowed|prompt is too long/i;
/** One request is sent at most this often, whatever the reasons. */
const MOST_TRIES = 6;
const MOST_WAITS = 2;
const MOST_BAD_CALLS = 2;

/** `assumedContext` is used when the server doesn't tell its own. */
export async function openChat(
  server: Server,
  binding: ServerModel,
  assumedContext: number,
): Promise<OpenModel> {
  const { hosted } = server.preset;
  const facts = await describeModel(server, binding);
  const mostContext = hosted ? assumedContext : (binding.context ?? Infinity);
  const contextTokens = Math.min(facts.context ?? assumedContext, mostContext);
  const hasFewParameters = (facts.parameters ?? Infinity) < SMALL_PARAMETERS;
  const quirks = facts.quirks ?? server.preset.quirks;
  const known: Learnt = {
    dialect: {
      ...quirks,
      // At a server's usual temperature, a small model invents an answer where it should call a tool.
      fields: { ...quirks.fields, ...(hasFewParameters && { temperature: 0 }) },
      model: facts.model,
      author: `${server.host}${new URL(server.address).pathname} ${facts.model}`,
      toolsInPrompt: !facts.tools,
      refusedFields: [],
    },
    startsInThought: false,
  };
  return {
    contextTokens,
    small: contextTokens < FULL_CONTEXT || hasFewParameters,
    seesImages: binding.vision ?? facts.vision,
    warm: (_, signal) => preconnect(server.address, signal),
    async check() {
      if (hosted?.keyCheck) await server.ask(server.address + hosted.keyCheck, z.unknown());
    },
    async complete(request, streaming) {
      try {
        const completion = await send(server, known, request, streaming);
        if (facts.context === undefined && !hosted) checkNotCut(request, completion);
        return completion;
      } catch (error) {
        if (!OVERFLOW.test(refusalIn(error)?.text ?? '')) throw problemOf(error, server);
        return { content: [], stop: 'context_full', usage: { input: 0, cached: 0, output: 0 } };
      }
    },
  };
}

/** Holds the dialect that last worked, so that a refusal is met only once. */
interface Learnt {
  dialect: Dialect;
  /** The last answer began with a thought that had no opening tag. */
  startsInThought: boolean;
}

/** Sends the request again where a refusal shows how to reword it, or asks for a short wait. */
async function send(
  server: Server,
  known: Learnt,
  request: ModelRequest,
  { signal, onText }: Streaming,
): Promise<Completion> {
  let { dialect } = known;
  const progress = { hasSpoken: false, waits: 0, badCalls: 0 };
  let sent = request;
  for (let tries = 1; ; tries++) {
    try {
      const response = await clientOf(server)
        .chat.completions.create(toParams(sent, dialect), { signal })
        .asResponse();
      const completion = await readAnswer(response, {
        author: dialect.author,
        toolNames: request.tools.map(({ name }) => name),
        signal,
        startsInThought: known.startsInThought,
        onThoughtStyle: (startsInThought) => (known.startsInThought = startsInThought),
        onText(text) {
          progress.hasSpoken = true;
          onText(text);
        },
      });
      // A stale signature belongs to one conversation, and not to the server.
      known.dialect = { ...dialect, withoutReplay: false };
      const mayRepeat = !progress.hasSpoken && tries < MOST_TRIES;
      // Gemini ends its answer like this when the model's call was malformed.
      if (completion.stop !== 'discard' || !mayRepeat || progress.badCalls++ === MOST_BAD_CALLS)
        return completion;
      sent = afterBadCall(request, 'It was malformed.');
    } catch (error) {
      const refusal = refusalIn(error);
      if (!refusal || progress.hasSpoken || tries === MOST_TRIES || OVERFLOW.test(refusal.text))
        throw error;
      const adapted = adapt(dialect, refusal);
      if (adapted) dialect = adapted;
      else if (refusal.reason === 'bad call' && progress.badCalls++ < MOST_BAD_CALLS)
        sent = afterBadCall(request, refusal.detail);
      else if (passesSoon(refusal, server) && progress.waits++ < MOST_WAITS)
        await sleep((refusal.seconds || 1) * 1000, undefined, { signal });
      else throw error;
    }
  }
}

/** A model that is asked the same again tends to make the same mistake. The note is not kept in the conversation. */
function afterBadCall(request: ModelRequest, reason: string): ModelRequest {
  const text = `(This note is not from the user. The server couldn't use your last tool call, so nothing ran. Go on, and keep to the listed tools and their schemas. The server said: ${reason})`;
  const note: Message = { role: 'user', content: [{ type: 'text', text }], untrusted: true };
  return { ...request, messages: [...request.messages, note] };
}

/** A hosted service often fails for a moment. A server of the user's own that fails would fail again. */
function passesSoon({ reason, seconds }: Refusal, { preset }: Server): boolean {
  if (seconds > LONGEST_RETRY_SECONDS) return false;
  if (preset.hosted) return reason === 'rate limit' || reason === 'fault';
  return reason === 'rate limit' && seconds > 0;
}

/** A server that won't tell its context may drop the start of the prompt, and shows it only in its count. */
function checkNotCut(request: ModelRequest, { usage: { input, cached } }: Completion): void {
  const [read, sent] = [input + cached, tokensOf(request)];
  if (read === 0 || read >= sent * SILENTLY_CUT) return;
  const advice = `Give it a larger context, or set its "context" to the size that it has, ${IN_SETTINGS_FILE}.`;
  throw new Problem(
    `The server read only ${read} of about ${sent} tokens, so its context is too small. ${advice}`,
  );
}
