import {
  getLlama,
  LlamaGrammarEvaluationState,
  LlamaLogLevel,
  resolveChatWrapper,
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
import { CallTracker } from './call-tracker.ts';

/** The prompt is evaluated in pieces of this many tokens, and can be cancelled between them. */
const PIECE = 32;
const LEAST_REPLY = 64;

/** Runs a language model with one context, which keeps what it has evaluated from one request to the next. */
export class Llama {
  readonly #sequence: LlamaContextSequence;
  readonly #template: ChatWrapper;

  private constructor(sequence: LlamaContextSequence) {
    this.#sequence = sequence;
    this.#template = resolveChatWrapper(sequence.model, {
      customWrapperSettings: { qwen: { thoughts: 'discourage' } },
    });
  }

  static async load({ path, gpu, context }: LlamaOptions): Promise<Llama> {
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
    return new Llama((await model.createContext({ contextSize: context })).getSequence());
  }

  /** Evaluates all that will come before the user's next words. */
  async warm(lines: ChatLine[], signal: AbortSignal): Promise<void> {
    const [a = [], b = []] = ['a', 'b'].map((text) =>
      this.#tokenise([...lines, { role: 'user', text }]),
    );
    const shared = a.slice(
      0,
      a.findIndex((token, index) => token !== b[index]),
    );
    if (shared.length < this.#sequence.contextSize) await this.#evaluate(shared, signal);
  }

  /** Generates free text, except that whatever follows a call's opening tag is held to the grammar. */
  async generate(
    { lines, grammar, maxTokens }: WorkerInput<'generate'>,
    signal: AbortSignal,
    onText: (text: string) => void,
  ): Promise<WorkerOutput<'generate'>> {
    const { model, contextSize } = this.#sequence;
    const prompt = this.#tokenise(lines);
    const room = contextSize - prompt.length - 1;
    if (room < LEAST_REPLY)
      return { stop: 'context_full', usage: { input: 0, cached: 0, output: 0 } };
    const cached = await this.#evaluate(prompt.slice(0, -1), signal);
    const calls = grammar === undefined ? undefined : await model.llama.createGrammar({ grammar });

    const output: Token[] = [];
    let state: LlamaGrammarEvaluationState | undefined;
    const reply = new CallTracker();
    let stop: 'end' | 'max_tokens' = 'end';
    let undecoded: Token[] = [];
    // The likeliest token is always taken, because variety is worth nothing in a path or a fact.
    const options = { temperature: 0, grammarEvaluationState: () => state };
    for await (const token of this.#sequence.evaluate(prompt.slice(-1), options)) {
      signal.throwIfAborted();
      let piece = model.detokenize(
        [...undecoded, token],
        true,
        output.slice(-4 - undecoded.length, output.length - undecoded.length),
      );
      output.push(token);
      // A character may span several tokens.
      undecoded = piece.endsWith('\ufffd') && undecoded.length < 3 ? [...undecoded, token] : [];
      if (undecoded.length > 0) piece = '';

      const shown = reply.push(piece);
      if (shown === undefined) break;
      onText(shown);
      if (!reply.inCall) state = undefined;
      else if (calls) state ??= new LlamaGrammarEvaluationState({ model, grammar: calls });
      if (output.length < Math.min(maxTokens, room)) continue;
      stop = 'max_tokens';
      break;
    }
    return { stop, usage: { input: prompt.length - cached, cached, output: output.length } };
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
