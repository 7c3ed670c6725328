import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import { runDirectly, type Choice, type HarnessEvent, type Message } from 'agent-harness';
import type { Redact } from '../lib/secrets/keys.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { DirectCall } from '../protocol/requests.ts';
import type { Memory } from '../services/memory/memory.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { checkUnlocked } from './check-request.ts';
import type { FirstTalk } from './first-talk/first-talk.ts';
import type { BridgeResult } from './harness-bridge.ts';
import type { WrittenAnswer } from './jobs/answer.ts';
import type { LiveConversation } from './live-conversation.ts';
import type { OpenQuestion } from './routing/open-question.ts';
import type { Toolbox } from './toolbox.ts';
import type { Turn } from './turn.ts';

export interface DirectAnswerParts {
  settings: SettingsFile;
  toolbox: Toolbox;
  live: LiveConversation;
  openQuestion: Pick<OpenQuestion, 'set'>;
  memory: Pick<Memory, 'finishForgetting'>;
  firstTalk: Pick<FirstTalk, 'wordsAfter'>;
  lock: ScreenLock;
  redact: Redact;
}

/** Answers the turns that need no model, and records them in the conversation. */
export class DirectAnswers {
  readonly #parts: DirectAnswerParts;

  constructor(parts: DirectAnswerParts) {
    this.#parts = parts;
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
    const words = turn.card.wordsOfCall ?? result.text;
    const hasAsked = choices.length > 0;
    const goesOn =
      status === 'ok' && !hasAsked ? await this.#firstTalkAfter(turn, words) : undefined;
    const text = goesOn ? `${words} ${goesOn}` : words;
    if (hasAsked && !request.once)
      openQuestion.set({ request: redact(request.text), text, tool: call.name, choices });
    if (status === 'ok' || hasAsked) emit({ type: 'text', text: `${text}\n` });
    await this.#record(turn, { text, untrusted, private: result.private ?? false });
    if (hasAsked || goesOn) return { outcome: 'done', hasAsked: true };
    return status === 'ok' ? { outcome: 'done' } : { outcome: 'failed', cause: 'call', text };
  }

  /** Asks the user for a detail that an instant command is missing. */
  async askUser(turn: Turn, text: string): Promise<BridgeResult> {
    await this.#parts.settings.load();
    turn.observe({ type: 'text', text: `${text}\n` });
    await this.#record(turn, { text, untrusted: false, private: false });
    return { outcome: 'done', hasAsked: true };
  }

  /** Answers in the model's place, with words that need no reply. */
  async tellUser(turn: Turn, text: string): Promise<BridgeResult> {
    turn.observe({ type: 'text', text: `${text}\n` });
    await this.#record(turn, { text, untrusted: false, private: false });
    return { outcome: 'done' };
  }

  /** Takes the first talk up again after a request that came in between. */
  async resumeFirstTalk(turn: Turn, result: BridgeResult): Promise<BridgeResult> {
    if (result.outcome !== 'done' || turn.job) return result;
    const words = await this.#firstTalkAfter(turn, turn.card.reply.text);
    if (!words) return result;
    turn.card.addParagraph(words);
    return { ...result, hasAsked: true };
  }

  /** Records that the user waved a question off, or a model would take their next request for its answer. */
  async dropQuestion(turn: Turn): Promise<BridgeResult> {
    const text = 'All right, I have dropped that.';
    if (this.#parts.live.whoAsked())
      await this.#record(turn, { text, untrusted: false, private: false });
    return { outcome: 'done' };
  }

  /** A button's call and a request that stands apart are no part of a talk, and nobody would answer over music. */
  async #firstTalkAfter(
    { request, route, source }: Turn,
    reply: string,
  ): Promise<string | undefined> {
    if (request.once || request.call || (route.to === 'tool' && route.endsListening))
      return undefined;
    return this.#parts.firstTalk.wordsAfter(reply, source);
  }

  /** Adds an instant command and its answer to the conversation as plain text. */
  async #record({ id, request }: Turn, answer: WrittenAnswer): Promise<void> {
    const { live, memory, redact } = this.#parts;
    const { text, untrusted } = answer;
    // The voice is started first, since recording waits for the disk.
    await nextTick();
    if (request.newConversation && !live.isHeld) live.end();
    const messages: Message[] = [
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
    ];
    if (!request.once) await live.addAside(id, messages);
    if (!live.isHeld) await memory.finishForgetting(() => live.restart());
  }
}
