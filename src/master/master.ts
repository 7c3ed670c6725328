import { totalmem } from 'node:os';
import { join } from 'node:path';
import { abortable } from 'agent-harness';
import { concatenate, resample } from '../lib/audio/samples.ts';
import { Floor } from '../settings/local-only.ts';
import type { Sound } from '../protocol/audio.ts';
import { HEARING_RATE } from '../protocol/constants.ts';
import type { News } from '../protocol/events.ts';
import type { Decoding, Transcript } from '../protocol/worker.ts';
import type { Server, Settings } from '../settings/schema.ts';
import type { Log } from '../lib/log.ts';
import { expandHome, type Environment, type Places } from '../lib/places.ts';
import { LanguageModels } from './llm/language-models.ts';
import { CATALOGUE } from '../settings/catalogue/catalogue.ts';
import type { CatalogueEntry, ModelKind } from '../settings/catalogue/entry.ts';
import { ModelStore, type Installed } from './models/model-store.ts';
import type { SmallModelGuide } from './llm/small-model.ts';
import { Embedded } from './llm/providers/embedded.ts';
import type { ServerServices } from './servers/openai-services.ts';
import { admit, type AnyBinding } from './destination.ts';
import { wyomingSpeak, wyomingTranscribe } from './servers/wyoming.ts';
import { speechSpans } from './stt/speech-spans.ts';
import { wordsOf } from './stt/transcript.ts';
import { Worker } from './worker.ts';

export interface MasterParts {
  env: Environment;
  places: Places;
  settings: { readonly current: Settings };
  log: Log;
  tell: (news: News) => void;
  /** A command that never asks a language model for an answer leaves this out. */
  smallModel?: SmallModelGuide;
}

const EMBEDDER_REST_MS = 60_000;
/** The phonemiser is JavaScript, and takes ten times as long until it has been compiled. */
const REHEARSALS = 16;
const REHEARSAL = "At 9:45 AM, Judy's quick wizards fixed # of the heavily overbooked planes. Why?";

/** The one facade for inference. Nothing else loads a model or picks a provider. */
export class Master implements Disposable {
  readonly store: ModelStore;
  readonly models: LanguageModels;
  readonly #parts: MasterParts;
  readonly #owned = new DisposableStack();
  // Each has its own process, so that none ever waits for another.
  readonly #ear: Worker;
  readonly #recogniser: Worker;
  readonly #mouth: Worker;
  readonly #embedder: Worker;

  constructor(parts: MasterParts) {
    const { env, places, settings, tell } = parts;
    this.#parts = parts;
    this.#ear = this.#worker();
    this.#recogniser = this.#worker();
    this.#mouth = this.#worker();
    this.#embedder = this.#worker();
    this.#embedder.restAfterMs = EMBEDDER_REST_MS;
    const downloads = this.#owned.adopt(new AbortController(), (controller) => {
      controller.abort();
    });
    this.store = new ModelStore({
      catalogue: CATALOGUE,
      // Set-up links the second to the models that it fetched, for use under any other HOME.
      folders: [places.models, join(places.app, '.runtime', 'models')],
      source: () =>
        expandHome(
          settings.current.model_source ?? (env.HF_ENDPOINT || 'https://huggingface.co'),
          places.home,
        ),
      gigabytes: totalmem() / 1e9,
      convert: (entry, folder) => this.#convert(entry, folder),
      tell,
      signal: downloads.signal,
    });
    this.models = new LanguageModels(
      env,
      settings,
      new Embedded(this.store, this.#worker(), places.home),
      parts.smallModel,
    );
  }

  /** Gives "" for sound with no speech in it, and sends such sound nowhere. */
  async transcribe(sound: Sound, signal?: AbortSignal): Promise<string> {
    const samples = resample(sound, HEARING_RATE);
    const chances = await this.#ear.run(
      'detectVoice',
      { model: this.#detector, samples },
      { signal },
    );
    return this.recognise(
      speechSpans(chances).map(({ start, end }) => samples.slice(start, end)),
      signal,
    );
  }

  /** The words in stretches of speech that have already been found. */
  async recognise(spans: Float32Array[], signal?: AbortSignal, hint?: string): Promise<string> {
    const { speech_to_text: binding, language } = this.#parts.settings.current;
    if (spans.length === 0) return '';
    if (binding.provider === 'embedded') {
      const { folder: model } = await this.#ensure('recogniser', binding.model, signal);
      this.#recogniser.restAfterMs = binding.unload_after_minutes * 60_000;
      const parts = await this.#recogniser.run(
        'transcribe',
        { model, decoding: { language, hint }, spans },
        { signal },
      );
      return wordsOf(parts.map(({ text }) => text).join(' '));
    }
    await this.#admit('speech to text', binding);
    const speech = { samples: concatenate(spans), rate: HEARING_RATE };
    return wordsOf(
      binding.provider === 'wyoming'
        ? await wyomingTranscribe(binding.url, speech, { language, name: binding.model }, signal)
        : await (await this.#services(binding)).transcribe(speech, language, signal),
    );
  }

  /** Whether there are drafts. With a recogniser on a server, only the wake word is worth a local one too. */
  get drafts(): boolean {
    const { speech_to_text: binding, wake_word: wakeWord } = this.#parts.settings.current;
    return wakeWord || binding.provider === 'embedded';
  }

  /** A quick and rougher reading, always on this machine. */
  async draft(speech: Float32Array, decoding: Omit<Decoding, 'language'>): Promise<Transcript> {
    const { language } = this.#parts.settings.current;
    const { folder: model } = await this.#ensureQuick();
    const [{ text, confidence } = { text: '', confidence: 0 }] = await this.#ear.run('transcribe', {
      model,
      decoding: { ...decoding, language },
      spans: [speech],
    });
    return { text: wordsOf(text), confidence };
  }

  /** The chance of speech in each frame of the live microphone. */
  detectVoice(samples: Float32Array, fresh: boolean): Promise<number[]> {
    return this.#ear.run('detectVoice', {
      model: this.#detector,
      samples,
      live: fresh ? 'start' : 'more',
    });
  }

  /** Gives the sound in pieces, as it is made. */
  async speak(text: string, onSound: (sound: Sound) => void, signal?: AbortSignal): Promise<void> {
    const { text_to_speech: binding, language } = this.#parts.settings.current;
    const { voice } = binding;
    await this.#admit('the voice', binding);
    if (binding.provider === 'wyoming')
      onSound(
        await wyomingSpeak(binding.url, text, voice ? { name: voice } : { language }, signal),
      );
    else if (binding.provider !== 'embedded')
      onSound(await (await this.#services(binding)).speak(text, binding, signal));
    else {
      const { folder: model, entry } = await this.#ensure('voice', voice, signal);
      const pronounce = entry.language === language ? undefined : language;
      await this.#mouth.run(
        'speak',
        { model, text, speed: binding.speed, pronounce },
        { signal, onProgress: onSound },
      );
    }
  }

  /** Differs whenever vectors from `embed` can't be compared with earlier ones. */
  get embedder(): string {
    const { provider, model } = this.#parts.settings.current.embeddings;
    return `${provider}:${model ?? ''}`;
  }

  async embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const binding = this.#parts.settings.current.embeddings;
    await this.#admit('embeddings', binding);
    if (binding.provider !== 'embedded')
      return (await this.#services(binding)).embed(texts, signal);
    const { folder: model } = await this.#ensure('embedder', binding.model, signal);
    return this.#embedder.run('embed', { model, texts }, { signal });
  }

  /** Downloads the speech and embedding models that the settings call for. */
  async fetchHelpers(): Promise<void> {
    const { speech_to_text: ear, text_to_speech: mouth, embeddings } = this.#parts.settings.current;
    if (ear.provider === 'embedded') await this.#ensure('recogniser', ear.model);
    if (this.drafts) await this.#ensureQuick();
    if (mouth.provider === 'embedded') await this.#ensure('voice', mouth.voice);
    if (embeddings.provider === 'embedded') await this.#ensure('embedder', embeddings.model);
  }

  /** The kinds of model that the settings call for and that aren't on disk. */
  missingModels(): string[] {
    const {
      speech_to_text: ear,
      text_to_speech: mouth,
      embeddings,
      language,
    } = this.#parts.settings.current;
    const wanted: [ModelKind, { provider: string; model?: string }][] = [
      ['recogniser', ear],
      ['voice', { provider: mouth.provider, model: mouth.voice }],
      ['embedder', embeddings],
      ['language', this.models.binding(this.models.configured)],
    ];
    return wanted
      .filter(
        ([kind, { provider, model }]) =>
          provider === 'embedded' &&
          !model?.endsWith('.gguf') &&
          !this.store.has(kind, model, language),
      )
      .map(([kind, { model }]) => model ?? `the ${kind} model`);
  }

  /** Downloads the named language model if it is an embedded one, and doesn't load it. */
  async fetchLanguageModel(name: string): Promise<void> {
    if (this.models.binding(name).provider === 'embedded') await this.models.order(name)[0].open();
  }

  /** Loads the speech models that stay loaded, and fetches those that don't. */
  async warmSpeech(): Promise<void> {
    await this.detectVoice(new Float32Array(), false);
    await this.fetchHelpers();
    if (this.drafts) await this.draft(new Float32Array(), { windowSeconds: 0, maxTokens: 1 });
    if (this.#parts.settings.current.text_to_speech.provider !== 'embedded') return;
    await this.speak('OK.', () => undefined);
    // A job each, so that real speech gets in between.
    for (let round = 0; round < REHEARSALS; round++)
      await this.#mouth.run('rehearse', { text: REHEARSAL.replace('#', String(37 * round)) });
  }

  /** Loads the larger recogniser while the user speaks. */
  async warmRecogniser(): Promise<void> {
    const { speech_to_text: binding, language } = this.#parts.settings.current;
    if (binding.provider !== 'embedded') return;
    const { folder: model } = await this.#ensure('recogniser', binding.model);
    this.#recogniser.restAfterMs = binding.unload_after_minutes * 60_000;
    await this.#recogniser.run('transcribe', { model, decoding: { language }, spans: [] });
  }

  [Symbol.dispose](): void {
    this.#owned.dispose();
  }

  get #detector(): string {
    return join(this.#parts.places.app, 'dist', 'silero-vad.onnx');
  }

  #admit(subject: string, binding: AnyBinding): Promise<void> {
    return admit(subject, binding, this.#parts.env, new Floor(this.#parts.settings));
  }

  #worker(): Worker {
    return this.#owned.use(
      new Worker(join(this.#parts.places.app, 'dist', 'worker.js'), this.#parts.log),
    );
  }

  /** The signal ends the waiting. The download goes on, for whoever needs the model next. */
  #ensure(kind: ModelKind, chosen: string | undefined, signal?: AbortSignal): Promise<Installed> {
    const ensuring = this.store.ensure(kind, chosen, this.#parts.settings.current.language);
    return signal ? abortable(ensuring, signal) : ensuring;
  }

  #ensureQuick(): Promise<Installed> {
    return this.store.ensure('recogniser', undefined, this.#parts.settings.current.language, true);
  }

  async #services(server: Server): Promise<ServerServices> {
    return new (await import('./servers/openai-services.ts')).ServerServices(
      server,
      this.#parts.env,
    );
  }

  async #convert({ id, conversion }: CatalogueEntry, folder: string): Promise<void> {
    if (!conversion) return;
    this.#parts.tell({ type: 'notice', level: 'info', text: `Preparing ${id}…` });
    using worker = this.#worker();
    await worker.run('convert', { folder, conversion });
  }
}
