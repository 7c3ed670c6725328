import type { Candidate, ModelRequest } from 'agent-harness';
import { Floor } from '../../settings/local-only.ts';
import { modelNamed, type ModelBinding, type Settings } from '../../settings/schema.ts';
import { Exit, Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { trimForSmallModel, type SmallModelGuide } from './small-model.ts';
import { isLocal, rootOf } from '../servers/addresses.ts';
import type { Embedded } from './providers/embedded.ts';
import type { Provider } from './port.ts';
import { admit } from '../destination.ts';
import { Unavailable } from '../unavailable.ts';

export interface Named extends Candidate {
  open(): Promise<Provider>;
}

/** Asking a server about its model at each turn would delay the answer. */
const REOPEN_MS = 10 * 60_000;

/** The language models, by the names that the user knows them by. */
export class LanguageModels {
  readonly #env: Environment;
  readonly #settings: { readonly current: Settings };
  readonly #embedded: Embedded;
  readonly #guide: SmallModelGuide | undefined;
  readonly #servers = new Map<string, { provider: Provider; until: number }>();

  constructor(
    env: Environment,
    settings: { readonly current: Settings },
    embedded: Embedded,
    guide: SmallModelGuide | undefined,
  ) {
    this.#env = env;
    this.#settings = settings;
    this.#embedded = embedded;
    this.#guide = guide;
  }

  /** The one that answers unless the user switches. */
  get configured(): string {
    return (
      this.#settings.current.model ?? (this.#env.ANTHROPIC_API_KEY?.trim() ? 'claude' : 'embedded')
    );
  }

  /** Those to offer, with the models of a running Ollama. */
  async names(): Promise<string[]> {
    const { models, fallback } = this.#settings.current;
    const { ollamaModels } = await import('../servers/server-facts.ts');
    const ollama = { provider: 'ollama' } as const;
    const found = await new Floor(this.#settings)
      .admit('Ollama', rootOf(ollama, this.#env))
      .then(() => ollamaModels(ollama, this.#env))
      .catch(() => []);
    const claude = this.#env.ANTHROPIC_API_KEY?.trim() ? ['claude'] : [];
    return [
      ...new Set([
        this.configured,
        ...Object.keys(models),
        ...fallback,
        ...claude,
        'embedded',
        ...found.map((name) => `ollama:${name}`),
      ]),
    ];
  }

  binding(name: string): ModelBinding {
    const { models } = this.#settings.current;
    const binding = modelNamed(name, models);
    if (binding) return binding;
    const known = [...Object.keys(models), 'claude', 'embedded', 'ollama:NAME'].join(', ');
    throw new Problem(`There is no model named ${name}. Choose from: ${known}.`, Exit.usage);
  }

  isLocal(name: string): boolean {
    return isLocal(this.binding(name), this.#env);
  }

  /** A server tells the size of its model only once it is opened. */
  mayBeSmall(name: string): boolean {
    const { small, provider } = this.binding(name);
    return small ?? provider !== 'claude';
  }

  /** Fetches an embedded model, and asks any other whether it is there. It costs no tokens. */
  async check(name: string): Promise<void> {
    await (await this.named(name).open()).check?.();
  }

  /** The model, then those to fall back on. A local one gives way to the cloud only if it is listed ahead of it. */
  order(name: string): [Named, ...Named[]] {
    const listed = [this.configured, ...this.#settings.current.fallback];
    const local = this.isLocal(name);
    const next = listed.includes(name)
      ? listed.slice(listed.indexOf(name) + 1)
      : listed.slice(1).filter((other) => !local || this.isLocal(other));
    const others = [...new Set(next)].filter((other) => other !== name);
    return [this.named(name), ...others.map((other) => this.named(other))];
  }

  named(name: string): Named {
    const binding = this.binding(name);
    return {
      name,
      open: async () => {
        const check = (): Promise<void> =>
          admit(name, binding, this.#env, new Floor(this.#settings));
        await check();
        const provider = await this.#open(binding);
        const small = binding.small ?? provider.small;
        const view = (whole: ModelRequest): ModelRequest => {
          const request = provider.sees ? whole : withoutImages(whole);
          return small && this.#guide ? trimForSmallModel(request, this.#guide) : request;
        };
        // Again at each request, since the floor may be raised in mid-turn.
        const complete: Provider['complete'] = (...args) =>
          check().then(() => provider.complete(...args));
        return { ...provider, small, view, complete };
      },
      isDown: (error) => {
        this.#servers.delete(JSON.stringify(binding));
        return error instanceof Unavailable;
      },
    };
  }

  // The SDKs are imported late, since a user needs only one of them.
  async #open(binding: ModelBinding): Promise<Provider> {
    if (binding.provider === 'embedded') return this.#embedded.open(binding);
    if (binding.provider === 'claude')
      return (await import('./claude/client.ts')).claude(binding, this.#env);
    const key = JSON.stringify(binding);
    const known = this.#servers.get(key);
    if (known && known.until > Date.now()) return known.provider;
    const provider = await (await import('./openai-chat.ts')).openServer(binding, this.#env);
    this.#servers.set(key, { provider, until: Date.now() + REOPEN_MS });
    return provider;
  }
}

function withoutImages(request: ModelRequest): ModelRequest {
  const messages = request.messages.map((message) =>
    message.role === 'tool' && message.image
      ? {
          ...message,
          image: undefined,
          text: `${message.text}\n(You can't see images, so it is left out.)`,
        }
      : message,
  );
  return { ...request, messages };
}
