import { abortable } from 'agent-harness';
import { HERE } from '../../../settings/local-only.ts';
import { catalogueModel } from '../../models/local-model.ts';
import type { ProviderParts } from '../../provider.ts';
import type { Speaking, TextToSpeech } from '../port.ts';

/** The phonemiser is JavaScript, and takes ten times as long until it has been compiled. */
const REHEARSALS = 16;
const REHEARSAL = "At 9:45 AM, Judy's quick wizards fixed # of the heavily overbooked planes. Why?";

/** Runs a Piper voice in a worker. */
export function embedded(
  { voice, speed }: { voice?: string; speed: number },
  { store, worker, settings }: ProviderParts,
): TextToSpeech {
  const localModel = catalogueModel(store, 'voice', voice, settings.current.language);
  const speak = async (text: string, { language, onSound, signal }: Speaking): Promise<void> => {
    const ensuring = store.ensureAny('voice', voice, settings.current.language);
    const { folder: model, entry } = await (signal ? abortable(ensuring, signal) : ensuring);
    const pronounce = entry.languages?.includes(language) ? undefined : language;
    await worker.run('speak', { model, text, speed, pronounce }, { signal, onProgress: onSound });
  };
  return {
    localModel,
    destination: () => Promise.resolve(HERE),
    speak,
    async warm() {
      await speak('OK.', { language: settings.current.language, onSound: () => undefined });
      // Each round is its own request, so that real speech gets in between.
      for (let round = 0; round < REHEARSALS; round++)
        await worker.run('rehearse', { text: REHEARSAL.replace('#', String(37 * round)) });
    },
  };
}
