import type { Sound } from '../protocol/audio.ts';

export interface SpeechParts {
  synthesise: (sentence: string, signal: AbortSignal) => Promise<Sound>;
  /** Queues sound behind what already plays, and resolves once it has been heard. */
  play: (sound: Sound, signal: AbortSignal) => Promise<void>;
}

/** Enough to leave no gap, without synthesising a long reply that may be stopped. */
const SENTENCES_AHEAD = 2;

/** One reply being spoken. Each sentence is synthesised while the one before it plays. */
export class Speech {
  readonly #parts: SpeechParts;
  readonly #signal: AbortSignal;
  readonly #playing: Promise<void>[] = [];
  #queue = Promise.resolve();
  #failure: { error: unknown } | undefined;

  constructor(parts: SpeechParts, signal: AbortSignal) {
    this.#parts = parts;
    this.#signal = signal;
  }

  say(sentence: string): void {
    const fail = (error: unknown): void => {
      this.#failure ??= { error };
    };
    this.#queue = this.#queue
      .then(async () => {
        if (this.#playing.length > SENTENCES_AHEAD) await this.#playing.shift();
        if (this.#signal.aborted || this.#failure) return;
        const sound = await this.#parts.synthesise(sentence, this.#signal);
        this.#playing.push(this.#parts.play(sound, this.#signal).catch(fail));
      })
      .catch(fail);
  }

  /** Resolves when all has been heard or the speech was stopped. Rejects if it couldn't be spoken. */
  async finished(): Promise<void> {
    await this.#queue;
    await Promise.all(this.#playing);
    if (this.#failure && !this.#signal.aborted) throw this.#failure.error;
  }
}
