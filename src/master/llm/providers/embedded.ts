import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { explain } from '../../../lib/errors.ts';
import { expandHome } from '../../../lib/places.ts';
import type { ChatLine, LlamaOptions } from '../../../protocol/worker.ts';
import { HERE } from '../../../settings/local-only.ts';
import type { EmbeddedModel } from '../../../settings/schema.ts';
import { IN_MODEL_SETTINGS } from '../../advice.ts';
import { catalogueModel, type LocalModel } from '../../models/local-model.ts';
import type { ModelStore } from '../../models/model-store.ts';
import type { ProviderParts } from '../../provider.ts';
import { Unavailable } from '../../unavailable.ts';
import type { Worker } from '../../worker.ts';
import { callForms } from '../llama/grammar.ts';
import { briefCall, newCall, toPlainChat } from '../plain-chat.ts';
import type { GuidedRequest, LanguageProvider, OpenModel } from '../port.ts';
import { TaggedText } from '../tagged-text.ts';

/** Each token of context costs memory whether it is used or not. */
const DEFAULT_CONTEXT = 4096;

/** All embedded bindings share one worker, which holds one model at a time. */
const loadedModels = new WeakMap<Worker, string>();

/** Runs llama.cpp in a worker. */
export function embedded(
  binding: EmbeddedModel,
  { store, worker, home, cache }: ProviderParts,
): LanguageProvider {
  const { model, gpu, context = DEFAULT_CONTEXT, unload_after_minutes: minutes } = binding;
  const localModel = model?.toLowerCase().endsWith('.gguf')
    ? usersFile(expandHome(model, home))
    : catalogueFile(store, model);
  return {
    localModel,
    facts: {
      isLocal: true,
      mayBeSmall: true,
      defaultContext: DEFAULT_CONTEXT,
      cost: 1,
      handlesShellAndMcp: false,
    },
    destination: () => Promise.resolve(HERE),
    open: async () =>
      openLlama(worker, { path: await localModel.ensure(), gpu, context, cache }, minutes * 60_000),
  };
}

function usersFile(path: string): LocalModel<string> {
  return {
    name: path,
    // No download could bring it, so it is reported only when it is used.
    isInstalled: () => true,
    ensure: () =>
      existsSync(path)
        ? Promise.resolve(path)
        : Promise.reject(
            new Unavailable(`${path} does not exist. Choose another model ${IN_MODEL_SETTINGS}.`),
          ),
  };
}

function catalogueFile(store: ModelStore, chosen: string | undefined): LocalModel<string> {
  const model = catalogueModel(store, 'language', chosen, 'en');
  return {
    ...model,
    ensure: (signal) =>
      model.ensure(signal).then(({ folder }) => join(folder, 'model.gguf'), unavailable),
  };
}

function openLlama(worker: Worker, model: LlamaOptions, unloadAfterMs: number): OpenModel {
  const prepareWorker = (): void => {
    // A new process is the sure way to have the last model's memory back.
    if (loadedModels.get(worker) !== JSON.stringify(model)) worker.rest();
    loadedModels.set(worker, JSON.stringify(model));
    worker.restAfterMs = unloadAfterMs;
  };
  return {
    contextTokens: model.context,
    small: true,
    hasGrammar: true,
    warm(request, signal) {
      prepareWorker();
      return worker.run('warm', { model, ...promptOf(request) }, { signal });
    },
    async complete(request: GuidedRequest, { signal, onText }) {
      const {
        oneCall = false,
        mustChoose,
        replyWithoutCall,
        avoid = [],
        wordsOnly,
        maxTokens,
      } = request;
      const start = replyWithoutCall ? 'a call or nothing' : mustChoose ? 'a choice' : 'any';
      const input = {
        model,
        ...promptOf(request),
        maxTokens,
        rules: { forms: wordsOnly ? [] : callForms(request), oneCall, start, avoid } as const,
      };
      const reply = new TaggedText(onText);
      prepareWorker();
      const { calls, ...result } = await worker
        .run('generate', input, { signal, onProgress: reply.push.bind(reply) })
        .catch(unavailable);
      if (replyWithoutCall && calls.length === 0 && result.stop === 'end')
        reply.push(replyWithoutCall);
      const made = calls.map(({ name, input }) => newCall(name, input));
      return { ...result, content: [...reply.finish(), ...made] };
    },
  };
}

function promptOf(request: GuidedRequest): { lines: ChatLine[]; fixedLines: number } {
  const { messages, fixedMessages } = request;
  const fixed =
    fixedMessages &&
    toPlainChat({ ...request, messages: messages.slice(0, fixedMessages) }, briefCall);
  return { lines: toPlainChat(request, briefCall), fixedLines: fixed ? fixed.length : 0 };
}

function unavailable(error: unknown): never {
  throw new Unavailable(explain(error), undefined, { cause: error });
}
