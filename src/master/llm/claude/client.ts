import Anthropic, { APIError } from '@anthropic-ai/sdk';
import type { Completion, StopReason } from 'agent-harness';
import { z } from 'zod';
import type { ClaudeModel } from '../../../settings/schema.ts';
import type { Environment } from '../../../lib/places.ts';
import { IN_MODEL_SETTINGS, WITHOUT_THE_APP } from '../../advice.ts';
import { LONGEST_RETRY_SECONDS, retrySeconds } from '../../retry-after.ts';
import { Unavailable } from '../../unavailable.ts';
import { fromBlock, toPrompt } from './messages.ts';
import { detailOf, isOverSpendingLimit, problemOf } from './problems.ts';
import type { OpenModel } from '../port.ts';
import { preconnect } from '../preconnect.ts';

/** The SDK would wait minutes, which is no use to someone who waits for an answer. */
const CONNECT_MS = 20_000;
const IDLE_MS = 60_000;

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

const Listed = z.array(z.object({ id: z.string(), display_name: z.string().optional() }));

export function openClaude(
  { model, effort, workspace_id: workspace }: ClaudeModel,
  contextTokens: number,
  env: Environment,
): OpenModel {
  return {
    contextTokens,
    small: false,
    seesImages: true,
    async check() {
      await connect(env, workspace)
        .models.list({ limit: 1 }, { maxRetries: 0 })
        .catch((error: unknown) => {
          // A proxy may serve messages alone.
          if (error instanceof APIError && error.status === 404) return;
          throw problemOf(error, model, env);
        });
    },
    warm: (_, signal) => preconnect(connect(env, workspace).baseURL, signal),
    async complete(request, { signal, onText }) {
      const params = {
        ...toPrompt(request),
        model,
        max_tokens: request.maxTokens,
        ...(!WITHOUT_EFFORT.test(model) && { output_config: { effort } }),
      };
      const stream = connect(env, workspace)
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
        throw problemOf(error, model, env);
      }
    },
  };
}

export async function listClaudeModels(
  { model, workspace_id: workspace }: ClaudeModel,
  env: Environment,
): Promise<{ id: string; title: string }[]> {
  try {
    const { data } = await connect(env, workspace).models.list({ limit: 100 }, { maxRetries: 0 });
    return Listed.parse(data).map(({ id, display_name: title }) => ({ id, title: title ?? id }));
  } catch (error) {
    // A proxy may serve messages alone.
    if (error instanceof APIError && error.status === 404) return [];
    throw problemOf(error, model, env);
  }
}

function connect(env: Environment, namedWorkspace: string | undefined): Anthropic {
  const apiKey = env.ANTHROPIC_API_KEY?.trim();
  if (!apiKey) {
    throw new Unavailable(
      `I have no API key for Claude. Enter it ${IN_MODEL_SETTINGS}. ${WITHOUT_THE_APP} set ANTHROPIC_API_KEY.`,
    );
  }
  const workspace = namedWorkspace ?? env.ANTHROPIC_WORKSPACE_ID?.trim();
  return new Anthropic({
    apiKey,
    authToken: null,
    baseURL: env.ANTHROPIC_BASE_URL?.trim() || null,
    defaultHeaders: workspace ? { 'anthropic-workspace-id': workspace } : undefined,
    timeout: CONNECT_MS,
    streamIdleTimeout: IDLE_MS,
    fetch: impatientFetch,
    logLevel: 'off',
    openTelemetry: false,
  });
}

/** The SDK obeys any `retry-after`. A long one is better told to the user at once, as is a spending limit. */
async function impatientFetch(...args: Parameters<typeof fetch>): Promise<Response> {
  const response = await fetch(...args);
  if (response.ok) return response;
  const body = await response.text();
  const mayRetry =
    retrySeconds(response.headers) <= LONGEST_RETRY_SECONDS && !isOverSpendingLimit(body);
  const headers = new Headers(response.headers);
  if (!mayRetry) headers.set('x-should-retry', 'false');
  return new Response(body || null, { status: response.status, headers });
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
