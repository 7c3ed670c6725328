import {
  getLlama,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  resolveChatWrapper,
  TokenBias,
  type ChatHistoryItem,
  type ChatWrapper,
  type LlamaContextSequence,
  type Token,
} from 'node-llama-cpp';
import type {
  ChatLine,
  LlamaOptions,
  WorkerInput,
  WorkerOutput,
} from '../../../protocol/worker.ts';
import { ReplyGuide } from './reply-guide.ts';
import { loadPrompt, savedPromptFile, savePrompt } from './saved-prompt.ts';

/** The prompt is evaluated in pieces of this many tokens, and can be cancelled between them. */
const PIECE = 64;
const LEAST_REPLY = 64;
/** This takes a token's odds down 150 times, which still lets the model insist on it. */
const DISCOURAGED = -5;

/** Runs a language model with one context, which keeps what it has evaluated from one request to the next. */
export class Llama {
  readonly #sequence: LlamaContextSequence;
  readonly #template: ChatWrapper;
  readonly #options: LlamaOptions;

  private constructor(sequence: LlamaContextSequence, options: LlamaOptions) {
    this.#options = options;
    this.#sequence = sequence;
    this.#template = resolveChatWrapper(sequence.model, {
      customWrapperSettings: { qwen: { thoughts: 'discourage' } },
    });
  }

  static async load(options: LlamaOptions): Promise<Llama> {
    const { path, gpu, context } = options;
    const llama = await getLlama({
      gpu: gpu && 'auto',
      build: 'never',
      skipDownload: true,
      progressLogs: false,
      logLevel: LlamaLogLevel.error,
    });
    // The library's default is at least four threads, which on fewer cores is many times slower.
    llama.maxThreads = llama.cpuMathCores;
    const model = await llama.loadModel({ modelPath: path });
    // On a processor, flash attention is slower for the few dozen tokens that a request adds.
    const flashAttention = llama.gpu === false ? false : 'auto';
    const opened = await model.createContext({ contextSize: context, flashAttention });
    return new Llama(opened.getSequence(), options);
  }

  /** Evaluates all that will come before the user's next words. */
  async warm({ lines, fixedLines }: WorkerInput<'warm'>, signal: AbortSignal): Promise<void> {
    const tokens = this.#tokensBeforeRequest(lines);
    if (tokens.length >= this.#sequence.contextSize) return;
    await this.#restore(lines.slice(0, fixedLines), signal);
    await this.#evaluate(tokens, signal);
  }

  /** Generates free text, except that a call is held to one of the forms. */
  async generate(
    { lines, fixedLines, rules, maxTokens }: WorkerInput<'generate'>,
    signal: AbortSignal,
    onText: (text: string) => void,
  ): Promise<WorkerOutput<'generate'>> {
    const { model, contextSize } = this.#sequence;
    const prompt = this.#tokenise(lines);
    const room = contextSize - prompt.length - 1;
    if (room < LEAST_REPLY)
      return { stop: 'context_full', calls: [], usage: { input: 0, cached: 0, output: 0 } };
    const evaluated = await this.#restore(lines.slice(0, fixedLines), signal);
    const kept = await this.#evaluate(prompt.slice(0, -1), signal);
    const cached = Math.max(0, kept - evaluated);

    const reply = new ReplyGuide(rules, onText);
    const output: Token[] = [];
    let unread = prompt.slice(-1);
    let undecoded: Token[] = [];
    let held: { grammar: string; state: LlamaGrammarEvaluationState } | undefined;
    while (!reply.hasEnded && output.length < Math.min(maxTokens, room)) {
      const { grammar } = reply;
      if (grammar !== held?.grammar)
        held = grammar === undefined ? undefined : { grammar, state: await this.#start(grammar) };
      const token = await this.#next(unread, held?.state, reply.discouraged);
      signal.throwIfAborted();
      if (token === undefined) break;
      const before = output.slice(-4 - undecoded.length, output.length - undecoded.length);
      let piece = model.detokenize([...undecoded, token], true, before);
      // A character may span several tokens.
      undecoded = piece.endsWith('\ufffd') && undecoded.length < 3 ? [...undecoded, token] : [];
      if (undecoded.length > 0) piece = '';

      const text = reply.push(piece);
      const tokensOf = (added: string): Token[] => model.tokenize(added, false, 'trimLeadingSpace');
      unread = text.startsWith(piece)
        ? [token, ...tokensOf(text.slice(piece.length))]
        : tokensOf(text);
      output.push(...unread);
    }
    reply.finish();
    const isCutOff = !reply.hasEnded && output.length >= Math.min(maxTokens, room);
    return {
      stop: isCutOff ? 'max_tokens' : 'end',
      calls: reply.calls,
      usage: { input: prompt.length - cached, cached, output: output.length },
    };
  }

  async #start(source: string): Promise<LlamaGrammarEvaluationState> {
    const { model } = this.#sequence;
    const grammar = await model.llama.createGrammar({ grammar: source });
    return new LlamaGrammarEvaluationState({ model, grammar });
  }

  /** Reads the tokens and gives the next one, or nothing when the model has finished. */
  async #next(
    tokens: Token[],
    grammarEvaluationState: LlamaGrammarEvaluationState | undefined,
    discouraged: readonly string[],
  ): Promise<Token | undefined> {
    const { model } = this.#sequence;
    const tokenBias = new TokenBias(model.tokenizer);
    for (const word of discouraged)
      for (const text of /\d/.test(word) ? [word] : [word, ` ${word}`])
        tokenBias.set(model.tokenize(text, false, 'trimLeadingSpace').slice(0, 1), {
          logit: DISCOURAGED,
        });
    // The likeliest token is always taken, because variety is worth nothing in a path or a fact.
    const options = { temperature: 0, grammarEvaluationState, tokenBias };
    for await (const token of this.#sequence.evaluate(tokens, options)) return token;
    return undefined;
  }

  /**
   * Makes the context start with the lines that never change, from disk if they are there. The file is written
   * while the context holds nothing else. Gives the number of tokens that had to be evaluated.
   */
  async #restore(fixed: ChatLine[], signal: AbortSignal): Promise<number> {
    if (fixed.length === 0) return 0;
    const tokens = this.#tokensBeforeRequest(fixed);
    const isThere = (): boolean =>
      this.#sequence.compareContextTokens(tokens).firstDifferentIndex >= tokens.length;
    if (isThere()) return 0;
    const { llamaCppRelease, gpu } = this.#sequence.model.llama;
    const engine = [llamaCppRelease, gpu, this.#sequence.context.flashAttention];
    const file = await savedPromptFile(this.#options, engine, tokens);
    await loadPrompt(this.#sequence, file);
    if (isThere()) return 0;
    const kept = await this.#evaluate(tokens, signal);
    await savePrompt(this.#sequence, file);
    return tokens.length - kept;
  }

  #tokensBeforeRequest(lines: ChatLine[]): Token[] {
    const [a = [], b = []] = ['a', 'b'].map((text) =>
      this.#tokenise([...lines, { role: 'user', text }]),
    );
    return a.slice(
      0,
      a.findIndex((token, index) => token !== b[index]),
    );
  }

  #tokenise(lines: ChatLine[]): Token[] {
    const chatHistory = [...lines, { role: 'assistant', text: '' } as const].map(
      ({ role, text }): ChatHistoryItem =>
        role === 'assistant'
          ? { type: 'model', response: text ? [text] : [] }
          : { type: role, text },
    );
    return this.#template
      .generateContextState({ chatHistory })
      .contextText.tokenize(this.#sequence.model.tokenizer);
  }

  /** Gives the number of tokens that were already there. */
  async #evaluate(tokens: Token[], signal: AbortSignal): Promise<number> {
    await this.#sequence.adaptStateToTokens(tokens, false);
    const kept = this.#sequence.nextTokenIndex;
    for (let at = kept; at < tokens.length; at += PIECE) {
      signal.throwIfAborted();
      await this.#sequence.evaluateWithoutGeneratingNewTokens(tokens.slice(at, at + PIECE));
    }
    return kept;
  }
}
