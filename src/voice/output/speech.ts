import type { Sound } from '../../protocol/audio.ts';

export interface SpeechParts {
  synthesise: (text: string, onSound: (sound: Sound) => void, signal: AbortSignal) => Promise<void>;
  /** Queues sound behind what already plays, and resolves once it has been heard. It is a piece of the sentence. */
  play: (sound: Sound, signal: AbortSignal, sentence: string) => Promise<void>;
}

/** Enough to leave no gap, without synthesising a long reply that may be stopped. */
const SENTENCES_AHEAD = 2;

interface Sentence {
  text: string;
  /** In samples. */
  made: number;
  heard: number;
}

/** One reply being spoken. Each sentence is synthesised while the one before it plays. */
export class Speech {
  readonly #parts: SpeechParts;
  readonly #signal: AbortSignal;
  readonly #sentences: Sentence[] = [];
  readonly #playing: Promise<unknown>[] = [];
  #queue = Promise.resolve();
  #failure: { error: unknown } | undefined;

  constructor(parts: SpeechParts, signal: AbortSignal) {
    this.#parts = parts;
    this.#signal = signal;
  }

  /** The words that have been heard, to within a second or so. */
  get heard(): string {
    return this.#sentences
      .flatMap(({ text, made, heard }) =>
        text.split(' ').filter((_, at, words) => at < (words.length * heard) / made),
      )
      .join(' ');
  }

  say(text: string): void {
    const fail = (error: unknown): void => {
      this.#failure ??= { error };
    };
    this.#queue = this.#queue
      .then(async () => {
        if (this.#playing.length > SENTENCES_AHEAD) await this.#playing.shift();
        if (!this.#signal.aborted && !this.#failure)
          await this.#speak({ text, made: 0, heard: 0 }, fail);
      })
      .catch(fail);
  }

  /** Resolves when all has been heard or the speech was stopped. Rejects if it couldn't be spoken. */
  async finished(): Promise<void> {
    await this.#queue;
    await Promise.all(this.#playing);
    if (this.#failure && !this.#signal.aborted) throw this.#failure.error;
  }

  async #speak(sentence: Sentence, fail: (error: unknown) => void): Promise<void> {
    const pieces: Promise<void>[] = [];
    const play = (sound: Sound): void => {
      sentence.made += sound.samples.length;
      const count = (): void => {
        if (!this.#signal.aborted) sentence.heard += sound.samples.length;
      };
      pieces.push(this.#parts.play(sound, this.#signal, sentence.text).then(count, fail));
    };
    this.#sentences.push(sentence);
    await this.#parts
      .synthesise(sentence.text, play, this.#signal)
      .finally(() => this.#playing.push(Promise.all(pieces)));
  }
}
