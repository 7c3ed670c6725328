import { Sentences, sentencesOf } from '../voice/sentences.ts';

/** How long the stream must pause after a full stop before the sentence is taken as whole. */
const SETTLE_MS = 200;

export interface ReplySinks {
  show: (delta: string) => void;
  speak: (sentence: string) => void;
}

/** A turn's reply as it builds up: text for the screen, and sentences for the voice. */
export class Reply {
  readonly #sinks: ReplySinks;
  readonly #sentences = new Sentences();
  #text = '';
  #gap = '';
  #settling: NodeJS.Timeout | undefined;

  constructor(sinks: ReplySinks) {
    this.#sinks = sinks;
  }

  get text(): string {
    return this.#text.trim();
  }

  add(delta: string): void {
    this.#text += this.#gap + delta;
    this.#sinks.show(this.#gap + delta);
    this.#gap = '';
    this.#speak(this.#sentences.push(delta));
    this.#settling = setTimeout(() => {
      this.#speak(this.#sentences.settle());
    }, SETTLE_MS);
  }

  /** The model has stopped for now. Whatever it says later is a new paragraph. */
  endParagraph(): void {
    this.#speak(this.#sentences.flush());
    if (this.#text !== '') this.#gap = '\n\n';
  }

  /** Drops the sentence that was cut off, and says why the reply ends here. */
  breakOff(reason = ''): void {
    this.#sentences.flush();
    this.#text += `\n\n${reason}`;
    this.#speak(sentencesOf(reason));
  }

  #speak(sentences: string[]): void {
    clearTimeout(this.#settling);
    for (const sentence of sentences) this.#sinks.speak(sentence);
  }
}
