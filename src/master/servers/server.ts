import { throwIfBug } from 'agent-harness';
import type { z } from 'zod';
import { whatToCheck } from '../../lib/network/proxy.ts';
import type { Environment } from '../../lib/places.ts';
import { isInKeyring } from '../../lib/secrets/stored-keys.ts';
import type { Server as ServerBinding } from '../../settings/schema.ts';
import { IN_MODEL_SETTINGS, WITHOUT_THE_APP } from '../advice.ts';
import { fetchProviderKey } from '../provider-key.ts';
import { Unavailable, UnavailableUntilFixed } from '../unavailable.ts';
import { HOSTED_SERVICES, type Preset, type Quirks } from './presets.ts';
import { problemOfRefusal } from './problems.ts';
import { Refusal } from './refusal.ts';

/** Holds what a server says of the model that it will answer with. */
export interface ModelFacts {
  model: string;
  context: number | undefined;
  parameters: number | undefined;
  /** A model that takes no tools through the API is told of them in its prompt. */
  tools: boolean;
  vision: boolean;
  /** These are the quirks of the program that the server has turned out to be. */
  quirks?: Quirks;
}

const GET_TIMEOUT_MS = 5000;
const SLOW_TIMEOUT_MS = 30_000;
const SERVICE_KEYS = ['ANTHROPIC_API_KEY', ...HOSTED_SERVICES.map((one) => one.hosted.keyVariable)];

/** Reaches one configured server. It needs no SDK, so start-up can use it. */
export class Server {
  readonly preset: Preset;
  readonly model: string | undefined;
  /** Names the variable that holds its key. With none, no key is sent. */
  readonly keyVariable: string | undefined;
  /** This is the name of the hosted service, if the address is that service's own. */
  readonly service: string | undefined;
  readonly #env: Environment;

  constructor(preset: Preset, binding: ServerBinding, env: Environment) {
    const service = HOSTED_SERVICES.find(({ address }) => address === preset.address);
    this.preset = preset;
    this.model = binding.model;
    this.service = service?.label;
    this.keyVariable = binding.key_env ?? service?.hosted.keyVariable;
    this.#env = env;
  }

  /** The routes of the OpenAI API follow this address. */
  get address(): string {
    return this.preset.address;
  }

  /** The routes of a program's own API follow this one. */
  get root(): string {
    return this.address.replace(/\/v1$/, '');
  }

  get host(): string {
    return new URL(this.address).host;
  }

  get waitsForKey(): boolean {
    return this.keyVariable !== undefined && isInKeyring(this.#env, this.keyVariable);
  }

  /** It may ask the user to unlock the keyring, so background work doesn't call it. */
  fetchKey(): Promise<void> {
    return fetchProviderKey(this.#env, this.keyVariable);
  }

  /** A sentence about the server starts with this. */
  get subject(): string {
    return this.service ?? `The server at ${this.host}`;
  }

  /** A server gets only the key that its settings name, or a hosted service its own. */
  get key(): string {
    const { keyVariable: variable, service } = this;
    if (variable === undefined) return 'none';
    const own = this.preset.hosted?.keyVariable;
    if (service && variable !== own && SERVICE_KEYS.includes(variable))
      throw new UnavailableUntilFixed(
        `${variable} is the key of another service, so I won't send it to ${service}. Remove "key_env" from config.yaml, and set ${String(own)}.`,
      );
    const key = this.#env[variable]?.trim();
    if (!key && this.waitsForKey)
      throw new Unavailable(`${variable} is in your keyring. Unlock that.`);
    if (!key)
      throw new Unavailable(
        `I have no key for ${service ?? 'the server'}. Enter it ${IN_MODEL_SETTINGS}. ${WITHOUT_THE_APP} set ${variable}.`,
      );
    // A header can't hold other characters, and the error that says so would quote the key.
    if (/[^ -~]/.test(key))
      throw new UnavailableUntilFixed(
        `${variable} has a character that no key has. Copy the key again.`,
      );
    return key;
  }

  unreachable(cause: unknown): Unavailable {
    throwIfBug(cause);
    const message = this.service
      ? `I can't reach ${this.service}. ${whatToCheck(this.#env)} and try again.`
      : `I can't reach the server at ${this.host}. Check that it is running.`;
    return new Unavailable(message, undefined, { cause });
  }

  /** Resolves to undefined when the server is there but has no such answer. With a body, it posts. */
  async ask<T>(url: string, schema: z.ZodType<T>, body?: object): Promise<T | undefined> {
    const response = await fetch(url, {
      headers: { authorization: `Bearer ${this.key}`, 'content-type': 'application/json' },
      signal: AbortSignal.timeout(body || this.service ? SLOW_TIMEOUT_MS : GET_TIMEOUT_MS),
      ...(body && { method: 'POST', body: JSON.stringify(body) }),
    }).catch((error: unknown) => {
      throw this.unreachable(error);
    });
    const json: unknown = await response.json().catch(() => undefined);
    if (response.ok) return schema.safeParse(json).data;
    const refusal = new Refusal(response.status, json, response.headers);
    if (refusal.reason === 'key' || refusal.reason === 'loading')
      throw problemOfRefusal(refusal, this);
    return undefined;
  }
}

/** The whole prompt takes a little over half of this many tokens, which leaves room to work. */
export const FULL_CONTEXT = 24_576;
