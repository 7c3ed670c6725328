import Anthropic, { APIConnectionError, APIError, BadRequestError } from '@anthropic-ai/sdk';
import { throwIfBug, type Completion, type StopReason } from 'agent-harness';
import { z } from 'zod';
import type { ClaudeModel } from '../../../settings/schema.ts';
import { Problem } from '../../../lib/errors.ts';
import type { Environment } from '../../../lib/places.ts';
import { whatToCheck } from '../../../lib/network/proxy.ts';
import { Unavailable } from '../../unavailable.ts';
import { fromBlock, toPrompt } from './messages.ts';
import type { OpenModel } from '../port.ts';
import { preconnect } from '../preconnect.ts';

/** The SDK would wait minutes, which is no use to someone who waits for an answer. */
const CONNECT_MS = 20_000;
const IDLE_MS = 60_000;
const LONGEST_RETRY_SECONDS = 4;

const WITHOUT_EFFORT = /^claude-haiku-4/;

const STOPS: Record<Anthropic.StopReason, StopReason> = {
  end_turn: 'end',
  stop_sequence: 'end',
  tool_use: 'end',
  max_tokens: 'max_tokens',
  pause_turn: 'pause',
  refusal: 'refusal',
  model_context_window_exceeded: 'context_full',
  schema_enforcement_failed: 'discard',
};

const ErrorBody = z.object({ error: z.object({ message: z.string() }) });

const Count = z.int().nonnegative();
/** The SDK checks nothing, and a faulty block that got into the history would have every later request refused. */
const Answer = z.object({
  content: z.array(
    z.union([
      z.object({ type: z.literal('text'), text: z.string() }),
      z.object({
        type: z.literal('tool_use'),
        id: z.string().min(1),
        name: z.string().min(1),
        input: z.looseObject({}),
      }),
      z.object({ type: z.string().refine((type) => type !== 'text' && type !== 'tool_use') }),
    ]),
  ),
  usage: z.object({
    input_tokens: Count,
    output_tokens: Count,
    cache_creation_input_tokens: Count.nullish(),
    cache_read_input_tokens: Count.nullish(),
  }),
});

export function openClaude(
  { model, effort }: ClaudeModel,
  contextTokens: number,
  env: Environment,
): OpenModel {
  return {
    contextTokens,
    small: false,
    takesImages: true,
    async check() {
      await connect(env)
        .models.list({ limit: 1 }, { maxRetries: 0 })
        .catch((error: unknown) => {
          // A proxy may serve messages alone.
          if (error instanceof APIError && error.status === 404) return;
          throw error instanceof Problem ? error : new Unavailable(describe(error, model, env));
        });
    },
    warm: (_, signal) => preconnect(connect(env).baseURL, signal),
    async complete(request, { signal, onText }) {
      const params = {
        ...toPrompt(request),
        model,
        max_tokens: request.maxTokens,
        ...(!WITHOUT_EFFORT.test(model) && { output_config: { effort } }),
      };
      const stream = connect(env)
        .messages.stream(params, { signal })
        .on('text', (text) => {
          onText(text);
        });
      try {
        const answer = await stream.finalMessage();
        Answer.parse(answer);
        return toCompletion(answer);
      } catch (error) {
        if (detailOf(error).includes('prompt is too long')) {
          return { content: [], stop: 'context_full', usage: { input: 0, cached: 0, output: 0 } };
        }
        // Another model would be sent the same bad request.
        const Kind = error instanceof BadRequestError ? Problem : Unavailable;
        throw new Kind(describe(error, model, env), undefined, { cause: error });
      }
    },
  };
}

function connect(env: Environment): Anthropic {
  const apiKey = env.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) {
    throw new Unavailable(
      'I have no API key for Claude. Enter it in the settings, or set ANTHROPIC_API_KEY.',
    );
  }
  return new Anthropic({
    apiKey,
    authToken: null,
    baseURL: env.ANTHROPIC_BASE_URL?.trim() || null,
    timeout: CONNECT_MS,
    streamIdleTimeout: IDLE_MS,
    fetch: impatientFetch,
    logLevel: 'off',
    openTelemetry: false,
  });
}

/** The SDK obeys any `retry-after`. A long one is better told to the user at once. */
async function impatientFetch(...args: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...args);
  if (response.ok || retrySeconds(response.headers) <= LONGEST_RETRY_SECONDS) return response;
  const headers = new Headers(response.headers);
  headers.set('x-should-retry', 'false');
  return new Response(response.body, { status: response.status, headers });
}

function retrySeconds(headers: Headers | undefined): number {
  const after = headers?.get('retry-after') ?? '';
  const ms = Number(headers?.get('retry-after-ms')) || Number(after) * 1000;
  return Math.ceil((ms || Date.parse(after) - Date.now() || 0) / 1000);
}

function toCompletion({ content, stop_reason: reason, usage }: Anthropic.Message): Completion {
  return {
    content: content.map(fromBlock),
    // A reason that we don't know may mean unfinished output, so nothing in it is run.
    stop: reason && Object.hasOwn(STOPS, reason) ? STOPS[reason] : 'discard',
    usage: {
      input: usage.input_tokens + (usage.cache_creation_input_tokens ?? 0),
      cached: usage.cache_read_input_tokens ?? 0,
      output: usage.output_tokens,
    },
  };
}

function detailOf(error: unknown): string {
  return (error instanceof APIError && ErrorBody.safeParse(error.error).data?.error.message) || '';
}

function describe(error: unknown, model: string, env: Environment): string {
  if (error instanceof APIConnectionError) {
    throwIfBug(error);
    return `I can't reach Claude. ${whatToCheck(env)} and try again.`;
  }
  if (!(error instanceof APIError)) return "Claude's answer broke off. Try again.";
  // An error in mid-stream has a type and no status.
  const { status, type, headers } = error as APIError;
  if (status === 401 || type === 'authentication_error') {
    return 'Claude rejected the API key. Check ANTHROPIC_API_KEY in the settings or the environment.';
  }
  if (status === 429 || type === 'rate_limit_error') {
    const seconds = retrySeconds(headers);
    return `Claude's rate limit is reached. Try again in ${seconds > 1 ? `${seconds} seconds` : 'a moment'}.`;
  }
  if (status === 529 || type === 'overloaded_error') {
    return 'Claude is overloaded right now. Try again in a moment.';
  }
  if (status === 404) return `Claude has no model named ${model}. Check "model" in config.yaml.`;
  if (status === undefined || status >= 500) return 'Claude had a server error. Try again shortly.';
  return `Claude refused the request (${status}). ${detailOf(error)}`.trim();
}
