import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import { runDirectly, type Choice, type HarnessEvent, type Message } from 'agent-harness';
import type { Redact } from '../lib/secrets/keys.ts';
import type { ScreenLock } from '../platform/screen/lock.ts';
import type { DirectCall } from '../protocol/requests.ts';
import type { Memory } from '../services/memory/memory.ts';
import type { SettingsFile } from '../settings/settings-file.ts';
import { checkUnlocked } from './check-request.ts';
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
    const text = turn.card.wordsOfCall ?? result.text;
    const hasAsked = choices.length > 0;
    if (hasAsked && !request.once)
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
