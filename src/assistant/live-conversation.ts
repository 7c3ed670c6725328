import {
  compact,
  Conversation,
  holdsPrivate,
  holdsUntrusted,
  type Compaction,
  type Message,
} from 'agent-harness';
import type { Conversations } from '../store/conversations.ts';
import type { Facts } from '../store/facts.ts';
import { HOUSEKEEPING } from '../store/journal.ts';
import { lastAnswerIn, type WrittenAnswer } from './jobs/answer.ts';
import { expectsAnswer } from './routing/answers.ts';

/** The last answer is looked for among this many messages. */
const LATEST_MESSAGES = 100;

export interface LiveConversationParts {
  conversations: Conversations;
  facts: Facts;
  /** Gives the system prompt and the tools as they are now. A `quick` compaction asks no model. */
  compaction: (quick: boolean) => Promise<Compaction>;
  onEnded: () => void;
}

/** Keeps the conversation that the user is having. One turn holds it at a time. */
export class LiveConversation {
  readonly #parts: LiveConversationParts;
  #loaded: Conversation | undefined;
  #holder: string | undefined;
  /** This turn has asked for a new conversation. */
  #endingTurn: string | undefined;
  #chosenAt = 0;
  /**
   * Instant commands wait here while a turn holds the conversation, or they could come between a call and its result.
   */
  readonly #asides: [turn: string, message: Message][] = [];

  constructor(parts: LiveConversationParts) {
    this.#parts = parts;
  }

  /** This is undefined until a turn has used the conversation since Jarvis started. */
  get loaded(): Conversation | undefined {
    return this.#loaded;
  }

  get id(): string | undefined {
    return this.#parts.facts.get('conversation');
  }

  get isHeld(): boolean {
    return this.#holder !== undefined;
  }

  /** Resumes it, or starts one under this prompt. */
  open({ system, tools }: Compaction): Conversation {
    const { conversations, facts } = this.#parts;
    const resumed = this.resume();
    if (resumed) return resumed;
    const started = Conversation.start(conversations, system, tools);
    facts.set('conversation', started.head.id);
    return (this.#loaded = started);
  }

  resume(): Conversation | undefined {
    const { conversations, facts } = this.#parts;
    const id = facts.get('conversation');
    if (id !== undefined) this.#loaded ??= Conversation.resume(conversations, id);
    return this.#loaded;
  }

  /** Tells who asked, if the last message is a question to the user and no older than `withinMs`. */
  whoAsked(withinMs = Infinity): 'model' | 'instant command' | undefined {
    const { conversations, facts } = this.#parts;
    const id = facts.get('conversation') ?? '';
    if (Date.now() - (conversations.lastAt(id) ?? 0) > withinMs) return undefined;
    const [last] = conversations.latest(id, 1);
    if (last?.role !== 'assistant') return undefined;
    const part = last.content.at(-1);
    if (part?.type !== 'text' || !expectsAnswer(part.text)) return undefined;
    return last.direct ? 'instant command' : 'model';
  }

  /** Gives the last finished answer, even if it came before a compaction or is still waiting to be recorded. */
  lastAnswer(): WrittenAnswer | undefined {
    const { conversations, facts } = this.#parts;
    const latest = [
      ...conversations.latest(facts.get('conversation') ?? '', LATEST_MESSAGES),
      ...this.#asides.map(([, message]) => message),
    ];
    const { text } = lastAnswerIn(latest.filter((one) => one.role === 'assistant' && one.final));
    if (text === '') return undefined;
    return { text, untrusted: holdsUntrusted(latest), private: holdsPrivate(latest) };
  }

  /** Ending it at once would put the rest of this turn at the start of the next conversation. */
  endAfter(turn: string): void {
    this.#endingTurn = turn;
  }

  hold(turn: string): void {
    this.#holder = turn;
  }

  async release(turn: string): Promise<void> {
    if (this.#holder !== turn) return;
    this.#holder = undefined;
    if (this.#endingTurn !== undefined) this.end();
    await this.#recordAsides();
  }

  async addAside(turn: string, messages: Message[]): Promise<void> {
    if (turn === this.#endingTurn) {
      if (!this.isHeld) this.end();
      return;
    }
    for (const message of messages) this.#asides.push([turn, message]);
    await this.#recordAsides();
  }

  /** The turn takes its history with it. In the user's conversation, the note answers its request and its open calls. */
  branchOff(turn: string, conversation: Conversation, note: string): void {
    const open = conversation.openCalls();
    this.#loaded = undefined;
    this.#holder = undefined;
    conversation.branch();
    const live = this.resume();
    for (const { id: callId } of open)
      live?.append(turn, { role: 'tool', callId, status: 'ok', text: note, untrusted: false });
    const content = [{ type: 'text' as const, text: note }];
    live?.append(turn, { role: 'assistant', content, final: true, untrusted: false });
    for (const aside of this.#asides.splice(0)) live?.append(...aside);
    if (this.#endingTurn !== undefined) this.end();
  }

  /** Compacts it from what is stored, after something in it has been forgotten. */
  async restart(): Promise<void> {
    this.#loaded = undefined;
    const conversation = this.resume();
    if (!conversation) return;
    await compact(conversation, await this.#parts.compaction(true), {
      turn: HOUSEKEEPING,
      signal: new AbortController().signal,
      onUsage: () => undefined,
    });
  }

  /** Goes on with a stored conversation. Any other must have been ended first. */
  choose(id: string): void {
    this.#parts.facts.set('conversation', id);
    this.#chosenAt = Date.now();
  }

  /** Tells whether the next request should start afresh from a summary. */
  needsFreshStart(id: string, afterMs: number): boolean {
    const { conversations } = this.#parts;
    // Someone who has the conversation in front of them expects the model to know it, however old it is.
    const lastUsed = Math.max(conversations.lastAt(id) ?? Date.now(), this.#chosenAt);
    if (Date.now() - lastUsed > afterMs) return true;
    return conversations.wasEdited(id) || conversations.isOfBackgroundWork(id);
  }

  /** The next turn starts a new one. */
  end(): void {
    const { facts, conversations, onEnded } = this.#parts;
    // They belong to the conversation that is ending, and mustn't open the next.
    for (const aside of this.#asides.splice(0)) this.resume()?.append(...aside);
    conversations.dropImages(facts.get('conversation') ?? '');
    facts.clear('conversation');
    this.#loaded = undefined;
    this.#endingTurn = undefined;
    onEnded();
  }

  async #recordAsides(): Promise<void> {
    if (this.#asides.length === 0 || this.isHeld) return;
    const conversation = this.resume() ?? this.open(await this.#parts.compaction(true));
    if (this.#holder === undefined)
      for (const aside of this.#asides.splice(0)) conversation.append(...aside);
  }
}
