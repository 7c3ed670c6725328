import type { CallForm, ReplyRules } from '../../../protocol/worker.ts';
import { CALL_OPEN, NO_TOOL, parseJson } from '../plain-chat.ts';

/** With no form to hold a call to, the model is kept from opening one, and from starting with a made-up tool's name. */
const WORDS_ONLY = 'root ::= [^a-z<] [^<]*\n';
const ANYTHING = '[^\\x00]*';

type State =
  | { in: 'the start' | 'the start of a line' | 'a line' | 'the end' }
  | { in: 'a name'; grammar: string }
  | { in: 'arguments'; grammar: string; name: string };

/**
 * Follows a reply as it is generated, and holds its calls to their forms. A call is a line such as `wash {"n": 2}`.
 * The guide writes the parts that leave the model no choice, because reading a token is quicker than writing one.
 */
export class ReplyGuide {
  readonly calls: { name: string; input: string }[] = [];
  readonly #oneCall: boolean;
  #mayTalk: boolean;
  readonly #avoid: readonly string[];
  readonly #onProse: (text: string) => void;
  #forms: readonly CallForm[];
  #state: State = { in: 'the start' };
  /** This holds the call so far, or prose that may yet turn out to open one. */
  #held = '';

  constructor({ forms, oneCall, start, avoid }: ReplyRules, onProse: (text: string) => void) {
    const mustChoose = start === 'a choice';
    this.#mayTalk = start !== 'a call or nothing';
    this.#forms = mustChoose ? [...forms, { name: NO_TOOL, opening: '', rules: '' }] : forms;
    this.#oneCall = oneCall;
    this.#avoid = avoid;
    this.#onProse = onProse;
    if (mustChoose) this.#state = this.#nameAfter('');
  }

  /** The next token must fit this grammar, counted from the token at which it came into force. */
  get grammar(): string | undefined {
    if (this.#forms.length === 0) return WORDS_ONLY;
    // A sentence starts with a capital, so a small letter can only be a tool's name.
    if (this.#state.in === 'the start')
      return `root ::= ([^a-z<] | "${CALL_OPEN}" | ${this.#namesAfter('')}) ${ANYTHING}\n`;
    return 'grammar' in this.#state ? this.#state.grammar : undefined;
  }

  /** The next token should be less likely if it starts one of these. */
  get discouraged(): readonly string[] {
    if (this.#state.in === 'arguments') return this.#avoid;
    // Tools are offered only where one is likely, and a small model would sooner make up an answer than use it.
    if (this.#state.in === 'a name')
      return Array.from(NO_TOOL, (_, at) => NO_TOOL.slice(0, at + 1));
    // A tag that is spelled out is more often a made-up result than a call.
    return this.#state.in === 'the start' ? ['<'] : [];
  }

  get hasEnded(): boolean {
    return this.#state.in === 'the end';
  }

  /** Takes what the model wrote, and gives the text that it is to read in its place. */
  push(piece: string): string {
    const before = this.#held;
    this.#held += piece;
    const state = this.#state;
    if (state.in === 'a name') return this.#finishName(before) ?? piece;
    if (state.in !== 'arguments') return this.#openCall(before) ?? this.#passOn(piece);
    if (parseJson(this.#held)) {
      this.calls.push({ name: state.name, input: this.#held });
      this.#mayTalk = false;
      this.#enter({ in: this.#oneCall ? 'the end' : 'the start of a line' });
    }
    return piece;
  }

  finish(): void {
    if (!('grammar' in this.#state) && this.#mayTalk) this.#onProse(this.#held);
  }

  #openCall(before: string): string | undefined {
    const text = this.#held;
    if (this.#forms.length === 0) return undefined;
    const tag = text.indexOf(CALL_OPEN);
    // Many models were trained to open a call with this tag, and may do so from habit.
    if (tag >= 0) {
      if (this.#mayTalk) this.#onProse(text.slice(0, tag));
      this.#enter(this.#nameAfter(''));
      return `${text.slice(before.length, tag + CALL_OPEN.length)}\n`;
    }
    const isName =
      this.#state.in === 'the start'
        ? /^[a-z]/.test(text)
        : this.#state.in === 'the start of a line' &&
          this.#forms.some(({ name }) => text.startsWith(`${name} {`));
    if (!isName) return undefined;
    this.#state = this.#nameAfter(text);
    return this.#finishName(before) ?? text.slice(before.length);
  }

  #finishName(before: string): string | undefined {
    const [form, another] = this.#formsFor(this.#held);
    if (!form || another) return undefined;
    const { name, opening, rules } = form;
    this.#forms = name === NO_TOOL ? [] : this.#forms.filter((other) => other.name !== NO_TOOL);
    if (name === NO_TOOL) {
      this.#enter({ in: 'a line' });
      return `${NO_TOOL}\n`.slice(before.length);
    }
    // A brace that the model writes itself shares a token with what follows, as it did in training.
    const start = opening || (before.length >= name.length ? ' {' : '');
    const grammar = `root ::= ${start ? '' : '" {" '}rest\n${rules}`;
    this.#enter({ in: 'arguments', name, grammar }, start);
    return (name + start).slice(before.length);
  }

  /** Only another call may follow a call. Small models would go on to make up its result. */
  #passOn(piece: string): string {
    const text = this.#held;
    const mayBeTag = text.includes('<') && CALL_OPEN.startsWith(text.slice(text.lastIndexOf('<')));
    const mayBeName = this.#state.in !== 'a line' && this.#formsFor(text).length > 0;
    if (this.#state.in === 'the start') this.#state = { in: 'the start of a line' };
    if (mayBeTag || mayBeName) return piece;
    if (!this.#mayTalk) this.#enter({ in: text.trim() ? 'the end' : 'the start of a line' });
    else {
      this.#onProse(text);
      this.#enter({ in: text.endsWith('\n') ? 'the start of a line' : 'a line' });
    }
    return piece;
  }

  #formsFor(text: string): CallForm[] {
    return this.#forms.filter(
      ({ name }) => `${name} {`.startsWith(text) || text.startsWith(`${name} {`),
    );
  }

  #nameAfter(text: string): State {
    return { in: 'a name', grammar: `root ::= (${this.#namesAfter(text)}) ${ANYTHING}\n` };
  }

  #namesAfter(text: string): string {
    return this.#formsFor(text)
      .map(({ name }) => JSON.stringify(`${name} {`.slice(text.length)))
      .join(' | ');
  }

  #enter(state: State, held = ''): void {
    this.#state = state;
    this.#held = held;
  }
}
