import { join } from 'node:path';
import { abortable, type Model } from 'agent-harness';
import { resample } from '../audio/samples.ts';
import type { Sound } from '../protocol/audio.ts';
import { HEARING_RATE } from '../protocol/constants.ts';
import { modelNamed, type Settings } from '../settings/schema.ts';
import { Exit, Problem } from '../system/errors.ts';
import type { Log } from '../system/log.ts';
import type { Environment, Places } from '../system/places.ts';
import { CATALOGUE, type CatalogueEntry } from './models/catalogue.ts';
import { ModelStore, type ModelNews } from './models/model-store.ts';
import { claude } from './providers/claude.ts';
import { wordsOf } from './transcript.ts';
import { Worker } from './worker.ts';

export interface MasterParts {
  env: Environment;
  places: Places;
  settings: { readonly current: Settings };
  log: Log;
  tell: (news: ModelNews) => void;
}

/** The one facade for inference. Nothing else loads a model or picks a provider. */
export class Master {
  readonly #models: ModelStore;
  readonly #parts: MasterParts;
  readonly #voiceModel: string;
  readonly #workerScript: string;
  // Apart, so that a long reply being synthesised never delays hearing.
  readonly #ear: Worker;
  readonly #mouth: Worker;

  constructor(parts: MasterParts) {
    const { env, places, log, tell } = parts;
    this.#parts = parts;
    this.#voiceModel = join(places.app, 'dist', 'silero-vad.onnx');
    this.#workerScript = join(places.app, 'dist', 'worker.js');
    this.#ear = new Worker(this.#workerScript, log);
    this.#mouth = new Worker(this.#workerScript, log);
    this.#models = new ModelStore({
      catalogue: CATALOGUE,
      // Set-up links the second to the models that it fetched, for use under any other HOME.
      folders: [places.models, join(places.app, '.runtime', 'models')],
      hub: env.HF_ENDPOINT?.replace(/\/+$/, '') || 'https://huggingface.co',
      convert: (entry, folder) => this.#convert(entry, folder),
      tell,
    });
  }

  /** The language model of that name, or the one in the settings. */
  model(name?: string): Model {
    const { model, models } = this.#parts.settings.current;
    const binding = modelNamed(name ?? model ?? 'claude', models);
    if (binding) return claude(binding, this.#parts.env);
    const known = [...new Set([...Object.keys(models), 'claude'])].join(', ');
    throw new Problem(
      `There is no model named ${String(name)}. Choose from: ${known}.`,
      Exit.usage,
    );
  }

  /** Gives "" for sound with no speech in it. */
  async transcribe(sound: Sound, signal?: AbortSignal): Promise<string> {
    const samples = resample(sound, HEARING_RATE);
    const model = await until(signal, this.#recogniser());
    const job = this.#ear.run('transcribe', { model, voiceModel: this.#voiceModel, samples });
    return wordsOf(await until(signal, job));
  }

  /** The chance of speech in each frame of the live microphone. */
  detectVoice(samples: Float32Array, fresh: boolean): Promise<number[]> {
    return this.#ear.run('detectVoice', { model: this.#voiceModel, samples, fresh });
  }

  async speak(text: string, signal?: AbortSignal): Promise<Sound> {
    const model = await until(signal, this.#voice());
    return until(signal, this.#mouth.run('speak', { model, text }));
  }

  async fetchSpeech(): Promise<void> {
    await this.#recogniser();
    await this.#voice();
  }

  /** Loads the speech models, so that the first spoken turn is as quick as the rest. */
  async warmSpeech(): Promise<void> {
    await this.transcribe({ samples: new Float32Array(), rate: HEARING_RATE });
    await this.speak('Ready.');
  }

  [Symbol.dispose](): void {
    this.#ear.close();
    this.#mouth.close();
  }

  #recogniser(): Promise<string> {
    return this.#models.ensure('recogniser', this.#parts.settings.current.speech_to_text.model);
  }

  #voice(): Promise<string> {
    return this.#models.ensure('voice', this.#parts.settings.current.text_to_speech.voice);
  }

  async #convert({ kind, id }: CatalogueEntry, folder: string): Promise<void> {
    if (kind !== 'recogniser') return;
    this.#parts.tell({ type: 'notice', level: 'info', text: `Preparing ${id}…` });
    const worker = new Worker(this.#workerScript, this.#parts.log);
    await worker.run('convertWhisper', { folder }).finally(() => {
      worker.close();
    });
  }
}

function until<T>(signal: AbortSignal | undefined, work: Promise<T>): Promise<T> {
  return signal ? abortable(work, signal) : work;
}
