import { existsSync } from 'node:fs';
import { join } from 'node:path';
import type { LlamaOptions } from '../../../protocol/worker.ts';
import type { EmbeddedModel } from '../../../settings/schema.ts';
import { explain } from '../../../lib/errors.ts';
import { expandHome } from '../../../lib/places.ts';
import { callGrammar } from '../llama/grammar.ts';
import type { ModelStore } from '../../models/model-store.ts';
import { Unavailable } from '../../unavailable.ts';
import type { Worker } from '../../worker.ts';
import { toPlainChat } from '../plain-chat.ts';
import type { Provider } from '../port.ts';
import { TaggedText } from '../tagged-text.ts';

/** Each token of context costs memory whether it is used or not. */
const DEFAULT_CONTEXT = 4096;

/** llama.cpp in a worker of Jarvis's own, with one model at a time. */
export class Embedded {
  readonly #store: ModelStore;
  readonly #worker: Worker;
  readonly #home: string;
  #loaded: string | undefined;

  constructor(store: ModelStore, worker: Worker, home: string) {
    this.#store = store;
    this.#worker = worker;
    this.#home = home;
  }

  async open(binding: EmbeddedModel): Promise<Provider> {
    const { gpu, context = DEFAULT_CONTEXT } = binding;
    const path = await this.#pathOf(binding).catch(unavailable);
    const model: LlamaOptions = { path, gpu, context };
    const worker = (): Worker => {
      // A new process is the sure way to have the last model's memory back.
      if (this.#loaded !== JSON.stringify(model)) this.#worker.rest();
      this.#loaded = JSON.stringify(model);
      this.#worker.restAfterMs = binding.unload_after_minutes * 60_000;
      return this.#worker;
    };
    return {
      contextTokens: context,
      small: true,
      warm: (request, signal) =>
        worker().run('warm', { model, lines: toPlainChat(request) }, { signal }),
      async complete(request, { signal, onText }) {
        const { tools, maxTokens } = request;
        const input = {
          model,
          lines: toPlainChat(request),
          maxTokens,
          grammar: tools.length > 0 ? callGrammar(request) : undefined,
        };
        const reply = new TaggedText(onText);
        const result = await worker()
          .run('generate', input, { signal, onProgress: reply.push.bind(reply) })
          .catch(unavailable);
        return { ...result, content: reply.finish() };
      },
    };
  }

  async #pathOf({ model }: EmbeddedModel): Promise<string> {
    if (!model?.toLowerCase().endsWith('.gguf'))
      return join((await this.#store.ensure('language', model)).folder, 'model.gguf');
    const path = expandHome(model, this.#home);
    if (existsSync(path)) return path;
    throw new Error(`${path} does not exist. Check "model" in config.yaml.`);
  }
}

function unavailable(error: unknown): never {
  throw new Unavailable(explain(error), undefined, { cause: error });
}
