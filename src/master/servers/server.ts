import { throwIfBug } from 'agent-harness';
import type { z } from 'zod';
import type { Environment } from '../../lib/places.ts';
import type { Server as ServerBinding, ServerModel } from '../../settings/schema.ts';
import { Unavailable } from '../unavailable.ts';

/** Holds what one OpenAI-compatible server program does differently from the others. */
export interface ServerKind {
  /** This address is used when the settings give no `url`. */
  defaultAddress(env: Environment): string;
  /**
   * Says whether it may pass a model's requests on to another host, as Ollama does. With "possible", what
   * listens at the address may really be Ollama. With "supported", a server that doesn't answer isn't trusted.
   */
  forwarding: 'never' | 'possible' | 'supported';
  /** Asks the server about the language model. It throws `Unavailable` when there is none. */
  describeModel(server: Server, binding: ServerModel): Promise<ModelFacts>;
  /** Gives the fields of a chat request that differ, in place of a plain `max_tokens`. */
  chatFields?(maxTokens: number, binding: ServerModel): object;
}

/** Holds what a server says of the model that it will answer with. */
export interface ModelFacts {
  model: string;
  context: number | undefined;
  parameters: number | undefined;
  /** A model that takes no tools through the API is told of them in its prompt. */
  tools: boolean;
  vision: boolean;
}

const GET_TIMEOUT_MS = 5000;
const POST_TIMEOUT_MS = 30_000;

/** Reaches one configured server. It needs no SDK, so start-up can use it. */
export class Server {
  readonly kind: ServerKind;
  readonly model: string | undefined;
  /** The address has no `/v1` at its end, which people may or may not write. */
  readonly address: string;
  readonly #keyVariable: string | undefined;
  readonly #env: Environment;

  constructor(kind: ServerKind, binding: ServerBinding, env: Environment) {
    this.kind = kind;
    this.model = binding.model;
    this.address = (binding.url ?? kind.defaultAddress(env)).replace(/(\/v1)?\/*$/, '');
    this.#keyVariable = binding.key_env;
    this.#env = env;
  }

  get host(): string {
    return new URL(this.address).host;
  }

  /** A server gets only the key that its settings name. */
  get key(): string {
    const variable = this.#keyVariable;
    if (variable === undefined) return 'none';
    const key = this.#env[variable]?.trim();
    if (key) return key;
    throw new Unavailable(`I have no key for the server. Set ${variable} and start me again.`);
  }

  /** Resolves to undefined when the server is there but has no such answer. With a body, it posts. */
  async ask<T>(path: string, schema: z.ZodType<T>, body?: object): Promise<T | undefined> {
    const response = await fetch(this.address + path, {
      headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
      signal: AbortSignal.timeout(body ? POST_TIMEOUT_MS : GET_TIMEOUT_MS),
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    }).catch((error: unknown) => {
      throwIfBug(error);
      throw new Unavailable(
        `I can't reach the server at ${this.host}. Check that it is running.`,
        undefined,
        { cause: error },
      );
    });
    const json: unknown = await response.json().catch(() => undefined);
    return response.ok ? schema.safeParse(json).data : undefined;
  }
}
