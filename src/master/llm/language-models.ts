import type { Candidate, ModelRequest } from 'agent-harness';
import { Exit, Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import type { Destination } from '../../protocol/residency.ts';
import type { Floor } from '../../settings/local-only.ts';
import { modelNamed, Preset, type ModelBinding, type Settings } from '../../settings/schema.ts';
import { enforceLocalOnly } from '../enforce-local-only.ts';
import type { LocalModel } from '../models/local-model.ts';
import { Unavailable } from '../unavailable.ts';
import type { LanguageProvider, OpenModel, ProviderFacts } from './port.ts';
import { defaultModel, discoverModels } from './provider-list.ts';
import { SmallModel, type SmallModelGuide } from './small-model.ts';

const LEFT_OUT = "(You can't see images, so it is left out.)";

export interface NamedModel extends Candidate {
  open(): Promise<OpenModel>;
}

export interface LanguageModelsParts {
  env: Environment;
  settings: { readonly current: Settings };
  floor: Floor;
  makeProvider: (binding: ModelBinding) => LanguageProvider;
  smallModel: SmallModelGuide | undefined;
}

/** Finds language models by the names that the user knows them by, and orders their fallbacks. */
export class LanguageModels {
  readonly #parts: LanguageModelsParts;
  readonly #providers = new Map<string, LanguageProvider>();
  readonly #smallModel: SmallModel | undefined;

  constructor(parts: LanguageModelsParts) {
    this.#parts = parts;
    this.#smallModel = parts.smallModel && new SmallModel(parts.smallModel);
  }

  /** This model answers unless the user switches. */
  get configured(): string {
    return this.#parts.settings.current.model ?? defaultModel(this.#parts.env);
  }

  /** Lists the models that the user can switch to. */
  async names(): Promise<string[]> {
    const { env, settings, floor } = this.#parts;
    const { models, fallback } = settings.current;
    const discovered = await discoverModels(env, floor);
    return [...new Set([this.configured, ...Object.keys(models), ...fallback, ...discovered])];
  }

  binding(name: string): ModelBinding {
    const { models } = this.#parts.settings.current;
    const binding = modelNamed(name, models);
    if (binding) return binding;
    const known = [...Object.keys(models), 'claude', 'embedded', ...Preset.options].join(', ');
    throw new Problem(
      `There is no model named ${name}. Choose from: ${known}. Add a model after a colon, as in ollama:NAME.`,
      Exit.usage,
    );
  }

  facts(name: string): ProviderFacts {
    return this.#provider(this.binding(name)).facts;
  }

  isLocal(name: string): boolean {
    return this.facts(name).isLocal;
  }

  mayBeSmall(name: string): boolean {
    return this.binding(name).small ?? this.facts(name).mayBeSmall;
  }

  destination(name: string): Promise<Destination> {
    return this.#provider(this.binding(name)).destination();
  }

  /** There is one only when Jarvis runs the model itself. */
  localModel(name: string): LocalModel | undefined {
    return this.#provider(this.binding(name)).localModel;
  }

  /** Only a request that is really for this model may then open it, since that may raise the keyring's prompt. */
  waitsForKey(name: string): boolean {
    return this.#provider(this.binding(name)).waitsForKey?.() ?? false;
  }

  /** Fetches an embedded model, and asks any other whether it is there. It costs no tokens. */
  async check(name: string): Promise<void> {
    await (await this.named(name).open()).check?.();
  }

  /** Lists the model, then those to fall back on. A local one gives way to the cloud only if it is listed ahead of it. */
  order(name: string): [NamedModel, ...NamedModel[]] {
    const listed = [this.configured, ...this.#parts.settings.current.fallback];
    const local = this.isLocal(name);
    const next = listed.includes(name)
      ? listed.slice(listed.indexOf(name) + 1)
      : listed.slice(1).filter((other) => !local || this.isLocal(other));
    const others = [...new Set(next)].filter((other) => other !== name);
    return [this.named(name), ...others.map((other) => this.named(other))];
  }

  named(name: string, binding = this.binding(name)): NamedModel {
    return {
      name,
      open: () => this.#open(name, binding),
      isDown: (error) => {
        // What the provider has learnt about its model may be the reason for the failure.
        this.#providers.delete(JSON.stringify(binding));
        return error instanceof Unavailable;
      },
    };
  }

  async #open(name: string, binding: ModelBinding): Promise<OpenModel> {
    const { floor } = this.#parts;
    const provider = this.#provider(binding);
    if (provider.facts.isLocal) await provider.fetchKey?.();
    await enforceLocalOnly(floor, name, provider);
    const model = await provider.open();
    const small = binding.small ?? model.small;
    const fitted = small ? this.#smallModel : undefined;
    return {
      ...model,
      small,
      prepare: fitted?.prepare,
      endsWithReply: fitted?.endsWithReply,
      view(whole) {
        const request = model.seesImages ? whole : withoutImages(whole);
        if (!fitted) return request;
        return model.hasGrammar ? fitted.viewWithGrammar(request) : fitted.viewForServer(request);
      },
      async complete(request, streaming) {
        // Local only may be turned on in the middle of a turn.
        await enforceLocalOnly(floor, name, provider);
        return model.complete(request, streaming);
      },
    };
  }

  #provider(binding: ModelBinding): LanguageProvider {
    const key = JSON.stringify(binding);
    const provider = this.#providers.get(key) ?? this.#parts.makeProvider(binding);
    this.#providers.set(key, provider);
    return provider;
  }
}

function withoutImages(request: ModelRequest): ModelRequest {
  const messages = request.messages.map((message) => {
    if (message.role === 'assistant' || !message.images) return message;
    const bare = { ...message, images: undefined };
    return bare.role === 'tool'
      ? { ...bare, text: `${bare.text}\n${LEFT_OUT}` }
      : { ...bare, content: [{ type: 'note' as const, text: LEFT_OUT }, ...bare.content] };
  });
  return { ...request, messages };
}
