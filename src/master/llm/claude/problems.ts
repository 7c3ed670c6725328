import { APIConnectionError, APIError } from '@anthropic-ai/sdk';
import { throwIfBug } from 'agent-harness';
import { z } from 'zod';
import { Problem } from '../../../lib/errors.ts';
import { whatToCheck } from '../../../lib/network/proxy.ts';
import type { Environment } from '../../../lib/places.ts';
import { IN_MODEL_SETTINGS, WITHOUT_THE_APP } from '../../advice.ts';
import { retrySeconds, waitInWords } from '../../retry-after.ts';
import { NO_USE_WAITING, Unavailable, UnavailableUntilFixed } from '../../unavailable.ts';

const ErrorBody = z.object({ error: z.object({ message: z.string() }) });

export function detailOf(error: unknown): string {
  return (error instanceof APIError && ErrorBody.safeParse(error.error).data?.error.message) || '';
}

/** A tier's monthly limit comes as a 429, like a passing one. A limit that the user set comes as a 400. */
export function isOverSpendingLimit(body: string): boolean {
  return /spend[_ ]limit|API usage (limit|threshold)|monthly/i.test(body);
}

/** Puts an error into words that name the cause, and say whether waiting will help. */
export function problemOf(error: unknown, model: string, env: Environment): Problem {
  if (error instanceof Problem) return error;
  const options = { cause: error };
  const passing = (message: string): Problem => new Unavailable(message, undefined, options);
  const lasting = (cause: string, fix: string): Problem =>
    new UnavailableUntilFixed(`${cause} ${NO_USE_WAITING} ${fix}`.trim(), undefined, options);
  if (error instanceof APIConnectionError) {
    throwIfBug(error);
    return passing(`I can't reach Claude. ${whatToCheck(env)} and try again.`);
  }
  if (!(error instanceof APIError)) return passing("Claude's answer broke off. Try again.");
  // An error in mid-stream has a type and no status.
  const { status, type, headers, error: body } = error as APIError;
  const detail = detailOf(error);
  if (status === 401 || type === 'authentication_error')
    return lasting(
      'Claude rejected the API key.',
      `Check your Claude key ${IN_MODEL_SETTINGS}. ${WITHOUT_THE_APP} check ANTHROPIC_API_KEY.`,
    );
  if (isOverSpendingLimit(JSON.stringify(body ?? '')))
    return new UnavailableUntilFixed(
      "Your Claude account has reached its spending limit. Waiting won't help until that resets, usually next month. Raise it in the Claude Console, or choose another model.",
      undefined,
      options,
    );
  if (status === 402 || type === 'billing_error' || /credit.* too low/i.test(detail))
    return lasting(
      `Claude can't bill your account. ${detail}`,
      'Check its credit in the Claude Console.',
    );
  if (/workspace[-_ ]id/i.test(detail))
    return lasting(
      'Claude needs to know which of your workspaces this key is used in.',
      `Make a key for one workspace in the Claude Console. ${WITHOUT_THE_APP} you can also give its id as ANTHROPIC_WORKSPACE_ID, or as "workspace_id" in config.yaml.`,
    );
  if (status === 429 || type === 'rate_limit_error')
    return passing(
      `Claude's rate limit is reached. Try again in ${waitInWords(retrySeconds(headers))}.`,
    );
  if (status === 529 || type === 'overloaded_error')
    return passing('Claude is overloaded right now. Try again in a moment.');
  if (status === 404 && !/workspace/i.test(detail))
    return lasting(
      `Claude has no model named ${model}.`,
      `Choose another ${IN_MODEL_SETTINGS}. ${WITHOUT_THE_APP} check "model" in config.yaml.`,
    );
  if (status === undefined || status >= 500 || status === 408 || status === 409)
    return passing('Claude had a server error. Try again shortly.');
  const refused = `Claude refused the request (${status}). ${detail}`.trim();
  // Another model would be sent the same bad request.
  if (status === 400) return new Problem(`${refused} ${NO_USE_WAITING}`, undefined, options);
  return lasting(refused, '');
}
