import { addAbortListener } from 'node:events';
import type { Sound } from '../../protocol/audio.ts';

export interface SpeechParts {
  synthesise: (text: string, onSound: (sound: Sound) => void, signal: AbortSignal) => Promise<void>;
  /** Queues a piece of a sentence behind what already plays, and resolves once it has been heard. */
  play: (sound: Sound, signal: AbortSignal, sentence: string) => Promise<void>;
  /** This is called when the speech has something to say and is waiting for `start`. */
  onWantsToSpeak: () => void;
  /** This is called when the speech has nothing more to say for now. */
  onSilent: () => void;
}

/** This many sentences leave no gap, and avoid synthesising all of a long reply that may be stopped. */
const SENTENCES_AHEAD = 2;

interface Sentence {
  text: string;
  /** It is played as it is, in place of any words. */
  sound?: Sound;
  samplesMade: number;
  samplesHeard: number;
  /** It has been heard to its end, or dropped. */
  isOver: boolean;
}

/** Holds the work in progress from one `start` until the speech is suspended or falls silent. */
interface Airing {
  abort: AbortController;
  synthesising: Promise<void>;
  playing: Promise<unknown>[];
}

/**
 * Speaks one reply or announcement while it has the speaker. Each sentence is synthesised while the one before plays.
 */
export class Speech {
  readonly #parts: SpeechParts;
  readonly #signal: AbortSignal;
  readonly #sentences: Sentence[] = [];
  #airing: Airing | undefined;
  /** This is set for as long as something is left to say. */
  #busy: { over: PromiseWithResolvers<undefined>; listener: Disposable } | undefined;
  #isCutOff = false;
  /** Holds what it was given and didn't say, because it was cut off. */
  #leftOver: string[] = [];
  #failure: { error: unknown } | undefined;

  constructor(parts: SpeechParts, signal: AbortSignal) {
    this.#parts = parts;
    this.#signal = signal;
  }

  /** Gives the words that the user has heard, to within a second or so. */
  get heard(): string {
    return this.#sentences
      .flatMap(({ text, samplesMade, samplesHeard }) =>
        text.split(' ').filter((_, at, words) => at < (words.length * samplesHeard) / samplesMade),
      )
      .join(' ');
  }

  get sentencesLeft(): number {
    return this.#unheard().length;
  }

  get length(): number {
    return this.#sentences.length;
  }

  /** Checks whether the user has begun to hear the sentence at this index or a later one. */
  hasBegunFrom(sentence: number): boolean {
    return this.#sentences.slice(sentence).some(({ samplesMade }) => samplesMade > 0);
  }

  say(text: string, sound?: Sound): void {
    if (this.#isCutOff) this.#leftOver.push(text);
    if (this.#isCutOff || this.#failure || this.#signal.aborted) return;
    const sentence: Sentence = { text, sound, samplesMade: 0, samplesHeard: 0, isOver: false };
    this.#sentences.push(sentence);
    if (this.#airing) this.#air(sentence, this.#airing);
    if (this.#busy) return;
    const listener = addAbortListener(this.#signal, this.cutOff.bind(this));
    this.#busy = { over: Promise.withResolvers(), listener };
    this.#parts.onWantsToSpeak();
  }

  start(): void {
    const airing = { abort: new AbortController(), synthesising: Promise.resolve(), playing: [] };
    this.#airing = airing;
    for (const sentence of this.#unheard()) this.#air(sentence, airing);
  }

  /** The next `start` takes it up at the beginning of the sentence that it was in. */
  suspend(): void {
    this.#airing?.abort.abort();
    this.#airing = undefined;
  }

  /** Drops what is left, and whatever it is given until `goOn`. */
  cutOff(): void {
    this.#isCutOff = true;
    this.#leftOver.push(...this.#unheard().map(({ text }) => text));
    this.#fallSilent();
  }

  goOn(): void {
    this.#isCutOff = false;
    this.#leftOver = [];
  }

  /** Gives what it didn't get to say, from the start of the sentence in which it was cut off. */
  get leftOver(): string {
    return this.#leftOver.join(' ').trim();
  }

  /** Resolves when nothing is left to say. Rejects if it couldn't be spoken. */
  async finished(): Promise<'heard' | 'cut off'> {
    while (this.#busy) await this.#busy.over.promise;
    if (this.#failure && !this.#signal.aborted) throw this.#failure.error;
    return this.#isCutOff ? 'cut off' : 'heard';
  }

  #unheard(): Sentence[] {
    return this.#sentences.filter(({ isOver }) => !isOver);
  }

  #air(sentence: Sentence, airing: Airing): void {
    const { signal } = airing.abort;
    const fail = (error: unknown): void => {
      if (signal.aborted) return;
      this.#failure ??= { error };
      this.#fallSilent();
    };
    airing.synthesising = airing.synthesising
      .then(async () => {
        if (airing.playing.length > SENTENCES_AHEAD) await airing.playing.shift();
        if (signal.aborted) return;
        const pieces = await this.#synthesise(sentence, signal, fail);
        airing.playing.push(Promise.all(pieces).then(this.#onHeard.bind(this, sentence, signal)));
      })
      .catch(fail);
  }

  /** Plays each piece as soon as it is made, and gives a promise for each that resolves once it has played. */
  async #synthesise(
    sentence: Sentence,
    signal: AbortSignal,
    fail: (error: unknown) => void,
  ): Promise<Promise<void>[]> {
    sentence.samplesMade = sentence.samplesHeard = 0;
    const pieces: Promise<void>[] = [];
    const play = (sound: Sound): void => {
      if (signal.aborted) return;
      sentence.samplesMade += sound.samples.length;
      const count = (): void => {
        if (!signal.aborted) sentence.samplesHeard += sound.samples.length;
      };
      pieces.push(this.#parts.play(sound, signal, sentence.text).then(count, fail));
    };
    if (sentence.sound) play(sentence.sound);
    else await this.#parts.synthesise(sentence.text, play, signal);
    return pieces;
  }

  #onHeard(sentence: Sentence, signal: AbortSignal): void {
    if (signal.aborted) return;
    sentence.isOver = true;
    if (this.#unheard().length > 0) return;
    // Nothing is playing, so there is nothing to abort.
    this.#airing = undefined;
    this.#fallSilent();
  }

  #fallSilent(): void {
    this.suspend();
    for (const sentence of this.#unheard()) sentence.isOver = true;
    const busy = this.#busy;
    if (!busy) return;
    this.#busy = undefined;
    busy.listener[Symbol.dispose]();
    this.#parts.onSilent();
    busy.over.resolve(undefined);
  }
}
