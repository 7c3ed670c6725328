import { throwIfBug } from 'agent-harness';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { Problem } from '../../lib/errors.ts';
import { Unavailable } from '../unavailable.ts';
import type { Server } from './server.ts';

/** A server may have to load its model first, and evaluate a long prompt on a CPU. */
export const SERVER_TIMEOUT_MS = 180_000;

/** Runs requests with the `openai` package, and puts its errors into words for the user. */
export async function withClient<T>(
  server: Server,
  work: (client: OpenAI) => Promise<T>,
): Promise<T> {
  try {
    return await work(clientOf(server));
  } catch (error) {
    throw problemOf(error, server);
  }
}

export function clientOf(server: Server): OpenAI {
  return new OpenAI({
    baseURL: `${server.address}/v1`,
    apiKey: server.key,
    // Left out, these would be read from the environment and sent to a server that they aren't for.
    organization: null,
    project: null,
    timeout: SERVER_TIMEOUT_MS,
    maxRetries: 0,
    logLevel: 'off',
  });
}

export function problemOf(error: unknown, server: Server): Problem {
  if (error instanceof Problem) return error;
  const where = `server at ${server.host}`;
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
