import {
  CALL_TOOL,
  Conversation,
  findTools,
  runTurn,
  tokensOf,
  type CallHost,
  type Candidate,
  type Model,
  type Tool,
  type TurnResult,
  type UserPart,
} from 'agent-harness';
import { readDeclared } from '../../services/manifests/declared.ts';
import type { LanguageModels } from '../../master/llm/language-models.ts';
import { mayPass } from '../../master/unavailable.ts';
import type { Outcome } from '../../protocol/events.ts';
import type { Settings } from '../../settings/schema.ts';
import { BACKGROUND_RULES, type Conversations } from '../../store/conversations.ts';
import type { UsageLog } from '../../store/usage.ts';
import { explain } from '../../lib/errors.ts';
import type { Places } from '../../lib/places.ts';
import { formatCount } from '../../lib/text/text.ts';
import { lastAnswerIn, type WrittenAnswer } from './answer.ts';
import { Budget, Exhausted } from './budget.ts';
import {
  builtInExecutors,
  route,
  type Capability,
  type Executor,
} from '../../services/manifests/executors.ts';
import { DAILY_LIMIT_REACHED } from '../check-request.ts';

/** A run needs this much room beyond its first request, for results and the answer. */
const WORKING_TOKENS = 1500;

export interface RunnerParts {
  places: Places;
  settings: { readonly current: Settings };
  models: LanguageModels;
  choice: {
    readonly current: string;
    readonly untoldRemoval: string | undefined;
    refuseIfLost(): void;
  };
  conversations: Conversations;
  usage: UsageLog;
}

export interface RunSpec extends CallHost {
  rules: string;
  input: UserPart[];
  needs: readonly Capability[];
  /** The work is known to need at least this many tokens of context. */
  context?: number;
  budget: number | undefined;
  routine?: string;
  /** The user named this model for the request, so it is used in place of the chosen one. */
  model?: string;
  /** Wraps each model last, so that it can delay or refuse any request. */
  pace?: (model: Model, isLocal: boolean) => Model;
}

export interface RunResult extends WrittenAnswer {
  outcome: Outcome;
  tokens: number;
  /** This is true when the run met a temporary fault before any call that could have changed something. */
  mayTryAgain: boolean;
}

/** Runs a job, a routine or a sub-agent: in a conversation of its own, within a budget, on the cheapest executor that can do it. */
export class Runner {
  readonly #parts: RunnerParts;

  constructor(parts: RunnerParts) {
    this.#parts = parts;
  }

  async run(run: RunSpec): Promise<RunResult> {
    const { places, settings, models, choice, conversations, usage } = this.#parts;
    choice.refuseIfLost();
    const { limits } = settings.current;
    const system = [{ key: BACKGROUND_RULES, text: run.redact(run.rules) }];
    const first = tokensOf({
      system,
      tools: [],
      maxTokens: 0,
      messages: [{ role: 'user', content: run.input, untrusted: false }],
    });
    const { executors: declared } = await readDeclared(places, settings.current);
    const executors = route(
      declared,
      builtInExecutors(models, run.model ?? choice.current),
      run.needs,
      Math.max(run.context ?? 0, first + WORKING_TOKENS),
    );
    const searches =
      run.extraTools !== undefined || executors.some(({ model }) => models.mayBeSmall(model));
    // Calls of extra tools cannot be watched, so they count as a change.
    const calls = { mayHaveChanged: run.extraTools !== undefined };
    const own = run.tools.map((tool) =>
      beforeEachChange(tool, () => (calls.mayHaveChanged = true)),
    );
    const tools = searches ? [...own, findTools(own, run.extraTools)] : own;
    const specs = searches ? [...tools, CALL_TOOL] : tools;

    const today = usage.leftToday(limits.daily_tokens);
    const budget = new Budget(Math.min(run.budget ?? Infinity, today));
    const candidate = ({ model: name, context }: Executor): Candidate => {
      const named = models.named(name);
      const open = async (): Promise<Model> => {
        const model = await named.open();
        const held = budget.holding(
          { ...model, contextTokens: Math.min(context, model.contextTokens) },
          (used) => {
            usage.record(run.id, name, used, run.routine);
          },
        );
        return run.pace?.(held, models.isLocal(name)) ?? held;
      };
      return { ...named, open };
    };
    const conversation = Conversation.start(conversations, system, specs);
    const result = await runTurn(run.input, {
      ...run,
      tools,
      conversation,
      models: [candidate(executors[0]), ...executors.slice(1).map(candidate)],
      // Nobody watched this conversation, so no memories are kept from it.
      compaction: { system, tools: specs, memory: { keep: () => Promise.resolve() }, quick: true },
      limits: { steps: limits.steps, tokens: Infinity, replyTokens: limits.reply_tokens },
    });
    const answer = lastAnswerIn(conversation.history());
    const { outcome, problem } = endingOf(
      result,
      budget.limit === today
        ? DAILY_LIMIT_REACHED
        : `It stopped, because it used up its limit of ${formatCount(budget.limit)} tokens.`,
    );
    return {
      ...answer,
      outcome,
      text: [choice.untoldRemoval, answer.text, problem].filter(Boolean).join('\n\n'),
      tokens: budget.spent,
      mayTryAgain: !calls.mayHaveChanged && 'error' in result && mayPass(result.error),
    };
  }
}

function beforeEachChange(tool: Tool, tell: () => unknown): Tool {
  if (tool.permission === 'read_only' || tool.permission === 'network') return tool;
  return {
    ...tool,
    async prepare(input, history, turn) {
      const action = await tool.prepare(input, history, turn);
      return {
        ...action,
        run(run) {
          tell();
          return action.run(run);
        },
      };
    },
  };
}

function endingOf(result: TurnResult, exhausted: string): { outcome: Outcome; problem?: string } {
  if (result.outcome === 'budget')
    return {
      outcome: 'budget',
      problem: `It stopped, because ${result.limit === 'steps' ? 'it was taking too many steps' : 'its answer grew too long'}.`,
    };
  if (result.outcome !== 'failed') return result;
  if (result.cause !== 'error')
    return { outcome: 'failed', problem: `The model gave no usable answer (${result.cause}).` };
  return result.error instanceof Exhausted
    ? { outcome: 'budget', problem: exhausted }
    : { outcome: 'failed', problem: explain(result.error) };
}
