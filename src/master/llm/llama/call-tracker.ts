import { CALL_CLOSE, CALL_OPEN, parseJson } from '../plain-chat.ts';

/** Follows a reply as it is generated, to tell when the grammar of calls applies. */
export class CallTracker {
  #part: 'prose' | 'call' | 'after' = 'prose';
  #text = '';

  get inCall(): boolean {
    return this.#part === 'call';
  }

  /** Gives the text to pass on, or nothing when the reply should end here. */
  push(piece: string): string | undefined {
    const before = this.#text.length;
    this.#text += piece;
    if (this.#part === 'call') {
      if (!parseJson(this.#text)) return piece;
      // The tag is closed here, since small models close it wrongly.
      this.#enter('after');
      return piece + CALL_CLOSE;
    }
    const opensAt = this.#text.indexOf(CALL_OPEN);
    if (opensAt >= 0) {
      // What shares a token with the tag was not chosen under the grammar.
      const shown =
        this.#part === 'prose' ? piece.slice(0, opensAt + CALL_OPEN.length - before) : CALL_OPEN;
      this.#enter('call');
      return shown;
    }
    if (this.#part === 'prose') return piece;
    // After a call only another may follow. Small models go on to make up its result.
    return (CALL_CLOSE + CALL_OPEN).startsWith(this.#text.replace(/\s/g, '')) ? '' : undefined;
  }

  #enter(part: 'call' | 'after'): void {
    this.#part = part;
    this.#text = '';
  }
}
