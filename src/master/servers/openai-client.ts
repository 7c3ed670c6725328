import { throwIfBug } from 'agent-harness';
import OpenAI, { APIConnectionError, APIError } from 'openai';
import { Problem } from '../../lib/errors.ts';
import { Unavailable } from '../unavailable.ts';
import { problemOfRefusal } from './problems.ts';
import { Refusal } from './refusal.ts';
import type { Server } from './server.ts';

/** A server may have to load its model first, and evaluate a long prompt on a CPU. */
export const SERVER_TIMEOUT_MS = 180_000;

const NEEDED_HEADERS = ['accept', 'content-type', 'user-agent'];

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
  const { key } = server;
  return new OpenAI({
    baseURL: server.address,
    apiKey: key,
    // The package adds headers from the environment, which are meant for OpenAI and may hold its keys.
    fetch(url, request) {
      const headers = [...new Headers(request?.headers)].filter(([name]) =>
        NEEDED_HEADERS.includes(name),
      );
      return fetch(url, { ...request, headers: [...headers, ['authorization', `Bearer ${key}`]] });
    },
    timeout: SERVER_TIMEOUT_MS,
    maxRetries: 0,
    logLevel: 'off',
  });
}

/** Gives what the server said, if it answered with an error. */
export function refusalIn(error: unknown): Refusal | undefined {
  if (error instanceof Refusal) return error;
  if (!(error instanceof APIError)) return undefined;
  const { status, error: body, message, headers } = error as APIError;
  if (status === undefined) return undefined;
  // A body that isn't JSON is only in the message, and a proxy's web page is of no use to the user.
  const text = message.replace(/^\d+ (status code \(no body\))?/, '');
  return new Refusal(status, body ?? (text.includes('<') ? '' : text), headers);
}

export function problemOf(error: unknown, server: Server): Problem {
  if (error instanceof Problem) return error;
  if (error instanceof APIConnectionError) return server.unreachable(error);
  const refusal = refusalIn(error);
  if (refusal) return problemOfRefusal(refusal, server);
  throwIfBug(error);
  const whose = server.service ?? `the server at ${server.host}`;
  return new Unavailable(`The answer of ${whose} broke off. Try again.`, undefined, {
    cause: error,
  });
}
