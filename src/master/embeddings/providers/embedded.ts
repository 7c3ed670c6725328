import { HERE } from '../../../settings/local-only.ts';
import { catalogueModel } from '../../models/local-model.ts';
import type { ProviderParts } from '../../provider.ts';
import type { Embeddings } from '../port.ts';

/** The model loads quickly, so it isn't worth its memory between conversations. */
const UNLOAD_AFTER_MS = 60_000;

/** Runs MiniLM in a worker. */
export function embedded(
  binding: { model?: string },
  { store, worker, settings }: ProviderParts,
): Embeddings {
  const localModel = catalogueModel(store, 'embedder', binding.model, settings.current.language);
  return {
    localModel,
    destination: () => Promise.resolve(HERE),
    async embed(texts, signal) {
      const { folder: model } = await localModel.ensure(signal);
      worker.restAfterMs = UNLOAD_AFTER_MS;
      return worker.run('embed', { model, texts }, { signal });
    },
  };
}
