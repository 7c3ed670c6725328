import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import {
  runDirectly,
  runTurn,
  type Candidate,
  type Choice,
  type Compaction,
  type Conversation,
  type HarnessEvent,
  type TurnResult,
  type UserPart,
} from 'agent-harness';
import type { Log } from '../lib/log.ts';
import type { Places } from '../lib/places.ts';
import type { Redact } from '../lib/secrets/keys.ts';
import type { LanguageModels } from '../master/llm/language-models.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { DirectCall } from '../protocol/requests.ts';
import { sayAdapters, type Adapters } from '../services/manifests/adapters.ts';
import type { Memory } from '../services/memory/memory.ts';
import type { Projects } from '../services/projects/projects.ts';
import type { Clock } from '../services/time/clock.ts';
import { inlinedVersions } from '../services/workspace/inlined-versions.ts';
import { requestParts } from '../services/workspace/prompt.ts';
import type { Workspace } from '../services/workspace/workspace.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Conversations } from '../store/conversations.ts';
import type { UsageLog } from '../store/usage.ts';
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
  jobs: Pick<Jobs, 'tellConversation'>;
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

  async #askModel(turn: Turn): Promise<BridgeResult> {
    const { places, settings, models, choice, live, jobs, usage, lock, clock } = this.#parts;
    const { id, request, signal } = turn;
    const [{ limits, fresh_after_minutes: freshAfter }] = await Promise.all([
      settings.load(),
      checkUnlocked(lock),
    ]);
    const [first, ...fallbacks] = models.order(request.model ?? choice.current);
    const tokens = Math.min(limits.tokens, usage.leftToday(limits.daily_tokens));
    if (tokens <= 0) return { outcome: 'budget', limit: 'day' };
    await this.#finishForgetting();
    if (request.newConversation) live.end();

    // This comes before the prompt is made, so that a change in between counts as one that the model hasn't seen.
    const files = await inlinedVersions(places.workspace);
    const compaction = await this.#parts.compaction(request.transcribed ?? false);
    const conversation = live.open(compaction);
    const lastAt = this.#parts.conversations.lastAt(conversation.head.id) ?? Date.now();
    const afresh = Date.now() - lastAt > freshAfter * 60_000;
    const work = await this.#workOf(turn, conversation, tokens);
    const input = [
      ...conversation.catchUp(compaction.system),
      ...(await this.#recall(request.text, conversation, compaction, afresh, signal)),
      ...notesOn(work.adapters),
      ...requestParts(request, clock()),
    ];
    const removal = request.model === undefined && choice.tellRemoval();
    if (removal) turn.observe({ type: 'text', text: `${removal}\n\n` });
    jobs.tellConversation(conversation);
    const paced = (one: typeof first): Candidate => ({
      ...one,
      open: async () => work.pace(await one.open(), models.isLocal(one.name)),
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

  async #workOf(turn: Turn, conversation: Conversation, tokens: number): Promise<ModelWork> {
    const { projects, toolbox, live, usage, lock, jobPace } = this.#parts;
    const { folder } = turn.request;
    const adapters = folder === undefined ? undefined : await projects.adapters(folder);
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
