import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import {
  Conversation,
  firstRequestOf,
  runDirectly,
  runTurn,
  type Candidate,
  type Choice,
  type Compaction,
  type HarnessEvent,
  type ConversationStore,
  type KnownFile,
  type TurnResult,
  type UserPart,
} from 'agent-harness';
import { attempt } from '../lib/errors.ts';
import type { Log } from '../lib/log.ts';
import type { Places } from '../lib/places.ts';
import type { Redact } from '../lib/secrets/keys.ts';
import type { LanguageModels } from '../master/llm/language-models.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { DirectCall, TurnRequest } from '../protocol/requests.ts';
import { sayAdapters, type Adapters } from '../services/manifests/adapters.ts';
import type { Memory } from '../services/memory/memory.ts';
import type { Projects } from '../services/projects/projects.ts';
import type { Clock, Now } from '../services/time/clock.ts';
import { inlinedVersions } from '../services/workspace/inlined-versions.ts';
import { requestParts } from '../services/workspace/prompt.ts';
import type { Workspace } from '../services/workspace/workspace.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Conversations } from '../store/conversations.ts';
import type { UsageLog } from '../store/usage.ts';
import { HOUSEKEEPING } from '../store/journal.ts';
import { EarlyRequest, type PlannedRequest } from './early-request.ts';
import { checkUnlocked, whileUnlocked } from './check-request.ts';
import { lastAnswerIn, type WrittenAnswer } from './jobs/answer.ts';
import type { Jobs } from './jobs/jobs.ts';
import type { JobPace } from './jobs/pace.ts';
import type { LiveConversation } from './live-conversation.ts';
import type { ModelChoice } from './model-choice.ts';
import type { OpenQuestion } from './routing/open-question.ts';
import type { Toolbox } from './toolbox.ts';
import type { ModelWork, Turn } from './turn.ts';

export interface BridgeParts {
  places: Places;
  settings: SettingsFile;
  workspace: Workspace;
  models: LanguageModels;
  choice: ModelChoice;
  toolbox: Toolbox;
  projects: Projects;
  live: LiveConversation;
  openQuestion: Pick<OpenQuestion, 'set'>;
  compaction: (quick: boolean) => Promise<Compaction>;
  conversations: Conversations;
  memory: Memory;
  usage: UsageLog;
  jobs: Pick<Jobs, 'tellConversation' | 'hasNews'>;
  jobPace: JobPace;
  lock: ScreenLock;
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

interface Opening {
  input: UserPart[];
  files: KnownFile[];
  compaction: Compaction;
  conversation: Conversation;
  afresh: boolean;
  adapters: Adapters | undefined;
}

/** An early request may be a conversation's first, and mustn't store one. */
const NOWHERE: ConversationStore = {
  create: () => undefined,
  append: () => undefined,
  restart: () => undefined,
  load: () => undefined,
};

/** Gives the harness what a turn needs from Jarvis: the prompt, the tools, the models and the gate. */
export class HarnessBridge {
  readonly #parts: BridgeParts;

  constructor(parts: BridgeParts) {
    this.#parts = parts;
  }

  async askModel(turn: Turn): Promise<BridgeResult> {
    const { live } = this.#parts;
    live.hold(turn.id);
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

  /** Answers with one call and no model. */
  async runCall(turn: Turn, direct: DirectCall): Promise<BridgeResult> {
    const { settings, toolbox, openQuestion, lock, redact } = this.#parts;
    const { id, signal, request } = turn;
    const choices: Choice[] = [];
    const emit = (event: HarnessEvent): void => {
      if (event.type === 'tool_finished') choices.push(...(event.choices ?? []));
      turn.observe(event);
    };
    await settings.load();
    const call = { type: 'tool_call' as const, id: randomUUID(), ...direct };
    const host = toolbox.host(turn.confirm, turn.screen);
    const result = await runDirectly(call, { ...host, id, signal, emit });
    const { status, untrusted } = result;
    if (status === 'cancelled') return { outcome: 'cancelled' };
    // A call can fail before the gate has seen it, with words that name the user's reminders or lists.
    if (status === 'error' && !toolbox.harmless.has(call.name)) await checkUnlocked(lock);
    const text = turn.card.wordsOfCall ?? result.text;
    const hasAsked = choices.length > 0;
    if (hasAsked)
      openQuestion.set({ request: redact(request.text), text, tool: call.name, choices });
    if (status === 'ok' || hasAsked) emit({ type: 'text', text: `${text}\n` });
    await this.#record(turn, { text, untrusted, private: result.private ?? false });
    if (hasAsked) return { outcome: 'done', hasAsked };
    return status === 'ok' ? { outcome: 'done' } : { outcome: 'failed', cause: 'call', text };
  }

  /** Asks the user for a detail that an instant command is missing. */
  async askUser(turn: Turn, text: string): Promise<BridgeResult> {
    await this.#parts.settings.load();
    turn.observe({ type: 'text', text: `${text}\n` });
    await this.#record(turn, { text, untrusted: false, private: false });
    return { outcome: 'done', hasAsked: true };
  }

  /** Records that the user waved a question off, or a model would take their next request for its answer. */
  async dropQuestion(turn: Turn): Promise<BridgeResult> {
    const text = 'All right, I have dropped that.';
    if (this.#parts.live.whoAsked())
      await this.#record(turn, { text, untrusted: false, private: false });
    return { outcome: 'done' };
  }

  /** Adds an instant command and its answer to the conversation as plain text. */
  async #record({ id, request }: Turn, answer: WrittenAnswer): Promise<void> {
    const { live, redact } = this.#parts;
    const { text, untrusted } = answer;
    // The voice is started first, since recording waits for the disk.
    await nextTick();
    if (request.newConversation && !live.isHeld) live.end();
    await live.addAside(id, [
      {
        role: 'user',
        content: [{ type: 'text', text: redact(request.text) }],
        private: answer.private || undefined,
        untrusted: false,
        direct: true,
      },
      {
        role: 'assistant',
        content: [{ type: 'text', text }],
        final: true,
        untrusted,
        direct: true,
      },
    ]);
    if (!live.isHeld) await this.#finishForgetting();
  }

  async #planEarly(
    request: TurnRequest,
    now: Now,
    signal: AbortSignal,
  ): Promise<PlannedRequest | undefined> {
    const { settings, models, choice, live, memory, jobs, usage, lock, redact } = this.#parts;
    const [{ limits, early_requests: isWanted }] = await Promise.all([
      settings.load(),
      checkUnlocked(lock),
    ]);
    const name = choice.current;
    const tokens = Math.min(limits.tokens, usage.leftToday(limits.daily_tokens));
    // Jarvis's own model would take the processor from the recogniser, which the user may yet need.
    if (!isWanted || models.localModel(name) || tokens <= 0) return undefined;
    // In these cases the turn changes the conversation before it asks.
    if (choice.untoldRemoval || memory.isForgetting || jobs.hasNews) return undefined;
    const { input, ...opening } = await this.#opening(
      request,
      now,
      signal,
      ({ system, tools }) => live.resume() ?? Conversation.start(NOWHERE, system, tools),
    );
    const model = await models.named(name).open();
    const first = await firstRequestOf(input, model, {
      ...opening,
      limits: { steps: limits.steps, tokens, replyTokens: limits.reply_tokens },
      redact,
    });
    return first && { name, model, request: first };
  }

  /** Gathers what a turn starts with. Only `open` may store anything. */
  async #opening(
    request: TurnRequest,
    now: Now,
    signal: AbortSignal,
    open: (compaction: Compaction) => Conversation,
  ): Promise<Opening> {
    const { places, settings, projects, conversations } = this.#parts;
    // This comes before the prompt is made, so that a change in between counts as one that the model hasn't seen.
    const files = await inlinedVersions(places.workspace);
    const compaction = await this.#parts.compaction(request.transcribed ?? false);
    const conversation = open(compaction);
    const lastAt = conversations.lastAt(conversation.head.id) ?? Date.now();
    const afresh = Date.now() - lastAt > settings.current.fresh_after_minutes * 60_000;
    const adapters =
      request.folder === undefined ? undefined : await projects.adapters(request.folder);
    const input = [
      ...conversation.catchUp(compaction.system),
      ...(await this.#recall(request.text, conversation, compaction, afresh, signal)),
      ...notesOn(adapters),
      ...requestParts(request, now),
    ];
    return { input, files, compaction, conversation, afresh, adapters };
  }

  async #askModel(turn: Turn): Promise<BridgeResult> {
    const { settings, models, choice, live, jobs, usage, lock, clock } = this.#parts;
    const { id, request, signal } = turn;
    const [{ limits }] = await Promise.all([settings.load(), checkUnlocked(lock)]);
    const [first, ...fallbacks] = models.order(request.model ?? choice.current);
    const tokens = Math.min(limits.tokens, usage.leftToday(limits.daily_tokens));
    if (tokens <= 0) return { outcome: 'budget', limit: 'day' };
    await this.#finishForgetting();
    if (request.newConversation) live.end();

    const opening = await this.#opening(
      request,
      turn.early?.now ?? clock(),
      signal,
      live.open.bind(live),
    );
    const { input, files, compaction, conversation, afresh } = opening;
    const work = this.#workOf(turn, opening, tokens);
    const removal = request.model === undefined && choice.tellRemoval();
    if (removal) turn.observe({ type: 'text', text: `${removal}\n\n` });
    jobs.tellConversation(conversation);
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
        live.branchOff(turn.id, conversation, note);
      },
    };
  }

  /** A turn can do without its memories, so a broken index doesn't stop it. */
  #recall(
    text: string,
    live: Conversation,
    { system }: Compaction,
    afresh: boolean,
    signal: AbortSignal,
  ): Promise<UserPart[]> {
    const { memory, log } = this.#parts;
    const context = { conversation: live.head.id, system, history: live.history(), afresh };
    return memory.recall(text, context, signal).catch((error: unknown) => {
      if (!signal.aborted) log.warn({ err: error }, 'recall failed');
      return [];
    });
  }

  #finishForgetting(): Promise<void> {
    const { memory, live } = this.#parts;
    return memory.finishForgetting(() => live.restart());
  }
}

function notesOn(adapters: Adapters | undefined): UserPart[] {
  const lines = adapters ? sayAdapters(adapters) : [];
  return lines.length > 0
    ? [{ type: 'note', text: ['In this project, use:', ...lines].join('\n') }]
    : [];
}
