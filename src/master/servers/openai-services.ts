import { toFile } from 'openai';
import { decodeWav, encodeWav } from '../../lib/audio/wav.ts';
import type { Sound } from '../../protocol/audio.ts';
import type { Server } from '../../settings/schema.ts';
import { Problem } from '../../lib/errors.ts';
import type { Environment } from '../../lib/places.ts';
import { clientOf, problemOf } from './openai-client.ts';

/** Speech and embeddings from an OpenAI-compatible server. */
export class ServerServices {
  readonly #server: Server;
  readonly #env: Environment;

  constructor(server: Server, env: Environment) {
    this.#server = server;
    this.#env = env;
  }

  transcribe(sound: Sound, language: string, signal?: AbortSignal): Promise<string> {
    return this.#plainly(async (client) => {
      const file = await toFile(encodeWav(sound), 'speech.wav', { type: 'audio/wav' });
      const { model = 'whisper-1' } = this.#server;
      return (await client.audio.transcriptions.create({ file, model, language }, { signal })).text;
    });
  }

  async speak(
    input: string,
    { voice = 'alloy', speed }: { voice?: string; speed: number },
    signal?: AbortSignal,
  ): Promise<Sound> {
    const bytes = await this.#plainly(async (client) => {
      const { model = 'tts-1' } = this.#server;
      return (
        await client.audio.speech.create(
          { model, voice, input, response_format: 'wav', ...(speed !== 1 && { speed }) },
          { signal },
        )
      ).arrayBuffer();
    });
    try {
      return decodeWav(Buffer.from(bytes), '');
    } catch (error) {
      throw new Problem(
        "The speech server's answer is not a WAV file. Check that it can give one.",
        undefined,
        { cause: error },
      );
    }
  }

  embed(input: string[], signal?: AbortSignal): Promise<Float32Array[]> {
    return this.#plainly(async (client) => {
      const { model = '' } = this.#server;
      const { data } = await client.embeddings.create(
        { model, input, encoding_format: 'float' },
        { signal },
      );
      return data
        .toSorted((a, b) => a.index - b.index)
        .map(({ embedding }) => Float32Array.from(embedding));
    });
  }

  async #plainly<T>(work: (client: ReturnType<typeof clientOf>) => Promise<T>): Promise<T> {
    try {
      return await work(clientOf(this.#server, this.#env));
    } catch (error) {
      throw problemOf(error, this.#server, this.#env);
    }
  }
}
