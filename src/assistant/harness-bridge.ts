import { firstRequestOf, runTurn, type Candidate, type TurnResult } from 'agent-harness';
import { attempt } from '../lib/errors.ts';
import type { Log } from '../lib/log.ts';
import type { Programs } from '../lib/processes/programs.ts';
import type { Redact } from '../lib/secrets/keys.ts';
import type { LanguageModels } from '../master/llm/language-models.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import type { Memory } from '../services/memory/memory.ts';
import type { Clock, Now } from '../services/time/clock.ts';
import type { Workspace } from '../services/workspace/workspace.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Conversations } from '../store/conversations.ts';
import type { UsageLog } from '../store/usage.ts';
import { HOUSEKEEPING } from '../store/journal.ts';
import { fitToModel } from './attachments.ts';
import { EarlyRequest, type PlannedRequest } from './early-request.ts';
import { checkUnlocked, whileUnlocked } from './check-request.ts';
import { lastAnswerIn, type WrittenAnswer } from './jobs/answer.ts';
import type { Jobs } from './jobs/jobs.ts';
import type { JobPace } from './jobs/pace.ts';
import type { LiveConversation } from './live-conversation.ts';
import type { ModelChoice } from './model-choice.ts';
import type { Opening, Openings } from './openings.ts';
import type { Toolbox } from './toolbox.ts';
import type { ModelWork, Turn } from './turn.ts';

export interface BridgeParts {
  settings: SettingsFile;
  workspace: Workspace;
  models: LanguageModels;
  choice: ModelChoice;
  toolbox: Toolbox;
  live: LiveConversation;
  openings: Openings;
  conversations: Conversations;
  memory: Memory;
  usage: UsageLog;
  jobs: Pick<Jobs, 'tellConversation' | 'hasNews'>;
  jobPace: JobPace;
  lock: ScreenLock;
  programs: Programs;
  clock: Clock;
  redact: Redact;
  log: Log;
}

/** The `answer` is for a turn that has become a job, and so has no card to stream it to. */
export type BridgeResult = { answer?: WrittenAnswer } & (
  | TurnResult
  /** Jarvis has asked the user something, and listens for the answer. */
  | { outcome: 'done'; hasAsked: true }
  | { outcome: 'budget'; limit: 'day' }
  /** It has no `error`, which would be logged, since a call's result can hold the user's words. */
  | { outcome: 'failed'; cause: 'call'; text: string }
);

/** Gives the harness what a turn needs from Jarvis: the prompt, the tools, the models and the gate. */
export class HarnessBridge {
  readonly #parts: BridgeParts;

  constructor(parts: BridgeParts) {
    this.#parts = parts;
  }

  async askModel(turn: Turn): Promise<BridgeResult> {
    const { live } = this.#parts;
    if (!turn.request.once) live.hold(turn.id);
    try {
      return await this.#askModel(turn);
    } finally {
      await live.release(turn.id);
    }
  }

  /** Sends a request that the user may not have finished. Nothing comes of it unless a turn takes it up. */
  askEarly(request: TurnRequest): EarlyRequest {
    const { usage, clock, log } = this.#parts;
    const now = clock();
    return new EarlyRequest({
      now,
      plan: (signal) => this.#planEarly(request, now, signal),
      onWasted(name, tokens) {
        log.info('an early request was dropped');
        if (tokens) attempt(usage.record.bind(usage, HOUSEKEEPING, name, tokens));
      },
    });
  }

  async #planEarly(
    request: TurnRequest,
    now: Now,
    signal: AbortSignal,
  ): Promise<PlannedRequest | undefined> {
    const { settings, models, choice, openings, memory, jobs, usage, lock, redact } = this.#parts;
    const [{ limits, early_requests: isWanted }] = await Promise.all([
      settings.load(),
      checkUnlocked(lock),
    ]);
    const name = choice.current;
    const tokens = Math.min(limits.tokens, usage.leftToday(limits.daily_tokens));
    // Jarvis's own model would take the processor from the recogniser, which the user may yet need.
    if (!isWanted || models.localModel(name) || tokens <= 0) return undefined;
    if (models.waitsForKey(name)) return undefined;
    // In these cases the turn changes the conversation before it asks.
    if (choice.untoldRemoval || memory.isForgetting || jobs.hasNews) return undefined;
    const { input, ...opening } = await openings.preview(request, now, signal);
    const model = await models.named(name).open();
    const first = await firstRequestOf(input, model, {
      ...opening,
      limits: { steps: limits.steps, tokens, replyTokens: limits.reply_tokens },
      redact,
    });
    return first && { name, model, request: first };
  }

  async #askModel(turn: Turn): Promise<BridgeResult> {
    const { settings, models, choice, live, openings, jobs, usage, lock, clock } = this.#parts;
    const { id, request, signal } = turn;
    const [{ limits }] = await Promise.all([settings.load(), checkUnlocked(lock)]);
    const [first, ...fallbacks] = models.order(request.model ?? choice.current);
    const tokens = Math.min(limits.tokens, usage.leftToday(limits.daily_tokens));
    if (tokens <= 0) return { outcome: 'budget', limit: 'day' };
    await this.#finishForgetting();
    if (request.newConversation) live.end();

    const { attached, notice } = await fitToModel(request.attached ?? [], first, {
      programs: this.#parts.programs,
      signal,
    });
    const now = turn.early?.now ?? clock();
    const opening = await openings.open({ ...request, attached }, now, signal);
    const { input, images, files, compaction, conversation, afresh } = opening;
    const work = this.#workOf(turn, opening, tokens);
    const removal = request.model === undefined && choice.tellRemoval();
    for (const text of [removal, notice])
      if (text) turn.observe({ type: 'text', text: `${text}\n\n` });
    if (!request.once) jobs.tellConversation(conversation);
    const paced = (one: typeof first): Candidate => ({
      ...one,
      async open() {
        const model = await one.open();
        return work.pace(turn.early?.answering(one.name, model) ?? model, models.isLocal(one.name));
      },
    });
    let answering = '';
    const result = await runTurn(input, {
      ...work.host,
      id,
      conversation,
      models: [paced(first), ...fallbacks.map(paced)],
      compaction,
      files,
      images,
      afresh,
      limits: {
        // Steps on the screen have a budget of their own.
        get steps() {
          return limits.steps + turn.screen.stepsTaken;
        },
        tokens,
        replyTokens: limits.reply_tokens,
      },
      signal,
      emit: (event) => {
        // The request is in the conversation by now, so the turn can leave it.
        if (event.type === 'model') [answering, turn.modelWork] = [event.name, work];
        if (event.type === 'step_finished') usage.record(id, answering, event.usage);
        turn.observe(event);
      },
    });
    // Records the end of the ritual, if this turn ended it.
    await this.#parts.workspace.ritualIsOpen();
    if (turn.job) this.#parts.conversations.dropImages(conversation.head.id);
    else await this.#finishForgetting();
    const answer = lastAnswerIn(conversation.history());
    const ranOut = result.outcome === 'budget' && result.limit === 'tokens';
    return ranOut && usage.leftToday(limits.daily_tokens) <= 0
      ? { outcome: 'budget', limit: 'day', answer }
      : { ...result, answer };
  }

  #workOf(turn: Turn, { conversation, adapters }: Opening, tokens: number): ModelWork {
    const { toolbox, live, usage, lock, jobPace } = this.#parts;
    const host = toolbox.host(turn.confirm, turn.screen, adapters);
    const inForeground = whileUnlocked(lock);
    const jobGate = jobPace.gate(host.gate);
    // The turn may become a job at any moment, so each request and each review checks again.
    return {
      host: {
        ...host,
        gate: { review: (...batch) => (turn.job ? jobGate : host.gate).review(...batch) },
      },
      adapters,
      pace: (model, isLocal) => ({
        ...model,
        complete: (...request) =>
          (turn.job ? jobPace.model(model, isLocal) : inForeground(model)).complete(...request),
      }),
      tokensLeft: () => tokens - usage.ofTurn(turn.id),
      leaveConversation: (note) => {
        if (!turn.request.once) live.branchOff(turn.id, conversation, note);
      },
    };
  }

  #finishForgetting(): Promise<void> {
    const { memory, live } = this.#parts;
    return memory.finishForgetting(() => live.restart());
  }
}
