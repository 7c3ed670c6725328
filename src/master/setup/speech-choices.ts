import { Problem } from '../../lib/errors.ts';
import type { Programs } from '../../lib/processes/programs.ts';
import { howToInstall } from '../../lib/system-packages.ts';
import { languageName } from '../../protocol/languages.ts';
import type { Edit, SettingsFile } from '../../settings/settings-file.ts';
import type { ModelStore } from '../models/model-store.ts';

export interface SpeechChoicesParts {
  settings: SettingsFile;
  store: ModelStore;
  programs: Pick<Programs, 'find'>;
}

type SpeechKind = 'voice' | 'recogniser';

const PATHS = { voice: ['text_to_speech', 'voice'], recogniser: ['speech_to_text', 'model'] };

/** Changes the voice, the recogniser and the language, in such a way that Jarvis is never left mute or deaf. */
export class SpeechChoices {
  readonly #parts: SpeechChoicesParts;
  readonly #latest = new Map<SpeechKind, string | undefined>();

  constructor(parts: SpeechChoicesParts) {
    this.#parts = parts;
  }

  /** The setting changes only once the model is on disk. With no id, Jarvis chooses. */
  async chooseModel(kind: SpeechKind, id: string | undefined): Promise<void> {
    const { settings, store } = this.#parts;
    this.#latest.set(kind, id);
    if (id !== undefined) {
      const entry = store.named(id, kind);
      const { language } = settings.current;
      if (kind === 'recogniser' && !this.#knows(id, language))
        throw new Problem(
          `${entry.title} doesn't understand ${languageName(language) ?? language}.`,
        );
      await store.install(entry);
    }
    // The user may have picked another during the download.
    if (this.#latest.get(kind) === id) await settings.set(PATHS[kind], id);
  }

  /** A voice or a recogniser that was chosen for the old language gives way to the automatic one. */
  async chooseLanguage(language: string): Promise<void> {
    const { settings, programs } = this.#parts;
    const { text_to_speech: speaker, speech_to_text: recogniser } = settings.current;
    const edits: Edit[] = [[['language'], language]];
    if (speaker.provider === 'embedded') {
      if (language !== 'en' && !programs.find('espeak-ng'))
        throw new Problem(
          `To speak other languages than English, I need espeak-ng. ${howToInstall('espeak-ng')}`,
        );
      if (!this.#knows(speaker.voice, language)) edits.push([PATHS.voice, undefined]);
    }
    if (recogniser.provider === 'embedded' && !this.#knows(recogniser.model, language))
      edits.push([PATHS.recogniser, undefined]);
    await settings.change(edits);
  }

  #knows(id: string | undefined, language: string): boolean {
    return id === undefined || (this.#parts.store.named(id).languages?.includes(language) ?? true);
  }
}
