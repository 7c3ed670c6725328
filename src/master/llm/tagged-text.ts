import type { AssistantPart } from 'agent-harness';
import { CALL_CLOSE, CALL_OPEN, callsIn } from './plain-chat.ts';

const TAGS = {
  '<think>': 'thought',
  '</think>': 'prose',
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

  constructor(onText: (text: string) => void) {
    this.#onText = onText;
  }

  push(chunk: string): void {
    this.#held += chunk;
    for (
      let tag;
      (tag = TAG.exec(this.#held));
      this.#held = this.#held.slice(tag.index + tag[0].length)
    ) {
      this.#take(this.#held.slice(0, tag.index));
      const next = TAGS[tag[0] as keyof typeof TAGS];
      // A call that the model only thinks about is not one.
      if (this.#mode === 'thought' && tag[0] !== '</think>') continue;
      if ((this.#mode = next) === 'call') this.#calls.push('');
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
    return [{ type: 'text', text: this.#shown.trimEnd() }, ...this.#calls.flatMap(callsIn)];
  }

  #take(text: string): void {
    if (this.#mode === 'call') this.#calls.push(`${this.#calls.pop() ?? ''}${text}`);
    const visible = this.#shown === '' ? text.trimStart() : text;
    if (this.#mode !== 'prose' || visible === '') return;
    this.#shown += visible;
    this.#onText(visible);
  }
}
