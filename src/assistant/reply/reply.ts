import { Sentences, sentencesOf } from './sentences.ts';

/** The stream must pause this long after a full stop before the sentence counts as complete. */
const SETTLE_MS = 200;

export interface ReplySinks {
  show: (delta: string) => void;
  /** This gets whole sentences, which the turn reports as spoken. */
  tell: (sentence: string) => void;
  /** This gets the same words, but with the first clause sent separately so that speech starts sooner. */
  speak: (words: string) => void;
}

/** Builds up a turn's reply as text for the screen and as sentences for the voice. */
export class Reply {
  readonly #sinks: ReplySinks;
  readonly #sentences = new Sentences();
  readonly #clauses = new Sentences(true);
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
    this.#take((cutter) => cutter.push(delta));
    this.#settling = setTimeout(() => {
      this.#take((cutter) => cutter.settle());
    }, SETTLE_MS);
  }

  /** The model has stopped for now. Whatever it says later is a new paragraph. */
  endParagraph(): void {
    this.#take((cutter) => cutter.flush());
    if (this.#text !== '') this.#gap = '\n\n';
  }

  /** Drops the sentence that was cut off, and says why the reply ends here. */
  breakOff(reason = ''): void {
    for (const cutter of [this.#sentences, this.#clauses]) cutter.flush();
    this.#text += `\n\n${reason}`;
    this.#take(() => sentencesOf(reason));
  }

  #take(cut: (cutter: Sentences) => string[]): void {
    clearTimeout(this.#settling);
    for (const words of cut(this.#clauses)) this.#sinks.speak(words);
    for (const sentence of cut(this.#sentences)) this.#sinks.tell(sentence);
  }
}
