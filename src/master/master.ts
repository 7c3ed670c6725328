import { totalmem } from 'node:os';
import { join } from 'node:path';
import type { Block } from '../lib/audio/audio-file.ts';
import { resample } from '../lib/audio/samples.ts';
import type { TimedWord } from '../lib/audio/transcript.ts';
import type { Log } from '../lib/log.ts';
import { expandHome, type Environment, type Places } from '../lib/places.ts';
import { giveWay } from '../lib/processes/give-way.ts';
import { spellOut, warmSpellOut } from '../lib/spoken/spell-out.ts';
import type { Sound } from '../protocol/audio.ts';
import { HEARING_RATE } from '../protocol/constants.ts';
import type { News } from '../protocol/events.ts';
import type { Destination } from '../protocol/residency.ts';
import { CATALOGUE } from '../settings/catalogue/catalogue.ts';
import type { CatalogueEntry } from '../settings/catalogue/entry.ts';
import { Floor } from '../settings/local-only.ts';
import type { Settings } from '../settings/schema.ts';
import type { Embeddings } from './embeddings/port.ts';
import { EMBEDDINGS } from './embeddings/provider-list.ts';
import { enforceLocalOnly } from './enforce-local-only.ts';
import { LanguageModels } from './llm/language-models.ts';
import { LANGUAGE_MODELS } from './llm/provider-list.ts';
import type { SmallModelGuide } from './llm/small-model.ts';
import { ModelStore } from './models/model-store.ts';
import { providerFor, type ProviderList } from './provider.ts';
import type { Listening, SpeechToText } from './stt/port.ts';
import { SPEECH_TO_TEXT } from './stt/provider-list.ts';
import { QuickRecogniser } from './stt/quick-recogniser.ts';
import { transcribeRecording, type RecordingParts } from './stt/recording.ts';
import { shortCommandsFor } from './stt/short-commands.ts';
import { withUsersSpelling } from './stt/spelling.ts';
import { speechSpans } from './stt/speech-spans.ts';
import { wordsOf } from './stt/transcript.ts';
import { UnclearSpeech } from './stt/unclear.ts';
import type { TextToSpeech } from './tts/port.ts';
import { TEXT_TO_SPEECH } from './tts/provider-list.ts';
import { RecentSpeech } from './tts/recent-speech.ts';
import { sampleSentence } from './tts/sample-sentences.ts';
import { Worker } from './worker.ts';

export interface MasterParts {
  env: Environment;
  places: Places;
  settings: { readonly current: Settings };
  log: Log;
  tell: (news: News) => void;
  /** A command that never asks a language model for an answer leaves this out. */
  smallModel?: SmallModelGuide;
  /** Gives the user's own words, which the recogniser favours. */
  vocabulary?: () => Promise<string[]>;
}

interface RecordingOptions extends Pick<RecordingParts, 'onProgress'> {
  isBusy?: () => boolean;
  signal?: AbortSignal;
}

/** The master is the one facade for inference. Nothing else loads a model or picks a provider. */
export class Master implements Disposable {
  readonly store: ModelStore;
  readonly models: LanguageModels;
  readonly quickRecogniser: QuickRecogniser;
  readonly #parts: MasterParts;
  readonly #floor: Floor;
  readonly #owned = new DisposableStack();
  /** Voice detection and the wake word run here, on this machine, whichever provider recognises speech. */
  readonly #listener: Worker;
  /** A recording's voice detection has a worker of its own, so that it never holds up the microphone's. */
  readonly #recordings: Worker;
  /** This many utterances are being recognised. A recording waits for them. */
  #utterances = 0;
  readonly #recentSpeech = new RecentSpeech();
  // Each of these gives the provider that the settings name at that moment.
  readonly #speechToText: () => SpeechToText;
  readonly #textToSpeech: (binding?: Settings['text_to_speech']) => TextToSpeech;
  readonly #embeddings: () => Embeddings;
  readonly #routingEmbeddings: () => Embeddings;

  constructor(parts: MasterParts) {
    const { env, places, settings, tell, smallModel } = parts;
    this.#parts = parts;
    this.#floor = new Floor(settings);
    this.#listener = this.#newWorker();
    this.#recordings = this.#newWorker();
    this.#recordings.restAfterMs = 60_000;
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
      convert: this.#convert.bind(this),
      tell,
      signal: downloads.signal,
    });
    const speechToText = this.#port(SPEECH_TO_TEXT);
    const textToSpeech = this.#port(TEXT_TO_SPEECH);
    const embeddings = this.#port(EMBEDDINGS);
    this.#speechToText = () => speechToText(settings.current.speech_to_text);
    this.#textToSpeech = (binding = settings.current.text_to_speech) => textToSpeech(binding);
    this.#embeddings = () => embeddings(settings.current.embeddings);
    this.#routingEmbeddings = () => embeddings({ provider: 'embedded' });
    this.quickRecogniser = new QuickRecogniser({
      store: this.store,
      settings,
      speechToText: this.#speechToText,
      worker: this.#listener,
    });
    this.models = new LanguageModels({
      env,
      settings,
      floor: this.#floor,
      makeProvider: this.#port(LANGUAGE_MODELS),
      smallModel,
    });
  }

  /** Gives "" for sound with no speech in it, and sends such sound nowhere. */
  async transcribe(sound: Sound, signal?: AbortSignal): Promise<string> {
    const samples = resample(sound, HEARING_RATE);
    const chances = await this.#listener.run(
      'detectVoice',
      { model: this.#detectorPath, samples },
      { signal },
    );
    return this.recognise(
      speechSpans(chances).map(({ start, end }) => samples.slice(start, end)),
      signal,
    );
  }

  /** Gives the words in stretches of speech that have already been found. A short one favours the `commands`, or else the usual ones. */
  async recognise(
    spans: Float32Array[],
    signal?: AbortSignal,
    { commands, ...how }: Pick<Listening, 'hint' | 'isPartial'> & { commands?: string[] } = {},
  ): Promise<string> {
    if (spans.length === 0) return '';
    const provider = this.#speechToText();
    await enforceLocalOnly(this.#floor, 'speech to text', provider);
    const own = (await this.#parts.vocabulary?.()) ?? [];
    const vocabulary = [...own, ...shortCommandsFor(spans, this.#language, commands)];
    const listening = { ...how, language: this.#language, vocabulary, signal };
    this.#utterances++;
    const heard = await provider.recognise(spans, listening).finally(() => this.#utterances--);
    return withUsersSpelling(wordsOf(heard), own);
  }

  /** Gives the words of a recording of any length, with their times. It gives way to the user's own speech, and while `isBusy`. */
  async transcribeRecording(
    blocks: AsyncIterable<Block>,
    { onProgress, isBusy, signal = new AbortController().signal }: RecordingOptions,
  ): Promise<TimedWord[]> {
    const language = this.#language;
    let own: string[] | undefined;
    const recognise: RecordingParts['recognise'] = async (span, isAll) => {
      const provider = this.#speechToText();
      own ??= (await this.#parts.vocabulary?.()) ?? [];
      const vocabulary = [...own, ...(isAll ? shortCommandsFor([span], language) : [])];
      const heard = await giveWay(
        async (signal) => {
          await enforceLocalOnly(this.#floor, 'speech to text', provider);
          const listening = { language, vocabulary, signal };
          return (
            provider.recogniseInDetail?.(span, listening) ?? {
              text: await provider.recognise([span], listening),
            }
          );
        },
        {
          isBusy: () => this.#utterances > 0 || (isBusy?.() ?? false),
          breaksOff: provider.localModel !== undefined,
          signal,
        },
      );
      return { ...heard, text: withUsersSpelling(wordsOf(heard.text), own) };
    };
    const { words, isUnclear } = await transcribeRecording(blocks, {
      detectVoice: (samples) =>
        this.#recordings.run('detectVoice', { model: this.#detectorPath, samples }, { signal }),
      recognise,
      onProgress,
    });
    if (isUnclear) throw new UnclearSpeech(language);
    return words;
  }

  /** Tells whether `recognise` can follow the user as they speak, and so give the partial words too. */
  get keepsUp(): boolean {
    return this.#speechToText().keepsUp?.() ?? false;
  }

  /** Gives the chance of speech in each frame of the live microphone. */
  detectVoice(samples: Float32Array, fresh: boolean): Promise<number[]> {
    return this.#listener.run('detectVoice', {
      model: this.#detectorPath,
      samples,
      live: fresh ? 'start' : 'more',
    });
  }

  /** Gives the sound in pieces, as it is made. Every voice gets the numbers and symbols spelled out. */
  async speak(text: string, onSound: (sound: Sound) => void, signal?: AbortSignal): Promise<void> {
    const provider = this.#textToSpeech();
    await enforceLocalOnly(this.#floor, 'the voice', provider);
    const language = this.#language;
    const voice = JSON.stringify([this.#parts.settings.current.text_to_speech, language]);
    await this.#recentSpeech.speak(text, voice, onSound, (onSound) =>
      provider.speak(spellOut(text, language), { language, onSound, signal }),
    );
  }

  /** Makes a short sample of a voice of the catalogue, which must be installed, or else of the voice in the settings. */
  async sampleVoice(voice: string | undefined, signal: AbortSignal): Promise<Sound> {
    const own = this.#parts.settings.current.text_to_speech;
    const speed = 'speed' in own ? own.speed : 1;
    const provider = this.#textToSpeech(
      voice === undefined ? own : { provider: 'embedded', voice, speed },
    );
    await enforceLocalOnly(this.#floor, 'the voice', provider);
    const { text, language } = sampleSentence(this.#language);
    const pieces: Sound[] = [];
    await provider.speak(text, { language, signal, onSound: (piece) => pieces.push(piece) });
    const rate = pieces[0]?.rate ?? HEARING_RATE;
    return {
      rate,
      samples: Float32Array.from(pieces.flatMap((piece) => [...resample(piece, rate)])),
    };
  }

  /** This name changes whenever vectors from `embed` can't be compared with earlier ones. */
  get embedder(): string {
    const { provider, model } = this.#parts.settings.current.embeddings;
    return `${provider}:${model ?? ''}`;
  }

  /** Background work then leaves `embed` alone, since it may raise the keyring's prompt. */
  get embedderWaitsForKey(): boolean {
    return this.#embeddings().waitsForKey?.() ?? false;
  }

  async embed(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    const provider = this.#embeddings();
    await enforceLocalOnly(this.#floor, 'embeddings', provider);
    return provider.embed(texts, signal);
  }

  /** Embeds with the model that the router was trained on, which runs here whatever provider the user chose for memory. */
  embedForRouting(texts: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    return this.#routingEmbeddings().embed(texts, signal);
  }

  get hasRoutingEmbedder(): boolean {
    return this.#routingEmbeddings().localModel?.isInstalled() ?? false;
  }

  /** Tells where a port's data goes. `models.destination` does the same for a language model. */
  destination(port: 'speech_to_text' | 'text_to_speech' | 'embeddings'): Promise<Destination> {
    const providers = {
      speech_to_text: this.#speechToText,
      text_to_speech: this.#textToSpeech,
      embeddings: this.#embeddings,
    };
    return providers[port]().destination();
  }

  /** Downloads the speech and embedding models that a first answer needs. They are small, unless the settings name others. */
  async fetchHelpers(): Promise<void> {
    await this.#speechToText().localModel?.ensure();
    await this.quickRecogniser.fetch();
    await this.#textToSpeech().localModel?.ensure();
    await this.#routingEmbeddings().localModel?.ensure();
  }

  /** Downloads the large recogniser. It takes over from the small one as soon as it is installed. */
  async fetchBestRecogniser(): Promise<void> {
    await this.#speechToText().fetchBest?.();
    await this.quickRecogniser.fetchSpotter();
  }

  /** Names the models that the settings call for and that aren't on disk. */
  missingModels(): string[] {
    return [
      this.#speechToText().localModel,
      this.#textToSpeech().localModel,
      this.#routingEmbeddings().localModel,
      this.models.localModel(this.models.configured),
    ].flatMap((model) => (model && !model.isInstalled() ? model.name : []));
  }

  /** Downloads the named language model if it is an embedded one, and doesn't load it. */
  async fetchLanguageModel(name: string): Promise<void> {
    await this.models.localModel(name)?.ensure();
  }

  /** Loads the speech models that stay loaded, and fetches those that don't. */
  async warmSpeech(): Promise<void> {
    await this.detectVoice(new Float32Array(), false);
    await this.fetchHelpers();
    await this.quickRecogniser.warm();
    warmSpellOut(this.#language);
    await this.#textToSpeech().warm?.();
  }

  /** Loads the larger recogniser while the user speaks. */
  async warmRecogniser(): Promise<void> {
    await Promise.all([this.#speechToText().warm?.(), this.#parts.vocabulary?.()]);
  }

  [Symbol.dispose](): void {
    this.#owned.dispose();
  }

  get #language(): string {
    return this.#parts.settings.current.language;
  }

  get #detectorPath(): string {
    return join(this.#parts.places.app, 'dist', 'silero-vad.onnx');
  }

  /** Gives a port its own worker, and returns the function that makes its provider from a binding. */
  #port<Binding extends { provider: string }, Port>(
    list: ProviderList<Binding, Port>,
  ): (binding: Binding) => Port {
    const { env, places, settings } = this.#parts;
    const parts = {
      env,
      home: places.home,
      cache: places.promptCache,
      settings,
      floor: this.#floor,
      store: this.store,
      worker: this.#newWorker(),
    };
    return (binding) => providerFor(list, binding, parts);
  }

  #newWorker(): Worker {
    return this.#owned.use(
      new Worker(join(this.#parts.places.app, 'dist', 'worker.js'), this.#parts.log),
    );
  }

  async #convert(
    { title, conversion }: CatalogueEntry,
    folder: string,
    signal: AbortSignal,
  ): Promise<void> {
    if (!conversion) return;
    this.#parts.tell({ type: 'notice', level: 'info', text: `Preparing ${title}…` });
    using worker = this.#newWorker();
    await worker.run('convert', { folder, conversion }, { signal });
  }
}
