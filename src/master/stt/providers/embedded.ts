import { abortable } from 'agent-harness';
import type { Transcript } from '../../../protocol/worker.ts';
import type { CatalogueEntry } from '../../../settings/catalogue/entry.ts';
import { HERE } from '../../../settings/local-only.ts';
import { catalogueModel } from '../../models/local-model.ts';
import type { Installed } from '../../models/model-store.ts';
import type { ProviderParts } from '../../provider.ts';
import type { Listening, SpeechToText } from '../port.ts';
import { UnclearSpeech } from '../unclear.ts';

/** Runs Parakeet or Whisper in a worker. Until the best model has been downloaded, a lesser one stands in for it. */
export function embedded(
  binding: { model?: string; unload_after_minutes: number },
  { store, worker, settings }: ProviderParts,
): SpeechToText {
  const { language } = settings.current;
  const best = catalogueModel(store, 'recogniser', binding.model, language);
  const installed = (): CatalogueEntry | undefined =>
    store.bestInstalled('recogniser', binding.model, language);
  const ensure = (signal = new AbortController().signal): Promise<Installed> => {
    const entry = installed();
    const ensuring = entry
      ? store.install(entry)
      : store.ensure('recogniser', binding.model, language, true);
    return abortable(ensuring, signal);
  };
  const read = async (
    spans: Float32Array[],
    { signal, ...decoding }: Listening,
  ): Promise<Transcript[]> => {
    const { folder: model, entry } = await ensure(signal);
    const engine = entry.conversion === 'parakeet' ? 'parakeet' : 'whisper';
    worker.restAfterMs = binding.unload_after_minutes * 60_000;
    return worker.run('transcribe', { model, engine, decoding, spans }, { signal });
  };
  const recognise: SpeechToText['recognise'] = async (spans, listening) => {
    const transcripts = await read(spans, listening);
    if (transcripts.length > 0 && transcripts.every(({ isUnclear }) => isUnclear))
      throw new UnclearSpeech(listening.language);
    return transcripts.map(({ text }) => text).join(' ');
  };
  return {
    localModel: { ...best, ensure },
    destination: () => Promise.resolve(HERE),
    recognise,
    recogniseInDetail: async (span, listening) =>
      (await read([span], listening))[0] ?? { text: '', confidence: 1 },
    keepsUp: () => installed()?.conversion === 'parakeet',
    async fetchBest() {
      await best.ensure();
    },
    async warm() {
      await recognise([], { language });
    },
  };
}
