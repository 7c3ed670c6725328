import type { Sound } from '../protocol/audio.ts';
import type { Job, JobInput, JobOutput, LlamaOptions } from '../protocol/worker.ts';
import type { VoiceStream } from './stt/silero.ts';
import { convertToGguf } from './llm/llama/convert.ts';
import { convertWhisper } from './stt/whisper/convert.ts';

export interface JobContext {
  signal: AbortSignal;
  onText: (text: string) => void;
  onSound: (sound: Sound) => void;
}

/** Keeps the engine that was last asked for. */
function latest<Key, Engine>(load: (key: Key) => Promise<Engine>): (key: Key) => Promise<Engine> {
  let loaded: { key: string; engine: Engine } | undefined;
  return async (key) => {
    if (loaded?.key !== JSON.stringify(key))
      loaded = { key: JSON.stringify(key), engine: await load(key) };
    return loaded.engine;
  };
}

// Imported late, so that each worker holds only the engines that it uses.
const silero = latest(async (path: string) => (await import('./stt/silero.ts')).Silero.load(path));
const whisper = latest(async (path: string) =>
  (await import('./stt/whisper/engine.ts')).Whisper.load(path),
);
const piper = latest(async (path: string) =>
  (await import('./tts/piper/engine.ts')).Piper.load(path),
);
const miniLm = latest(async (path: string) =>
  (await import('./embeddings/minilm.ts')).MiniLm.load(path),
);
const llama = latest(async (options: LlamaOptions) =>
  (await import('./llm/llama/engine.ts')).Llama.load(options),
);

let microphone: VoiceStream | undefined;

export const handlers: {
  [J in Job]: (input: JobInput<J>, context: JobContext) => Promise<JobOutput<J>>;
} = {
  async detectVoice({ model, samples, live }) {
    const stream = (live === 'more' && microphone) || (await silero(model)).stream();
    if (live) microphone = stream;
    return stream(samples);
  },
  async transcribe({ model, decoding, spans }, { signal }) {
    const engine = await whisper(model);
    return inTurn(spans, signal, (span) => engine.transcribe(span, decoding, signal));
  },
  async speak({ model, ...utterance }, { signal, onSound }) {
    for await (const sound of (await piper(model)).speak(utterance)) {
      signal.throwIfAborted();
      onSound(sound);
    }
  },
  async rehearse({ text }) {
    await (await import('./tts/piper/phonemes.ts')).phonemesOf(text, 'en-us');
  },
  async embed({ model, texts }, { signal }) {
    const engine = await miniLm(model);
    return inTurn(texts, signal, (text) => engine.embed(text));
  },
  generate: async (input, { signal, onText }) =>
    (await llama(input.model)).generate(input, signal, onText),
  warm: async ({ model, lines }, { signal }) => (await llama(model)).warm(lines, signal),
  async convert({ folder, conversion }) {
    if (conversion === 'whisper') convertWhisper(folder);
    else if (conversion === 'piper')
      await (await import('./tts/piper/convert.ts')).convertPiper(folder);
    else convertToGguf(folder, conversion === 'gguf-q4' ? 'q4' : 'q8');
  },
};

async function inTurn<T, R>(
  items: T[],
  signal: AbortSignal,
  work: (item: T) => Promise<R>,
): Promise<R[]> {
  const results: R[] = [];
  for (const item of items) {
    signal.throwIfAborted();
    results.push(await work(item));
  }
  return results;
}
