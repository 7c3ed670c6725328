import type { AssistantPart } from 'agent-harness';
import { CALL_CLOSE, CALL_OPEN, callsIn } from './plain-chat.ts';

const TAGS = {
  '<think>': 'thought',
  '</think>': 'prose',
  '<thought>': 'thought',
  '</thought>': 'prose',
  [CALL_OPEN]: 'call',
  [CALL_CLOSE]: 'prose',
} as const;
const TAG = new RegExp(Object.keys(TAGS).join('|'));

/** Splits a local model's stream into what to show, its thoughts and its calls, wherever the chunks are cut. */
export class TaggedText {
  readonly #onText: (text: string) => void;
  readonly #calls: string[] = [];
  #mode: 'prose' | 'thought' | 'call' = 'prose';
  #held = '';
  #shown = '';

  /** This text may be a thought with no opening tag. The first tag, or the end, tells. */
  #doubtful: string | undefined;
  #hasSeenTag = false;
  #startedInThought = false;

  constructor(onText: (text: string) => void, mayStartInThought = false) {
    this.#onText = onText;
    if (mayStartInThought) this.#doubtful = '';
  }

  /** Tells whether the first tag closed a thought that no tag had opened. */
  get startedInThought(): boolean {
    return this.#startedInThought;
  }

  push(chunk: string): void {
    this.#held += chunk;
    for (
      let tag;
      (tag = TAG.exec(this.#held));
      this.#held = this.#held.slice(tag.index + tag[0].length)
    ) {
      this.#take(this.#held.slice(0, tag.index));
      if (!this.#hasSeenTag) this.#settleStart(tag[0]);
      const next = TAGS[tag[0] as keyof typeof TAGS];
      const isCallTag = tag[0] === CALL_OPEN || tag[0] === CALL_CLOSE;
      // A call that the model only thinks about is not one, and a call's input may quote a thought's tag.
      if (this.#mode === (isCallTag ? 'thought' : 'call')) this.#take(tag[0]);
      else if ((this.#mode = next) === 'call') this.#calls.push('');
    }
    const start = this.#held.lastIndexOf('<');
    const mayBeTag =
      start >= 0 && Object.keys(TAGS).some((tag) => tag.startsWith(this.#held.slice(start)));
    const safe = mayBeTag ? start : this.#held.length;
    this.#take(this.#held.slice(0, safe));
    this.#held = this.#held.slice(safe);
  }

  finish(): AssistantPart[] {
    this.#take(this.#held);
    if (!this.#hasSeenTag) this.#settleStart(undefined);
    return [{ type: 'text', text: this.#shown.trimEnd() }, ...this.#calls.flatMap(callsIn)];
  }

  #settleStart(firstTag: string | undefined): void {
    const doubtful = this.#doubtful;
    this.#hasSeenTag = true;
    this.#doubtful = undefined;
    // A model that only talks about the tag has it in the middle of a line.
    const endsThought = doubtful !== undefined || this.#shown.endsWith('\n');
    this.#startedInThought = firstTag === '</think>' && endsThought;
    if (doubtful && !this.#startedInThought) this.#take(doubtful);
  }

  #take(text: string): void {
    if (this.#doubtful !== undefined) {
      this.#doubtful += text;
      return;
    }
    if (this.#mode === 'call') this.#calls.push(`${this.#calls.pop() ?? ''}${text}`);
    const visible = this.#shown === '' ? text.trimStart() : text;
    if (this.#mode !== 'prose' || visible === '') return;
    this.#shown += visible;
    this.#onText(visible);
  }
}
