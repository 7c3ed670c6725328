import type { Decoding } from '../../../protocol/worker.ts';
import { HERE } from '../../../settings/local-only.ts';
import { catalogueModel } from '../../models/local-model.ts';
import type { ProviderParts } from '../../provider.ts';
import type { SpeechToText } from '../port.ts';

/** Runs Whisper in a worker. */
export function embedded(
  binding: { model?: string; unload_after_minutes: number },
  { store, worker, settings }: ProviderParts,
): SpeechToText {
  const { language } = settings.current;
  const localModel = catalogueModel(store, 'recogniser', binding.model, language);
  const transcribe = async (
    spans: Float32Array[],
    decoding: Decoding,
    signal?: AbortSignal,
  ): Promise<string> => {
    const { folder: model } = await localModel.ensure(signal);
    worker.restAfterMs = binding.unload_after_minutes * 60_000;
    const transcripts = await worker.run('transcribe', { model, decoding, spans }, { signal });
    return transcripts.map(({ text }) => text).join(' ');
  };
  return {
    localModel,
    destination: () => Promise.resolve(HERE),
    recognise: (spans, { signal, ...decoding }) => transcribe(spans, decoding, signal),
    async warm() {
      await transcribe([], { language });
    },
  };
}
