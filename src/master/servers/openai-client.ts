import { throwIfBug } from 'agent-harness';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import type { Server } from '../../settings/schema.ts';
import { Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { Unavailable } from '../unavailable.ts';
import { rootOf } from './addresses.ts';

/** A server may have to load its model first, and evaluate a long prompt on a CPU. */
export const PATIENCE_MS = 180_000;

export function clientOf(server: Server, env: Environment): OpenAI {
  return new OpenAI({
    baseURL: `${rootOf(server, env)}/v1`,
    apiKey: keyOf(server, env),
    // Left out, these would be read from the environment and sent to a server that they aren't for.
    organization: null,
    project: null,
    timeout: PATIENCE_MS,
    maxRetries: 0,
    logLevel: 'off',
  });
}

export function keyOf({ key_env: name }: Server, env: Environment): string {
  const key = name === undefined ? 'none' : env[name]?.trim();
  if (key) return key;
  throw new Unavailable(`I have no key for the server. Set ${String(name)} and start me again.`);
}

/** An error of the `openai` package, in words for the user. */
export function problemOf(error: unknown, server: Server, env: Environment): Problem {
  if (error instanceof Problem) return error;
  const where = `server at ${new URL(rootOf(server, env)).host}`;
  const down = (message: string): Problem => new Unavailable(message, undefined, { cause: error });
  if (error instanceof APIConnectionError) {
    throwIfBug(error);
    return down(`I can't reach the ${where}. Check that it is running.`);
  }
  if (!(error instanceof APIError)) return down(`The answer of the ${where} broke off. Try again.`);
  const { status, message } = error as APIError;
  if (status === 401 || status === 403)
    return down(`The ${where} rejected the key. Check "key_env" in config.yaml.`);
  if (status === 400 || status === 422)
    return new Problem(`The ${where} refused the request: ${message}`);
  return down(`The ${where} failed: ${message}`);
}
