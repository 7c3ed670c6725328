import { Problem } from '../../lib/errors.ts';
import type { DownloadView } from '../../protocol/window/models.ts';
import { CATALOGUE } from '../../settings/catalogue/catalogue.ts';
import {
  downloadSize,
  type CatalogueEntry,
  type ModelKind,
} from '../../settings/catalogue/entry.ts';
import type { Settings } from '../../settings/schema.ts';
import type { LanguageModels } from '../llm/language-models.ts';
import { DownloadCancelled } from '../models/download.ts';
import type { ModelStore } from '../models/model-store.ts';
import type { QuickRecogniser } from '../stt/quick-recogniser.ts';

export interface DownloadsParts {
  settings: { readonly current: Settings };
  store: ModelStore;
  models: LanguageModels;
  quickRecogniser: QuickRecogniser;
  choice: { readonly current: string };
}

const USES = {
  model: 'It answers your requests. Choose another model first.',
  fallback: 'It answers when your model is down. Choose another fallback first.',
  voice: 'It is the voice that you hear. Choose another one under Voice first.',
  recogniser: 'It turns your speech into text. Choose another recogniser under Voice first.',
  quick:
    'It listens for the wake word and catches short commands, so it would be downloaded again.',
  embedder: 'Memory search and instant commands need it.',
};

/** Lets the user fetch and remove the models of the catalogue. */
export class Downloads {
  readonly #parts: DownloadsParts;

  constructor(parts: DownloadsParts) {
    this.#parts = parts;
  }

  list(): DownloadView[] {
    const { store } = this.#parts;
    const uses = this.#uses();
    const kinds = new Set(CATALOGUE.map(({ kind }) => kind));
    const automatic = [...kinds].map((kind) => this.#automatic(kind));
    return CATALOGUE.map((entry) => ({
      id: entry.id,
      kind: entry.kind,
      title: entry.title,
      bytes: downloadSize(entry),
      state: this.#stateOf(entry),
      done: store.progressOf(entry) ?? 0,
      languages: entry.languages,
      isAutomatic: automatic.includes(entry),
      isTooLarge: !store.fits(entry),
      isRemovable: store.isRemovable(entry),
      use: uses.get(entry.id.toLowerCase()),
    }));
  }

  /** Gives false if the user cancelled it. */
  async fetch(id: string): Promise<boolean> {
    const { store } = this.#parts;
    try {
      await store.install(store.named(id));
      return true;
    } catch (error) {
      if (error instanceof DownloadCancelled) return false;
      throw error;
    }
  }

  async cancel(id: string): Promise<void> {
    const { store } = this.#parts;
    const entry = store.named(id);
    // It may have finished while the user reached for the button.
    if (!store.find(entry)) await store.decline(entry);
  }

  async remove(id: string): Promise<void> {
    const { store } = this.#parts;
    const entry = store.named(id);
    const use = store.find(entry) && this.#uses().get(entry.id.toLowerCase());
    if (use) throw new Problem(`This can't be removed while it is in use. ${use}`);
    await store.decline(entry);
  }

  #stateOf(entry: CatalogueEntry): DownloadView['state'] {
    const { store } = this.#parts;
    if (store.progressOf(entry) !== undefined) return 'downloading';
    if (store.find(entry)) return 'installed';
    return store.locate(entry) ? 'damaged' : 'available';
  }

  #automatic(kind: ModelKind): CatalogueEntry | undefined {
    const { store, settings } = this.#parts;
    return store.automatic(kind, settings.current.language);
  }

  /** Maps the id of each model that is in use, in small letters, to what it is used for. */
  #uses(): Map<string, string> {
    const { settings, store, models, quickRecogniser, choice } = this.#parts;
    const {
      language,
      fallback,
      text_to_speech: speaker,
      speech_to_text: recogniser,
    } = settings.current;
    const uses = new Map<string, string>();
    const add = (id: string | undefined, use: string): void => {
      if (id !== undefined && !uses.has(id.toLowerCase())) uses.set(id.toLowerCase(), use);
    };
    for (const name of [choice.current, ...fallback]) {
      const { provider, model = this.#automatic('language')?.id } = models.binding(name);
      if (provider === 'embedded') add(model, name === choice.current ? USES.model : USES.fallback);
    }
    if (speaker.provider === 'embedded')
      add(store.bestInstalled('voice', speaker.voice, language)?.id, USES.voice);
    if (recogniser.provider === 'embedded')
      add(store.bestInstalled('recogniser', recogniser.model, language)?.id, USES.recogniser);
    add(quickRecogniser.modelInUse, USES.quick);
    add(this.#automatic('embedder')?.id, USES.embedder);
    return uses;
  }
}
