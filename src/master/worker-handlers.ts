import { constants, setPriority } from 'node:os';
import type { Handlers } from '../protocol/rpc.ts';
import type { LlamaOptions, WorkerMethods } from '../protocol/worker.ts';
import type { VoiceStream } from './stt/silero.ts';
import { convertToGguf } from './llm/llama/convert.ts';
import { convertParakeet } from './stt/parakeet/convert.ts';
import { convertWhisper } from './stt/whisper/convert.ts';

/** Keeps the engine that was last asked for. */
function cacheLast<Key, Engine>(
  load: (key: Key) => Promise<Engine>,
): (key: Key) => Promise<Engine> {
  let loaded: { key: string; engine: Engine } | undefined;
  return async (key) => {
    if (loaded?.key !== JSON.stringify(key))
      loaded = { key: JSON.stringify(key), engine: await load(key) };
    return loaded.engine;
  };
}

// The engines are imported late, so that each worker holds only the engines that it uses.
const silero = cacheLast(async (path: string) =>
  (await import('./stt/silero.ts')).Silero.load(path),
);
const whisper = cacheLast(async (path: string) =>
  (await import('./stt/whisper/whisper.ts')).Whisper.load(path),
);
const parakeet = cacheLast(async (path: string) =>
  (await import('./stt/parakeet/parakeet.ts')).Parakeet.load(path),
);
const piper = cacheLast(async (path: string) =>
  (await import('./tts/piper/piper.ts')).Piper.load(path),
);
const miniLm = cacheLast(async (path: string) =>
  (await import('./embeddings/minilm.ts')).MiniLm.load(path),
);
const llama = cacheLast(async (options: LlamaOptions) =>
  (await import('./llm/llama/llama.ts')).Llama.load(options),
);

let microphone: VoiceStream | undefined;

export const handlers: Handlers<WorkerMethods> = {
  async detectVoice({ model, samples, live }) {
    const stream = (live === 'more' && microphone) || (await silero(model)).stream();
    if (live) microphone = stream;
    return stream(samples);
  },
  async transcribe({ model, engine, decoding, spans }, { signal }) {
    if (engine === 'parakeet')
      return (await parakeet(model)).transcribeAll(spans, decoding, signal);
    const recogniser = await whisper(model);
    return mapInOrder(spans, signal, (span) => recogniser.transcribe(span, decoding, signal));
  },
  async speak({ model, ...utterance }, { signal, onProgress }) {
    for await (const sound of (await piper(model)).speak(utterance)) {
      signal.throwIfAborted();
      onProgress(sound);
    }
  },
  async rehearse({ text }) {
    await (await import('./tts/piper/phonemes.ts')).phonemesOf(text, 'en-us');
  },
  async embed({ model, texts }, { signal }) {
    const engine = await miniLm(model);
    return mapInOrder(texts, signal, (text) => engine.embed(text));
  },
  generate: async (input, { signal, onProgress }) =>
    (await llama(input.model)).generate(input, signal, onProgress),
  warm: async (input, { signal }) => (await llama(input.model)).warm(input, signal),
  async convert({ folder, conversion }) {
    // A conversion may run while the user talks to Jarvis.
    setPriority(constants.priority.PRIORITY_LOW);
    if (conversion === 'parakeet') convertParakeet(folder);
    else if (conversion === 'whisper') convertWhisper(folder);
    else if (conversion === 'piper')
      await (await import('./tts/piper/convert.ts')).convertPiper(folder);
    else convertToGguf(folder, conversion === 'gguf-q4' ? 'q4' : 'q8');
  },
};

async function mapInOrder<T, R>(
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
