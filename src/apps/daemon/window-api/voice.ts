import { explain } from '../../../lib/errors.ts';
import { DownloadCancelled } from '../../../master/models/download.ts';
import { SpeechChoices } from '../../../master/setup/speech-choices.ts';
import type { WindowHandlers } from '../../../protocol/window-api.ts';
import type { voiceMethods } from '../../../protocol/window/voice.ts';
import type { Jarvis } from '../assemble.ts';

export function voiceHandlers({
  assistant,
  settings,
  master,
  desktop: { programs },
  events,
}: Pick<Jarvis, 'assistant' | 'settings' | 'master' | 'desktop' | 'events'>): WindowHandlers<
  keyof typeof voiceMethods
> {
  const { store } = master;
  const choices = new SpeechChoices({ settings, store, programs });
  let sample = new AbortController();
  return {
    chooseSpeechModel: ({ kind, id }) => choices.chooseModel(kind, id).catch(unlessCancelled),
    async chooseLanguage({ code }) {
      await choices.chooseLanguage(code);
      // The new language's voice and recogniser are fetched now, so that the next request needn't wait for them.
      master
        .fetchHelpers()
        .catch(unlessCancelled)
        .catch((error: unknown) => {
          events.emit({ type: 'notice', level: 'problem', text: explain(error) });
        });
    },
    async playVoiceSample({ id }) {
      sample.abort();
      const { signal } = (sample = new AbortController());
      try {
        if (id !== undefined) await store.install(store.named(id, 'voice'));
        await assistant.play(await master.sampleVoice(id, signal), signal);
      } catch (error) {
        // A later sample has taken this one's place.
        if (!signal.aborted) unlessCancelled(error);
      }
    },
    testMicrophone({ on }) {
      assistant.meterMicrophone(on);
    },
  };
}

function unlessCancelled(error: unknown): void {
  if (!(error instanceof DownloadCancelled)) throw error;
}
