import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import {
  abortable,
  compact,
  Conversation,
  fullness,
  requestOf,
  runDirectly,
  runTurn,
  tokensOf,
  type Candidate,
  type Compaction,
  type HarnessEvent,
  type Message,
  type Model,
  type TurnResult,
  type UserPart,
} from 'agent-harness';
import type { ScreenLock } from '../platform/screen/lock.ts';
import { sayAdapters, type Adapters } from '../services/manifests/adapters.ts';
import type { LanguageModels } from '../master/llm/language-models.ts';
import type { Memory } from '../services/memory/memory.ts';
import type { Confirm } from '../policy/gate.ts';
import type { Projects } from '../services/projects/projects.ts';
import type { DirectCall, TurnRequest } from '../protocol/requests.ts';
import type { Delegation } from './jobs/sub-agents.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import type { Conversations } from '../store/conversations.ts';
import type { Facts } from '../store/facts.ts';
import { HOUSEKEEPING } from '../store/journal.ts';
import type { UsageLog } from '../store/usage.ts';
import type { Redact } from '../lib/secrets/keys.ts';
import type { Log } from '../lib/log.ts';
import type { Places } from '../lib/places.ts';
import type { Clock } from '../services/time/clock.ts';
import { inlinedVersions } from '../services/workspace/inlined-versions.ts';
import { groundSection, requestParts } from '../services/workspace/prompt.ts';
import type { Workspace } from '../services/workspace/workspace.ts';
import { checkUnlocked, whileUnlocked } from './check-request.ts';
import type { ModelChoice } from './model-choice.ts';
import type { Toolbox } from './toolbox.ts';

/** Compacting between turns at this share of the context keeps it from being needed during one. */
const COMPACT_AT = 0.6;
/** In a short context the prompt and the tools alone come close to that. */
const LEAST_HISTORY = 0.2;

export interface BridgeParts {
  places: Places;
  settings: SettingsFile;
  workspace: Workspace;
  models: LanguageModels;
  choice: ModelChoice;
  toolbox: Toolbox;
  delegation: Delegation;
  projects: Projects;
  conversations: Conversations;
  memory: Memory;
  usage: UsageLog;
  facts: Facts;
  lock: ScreenLock;
  clock: Clock;
  /** Steps on the screen in this turn. They have a budget of their own. */
  grantedSteps: () => number;
  redact: Redact;
  log: Log;
}

export interface BridgedTurn {
  id: string;
  request: TurnRequest;
  signal: AbortSignal;
  confirm: Confirm | undefined;
  emit: (event: HarnessEvent) => void;
}

export type BridgeResult =
  | TurnResult
  | { outcome: 'budget'; limit: 'day' }
  /** It has no `error`, which would be logged, since a call's result can hold the user's words. */
  | { outcome: 'failed'; cause: 'call'; text: string };

/** Gives the harness what a turn needs from Jarvis: the prompt, the tools, the models and the gate. */
export class HarnessBridge {
  readonly #parts: BridgeParts;
  #conversation: Conversation | undefined;
  #running = false;
  /** Instant commands that ran beside a turn. Within it they would part a call from its result. */
  readonly #asides: [turn: string, message: Message][] = [];

  constructor(parts: BridgeParts) {
    this.#parts = parts;
  }

  async run(turn: BridgedTurn): Promise<BridgeResult> {
    this.#running = true;
    try {
      return await this.#run(turn);
    } finally {
      this.#running = false;
      this.#parts.delegation.parent = undefined;
      await this.#recordAsides();
    }
  }

  /** Whether a call needn't wait for the turns before it. */
  isQuick({ name }: DirectCall): boolean {
    return name === 'open_app' || this.#parts.toolbox.harmless.has(name);
  }

  async #run({ id, request, signal, confirm, emit }: BridgedTurn): Promise<BridgeResult> {
    const {
      settings,
      models,
      choice,
      toolbox,
      conversations,
      workspace,
      lock,
      clock,
      grantedSteps,
    } = this.#parts;
    const [{ limits, fresh_after_minutes: freshAfter }] = await Promise.all([
      settings.load(),
      checkUnlocked(lock),
    ]);
    const pace = whileUnlocked(lock);
    const [first, ...fallbacks] = models.order(request.model ?? choice.current);
    const paced = (one: typeof first): Candidate => ({ ...one, open: () => one.open().then(pace) });
    const allowance = this.#allowance();
    if (allowance <= 0) return { outcome: 'budget', limit: 'day' };
    await this.#finishForgetting();
    if (request.newConversation) this.endConversation();

    // Before the prompt is made, so that a change in between counts as one that the model hasn't seen.
    const files = await inlinedVersions(this.#parts.places.workspace);
    const compaction = await this.#compaction(request.transcribed ?? false);
    const conversation = this.#live() ?? this.#start(compaction);
    const silence = Date.now() - (conversations.lastAt(conversation.head.id) ?? Date.now());
    const { projects, delegation, usage } = this.#parts;
    const adapters =
      request.folder === undefined ? undefined : await projects.adapters(request.folder);
    const host = toolbox.host(confirm, adapters);
    const tokens = Math.min(limits.tokens, allowance);
    delegation.parent = { ...host, emit, pace, tokensLeft: () => tokens - usage.ofTurn(id) };
    const afresh = silence > freshAfter * 60_000;
    const input = [
      ...conversation.catchUp(compaction.system),
      ...(await this.#recall(request.text, conversation, compaction, afresh, signal)),
      ...notesOn(adapters),
      ...requestParts(request, clock()),
    ];
    const removal = request.model === undefined && choice.tellRemoval();
    if (removal) emit({ type: 'text', text: `${removal}\n\n` });
    let answering = '';
    const result = await runTurn(input, {
      id,
      conversation,
      models: [paced(first), ...fallbacks.map(paced)],
      compaction,
      files,
      afresh,
      ...host,
      limits: {
        get steps() {
          return limits.steps + grantedSteps();
        },
        tokens,
        replyTokens: limits.reply_tokens,
      },
      signal,
      emit: (event) => {
        if (event.type === 'model') answering = event.name;
        if (event.type === 'step_finished') usage.record(id, answering, event.usage);
        emit(event);
      },
    });
    // Records the end of the ritual, if this turn ended it.
    await workspace.ritualIsOpen();
    await this.#finishForgetting();
    const spentTheDay =
      result.outcome === 'budget' && result.limit === 'tokens' && this.#allowance() <= 0;
    return spentTheDay ? { outcome: 'budget', limit: 'day' } : result;
  }

  /** Answers with one call and no model. The conversation gets the request and the answer, as words. */
  async runCall(
    direct: DirectCall,
    { id, request, signal, confirm, emit }: BridgedTurn,
  ): Promise<BridgeResult> {
    const { settings, toolbox, redact } = this.#parts;
    await settings.load();
    const call = { type: 'tool_call' as const, id: randomUUID(), ...direct };
    const { status, text, untrusted } = await runDirectly(call, {
      id,
      signal,
      emit,
      ...toolbox.host(confirm),
    });
    if (status === 'cancelled') return { outcome: 'cancelled' };
    if (status === 'ok') {
      emit({ type: 'text', text: `${text}\n` });
      // The voice is started first, since recording waits for the disk.
      await nextTick();
    }
    this.#asides.push(
      [
        id,
        { role: 'user', content: [{ type: 'text', text: redact(request.text) }], untrusted: false },
      ],
      [id, { role: 'assistant', content: [{ type: 'text', text }], final: true, untrusted }],
    );
    if (!this.#running) {
      if (request.newConversation) this.endConversation();
      await this.#recordAsides();
      await this.#finishForgetting();
    }
    return status === 'ok' ? { outcome: 'done' } : { outcome: 'failed', cause: 'call', text };
  }

  /** The next turn starts a new one. */
  endConversation(): void {
    const { facts, conversations } = this.#parts;
    conversations.dropImages(facts.get('conversation') ?? '');
    facts.clear('conversation');
    this.#conversation = undefined;
  }

  /** Has the model evaluate the conversation so far, while the user is still speaking. */
  async warm(signal: AbortSignal): Promise<void> {
    const { models, choice } = this.#parts;
    if (choice.untoldRemoval) return;
    const model = await abortable(models.order(choice.current)[0].open(), signal);
    if (!model.warm) return;
    const conversation = this.#live() ?? this.#start(await this.#compaction(true));
    await model.warm(requestOf(conversation, model, 0), signal);
  }

  /** Between turns: compacts a conversation that is filling up. */
  async tidy(signal: AbortSignal): Promise<void> {
    const { models, choice, usage } = this.#parts;
    const conversation = this.#conversation;
    if (!conversation || conversation.history().length <= 1 || this.#allowance() <= 0) return;
    // No other model gets the conversation before the user has been told of it.
    if (choice.untoldRemoval) return;
    const [candidate] = models.order(choice.current);
    const model: Model = await abortable(candidate.open(), signal);
    const prompt = tokensOf({ ...requestOf(conversation, model, 0), messages: [] });
    const threshold = Math.max(COMPACT_AT, prompt / model.contextTokens + LEAST_HISTORY);
    if (fullness(conversation, model) < threshold || (await this.#parts.lock.isLocked())) return;
    const turn = HOUSEKEEPING;
    const onUsage = usage.record.bind(usage, turn, candidate.name);
    await compact(conversation, await this.#compaction(false), { turn, model, signal, onUsage });
  }

  async #recordAsides(): Promise<void> {
    if (this.#asides.length === 0) return;
    const compaction = this.#live() ? undefined : await this.#compaction(true);
    const conversation = this.#live() ?? (compaction && this.#start(compaction));
    if (!this.#running) for (const aside of this.#asides.splice(0)) conversation?.append(...aside);
  }

  #allowance(): number {
    const cap = this.#parts.settings.current.limits.daily_tokens;
    return cap === undefined ? Infinity : cap - this.#parts.usage.today();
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
    return this.#parts.memory.finishForgetting(async () => {
      this.#conversation = undefined;
      const conversation = this.#live();
      const run = {
        turn: HOUSEKEEPING,
        signal: new AbortController().signal,
        onUsage: () => undefined,
      };
      if (conversation) await compact(conversation, await this.#compaction(true), run);
    });
  }

  async #compaction(quick: boolean): Promise<Compaction> {
    const { places, settings, workspace, toolbox, memory, redact } = this.#parts;
    const sections = [
      await groundSection(places, settings.current.language),
      ...(await workspace.sections()),
      ...(await toolbox.sections()),
    ];
    return {
      system: sections.map(({ key, text }) => ({ key, text: redact(text) })),
      tools: toolbox.specs,
      memory,
      quick,
    };
  }

  #live(): Conversation | undefined {
    const { conversations, facts } = this.#parts;
    const id = facts.get('conversation');
    if (id !== undefined) this.#conversation ??= Conversation.resume(conversations, id);
    return this.#conversation;
  }

  #start({ system, tools }: Compaction): Conversation {
    const started = Conversation.start(this.#parts.conversations, system, tools);
    this.#parts.facts.set('conversation', started.head.id);
    return (this.#conversation = started);
  }
}

function notesOn(adapters: Adapters | undefined): UserPart[] {
  const lines = adapters ? sayAdapters(adapters) : [];
  return lines.length > 0
    ? [{ type: 'note', text: ['In this project, use:', ...lines].join('\n') }]
    : [];
}
