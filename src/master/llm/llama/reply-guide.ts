import type { CallForm } from '../../../protocol/worker.ts';
import { CALL_CLOSE, CALL_OPEN, NAME_OPEN, parseJson } from '../plain-chat.ts';

/** A reply that starts with this much of the tag can only be a call. */
const SURELY_A_CALL = '<tool';
/** With no form to hold a call to, the model is kept from opening one. */
const NO_TAGS = 'root ::= [^<]*\n';

type State =
  | { in: 'prose' | 'after a call' | 'the end' }
  | { in: 'name'; grammar: string }
  | { in: 'arguments'; grammar: string };

/**
 * Follows a reply as it is generated, and holds its calls to their forms. It writes the parts of a call that leave
 * the model no choice, because reading a token takes a model a fraction of the time that writing one does.
 */
export class ReplyGuide {
  readonly #forms: readonly CallForm[];
  readonly #oneCall: boolean;
  #state: State = { in: 'prose' };
  /** This holds the prose so far, or the call so far. */
  #text = '';

  constructor(forms: readonly CallForm[], oneCall: boolean) {
    this.#forms = forms;
    this.#oneCall = oneCall;
  }

  /** The next token must fit this grammar, counted from the token at which it came into force. */
  get grammar(): string | undefined {
    if (this.#forms.length === 0) return NO_TAGS;
    return 'grammar' in this.#state ? this.#state.grammar : undefined;
  }

  get hasEnded(): boolean {
    return this.#state.in === 'the end';
  }

  /** Takes what the model wrote, and gives the text that stands in its place. */
  push(piece: string): string {
    const before = this.#text;
    this.#text += piece;
    switch (this.#state.in) {
      case 'name':
        return this.#finishName(before) ?? piece;
      case 'arguments':
        if (!parseJson(this.#text)) return piece;
        // The tag is closed here, since small models close it wrongly.
        this.#enter({ in: this.#oneCall ? 'the end' : 'after a call' }, '');
        return `${piece}\n${CALL_CLOSE}`;
      case 'prose':
        return this.#openCall(before) ?? piece;
      default:
        return this.#openCall(before) ?? this.#betweenCalls(piece);
    }
  }

  #openCall(before: string): string | undefined {
    const text = this.#text;
    const start = text.trimStart() === SURELY_A_CALL ? text.indexOf('<') : text.indexOf(CALL_OPEN);
    if (start < 0 || this.#forms.length === 0) return undefined;
    const names = this.#forms.map(({ opening }) => JSON.stringify(opening.slice(NAME_OPEN.length)));
    this.#enter({ in: 'name', grammar: `root ::= ${names.join(' | ')}\n` }, NAME_OPEN);
    // Whatever shared a token with the tag was not chosen under the grammar, so it is dropped.
    const tag = (text.slice(0, start) + CALL_OPEN).slice(before.length);
    return tag + (this.#finishName('') ?? NAME_OPEN);
  }

  #finishName(before: string): string | undefined {
    const [form, another] = this.#forms.filter(({ opening }) => opening.startsWith(this.#text));
    if (!form || another) return undefined;
    this.#enter({ in: 'arguments', grammar: form.grammar }, form.opening);
    return form.opening.slice(before.length);
  }

  /** Only another call may follow a call. Small models would go on to make up its result. */
  #betweenCalls(piece: string): string {
    if (CALL_OPEN.startsWith(this.#text.trimStart())) return piece;
    this.#enter({ in: 'the end' }, '');
    return '';
  }

  #enter(state: State, text: string): void {
    this.#state = state;
    this.#text = text;
  }
}
