import type { Decoding, Transcript } from '../../protocol/worker.ts';
import { NAME_SPOTTER } from '../../settings/catalogue/recognisers.ts';
import type { Settings } from '../../settings/schema.ts';
import type { Installed, ModelStore } from '../models/model-store.ts';
import type { Worker } from '../worker.ts';
import type { SpeechToText } from './port.ts';
import { wordsOf } from './transcript.ts';

export interface QuickRecogniserParts {
  store: ModelStore;
  settings: { readonly current: Settings };
  speechToText: () => SpeechToText;
  worker: Worker;
}

type QuickDecoding = Omit<Decoding, 'language'>;

/** Gives quick and rougher readings with a small Whisper. They are made on this machine, whichever provider recognises speech. */
export class QuickRecogniser {
  readonly #parts: QuickRecogniserParts;

  constructor(parts: QuickRecogniserParts) {
    this.#parts = parts;
  }

  /** Tells whether a request should be drafted first. Beside a server, only the wake word is worth a local model too. */
  get drafts(): boolean {
    if (this.#mainKeepsUp) return false;
    const { settings, speechToText } = this.#parts;
    return settings.current.wake_word || speechToText().localModel !== undefined;
  }

  async draft(speech: Float32Array, decoding: QuickDecoding): Promise<Transcript> {
    return this.#run(await this.#drafter(), speech, decoding);
  }

  /** Reads the start of a phrase, to find the wake word in it. */
  async spot(speech: Float32Array, decoding: QuickDecoding): Promise<Transcript> {
    return this.#run(await this.#spotter(), speech, decoding);
  }

  async fetch(): Promise<void> {
    if (this.#isNeeded) await this.#spotter();
  }

  /** Fetches the smallest model ahead of need, once the main recogniser has made drafts unnecessary. */
  async fetchSpotter(): Promise<void> {
    const { store } = this.#parts;
    if (this.#wantsSpotter) await store.install(store.named(NAME_SPOTTER));
  }

  /** Names the installed model that it would fetch again if it were removed. */
  get modelInUse(): string | undefined {
    const { store, settings } = this.#parts;
    if (this.#wantsSpotter) return NAME_SPOTTER;
    if (!this.#isNeeded) return undefined;
    return store.automatic('recogniser', settings.current.language, true)?.id;
  }

  async warm(): Promise<void> {
    if (this.#isNeeded) await this.spot(new Float32Array(), { windowSeconds: 0, maxTokens: 1 });
  }

  get #isNeeded(): boolean {
    return this.drafts || this.#parts.settings.current.wake_word;
  }

  get #mainKeepsUp(): boolean {
    return this.#parts.speechToText().keepsUp?.() ?? false;
  }

  get #wantsSpotter(): boolean {
    return this.#mainKeepsUp && this.#parts.settings.current.language === 'en';
  }

  #spotter(): Promise<Installed> {
    const { store } = this.#parts;
    const smallest = store.named(NAME_SPOTTER);
    return this.#wantsSpotter && store.find(smallest) ? store.install(smallest) : this.#drafter();
  }

  #drafter(): Promise<Installed> {
    const { store, settings } = this.#parts;
    return store.ensure('recogniser', undefined, settings.current.language, true);
  }

  async #run(
    { folder: model }: Installed,
    speech: Float32Array,
    decoding: QuickDecoding,
  ): Promise<Transcript> {
    const { language } = this.#parts.settings.current;
    const [{ text, confidence } = { text: '', confidence: 0 }] = await this.#parts.worker.run(
      'transcribe',
      {
        model,
        engine: 'whisper',
        decoding: { ...decoding, language },
        spans: [speech],
      },
    );
    return { text: wordsOf(text), confidence };
  }
}
