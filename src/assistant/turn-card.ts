import type { HarnessEvent } from 'agent-harness';
import { BUGS, explain, type Problem } from '../lib/errors.ts';
import type { AssistantEvent, Outcome, Route, Source } from '../protocol/events.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import type { Traits } from '../skills/api.ts';
import { eventOfCall } from './call-events.ts';
import { Reply } from './reply/reply.ts';
import { speakable } from './reply/speakable.ts';
import type { Status } from './status.ts';
import type { TurnSpeech } from './voice-port.ts';

const SLOW_CALL_MS = 1500;

export interface TurnCardParts {
  turn: string;
  speech: TurnSpeech | undefined;
  status: Status;
  traitsOf: (tool: string) => Traits;
  emit: (event: AssistantEvent) => void;
}

interface RunningCall {
  /** It is the call's summary until the call has printed something. */
  step: string;
  startedAt: number;
  end: () => void;
}

/** Tells one turn to the user: as events for the HUD, D-Bus and the command line, and as speech. */
export class TurnCard {
  readonly reply: Reply;
  /** Holds what the last call, or the gate that refused it, has to say to the user. */
  wordsOfCall: string | undefined;
  readonly #parts: TurnCardParts;
  readonly #calls = new Map<string, RunningCall>();

  constructor(parts: TurnCardParts) {
    const { turn, speech, emit } = parts;
    this.#parts = parts;
    this.reply = new Reply({
      show: (text) => {
        emit({ type: 'reply_delta', turn, text });
      },
      tell: (text) => {
        emit({ type: 'sentence', turn, text });
      },
      speak: (text) => speech?.say(text),
    });
  }

  /** Says what the turn is doing now, if it is in a call. */
  get step(): string | undefined {
    return [...this.#calls.values()].at(-1)?.step;
  }

  open(source: Source, route: Route, { text, attached = [] }: TurnRequest): void {
    const { turn, emit } = this.#parts;
    emit({ type: 'turn_started', turn, source, route });
    const files = attached.length > 0 ? attached.map(({ name }) => name) : undefined;
    emit({ type: 'heard', turn, text, files });
  }

  observe(event: HarnessEvent): void {
    const { turn, emit, speech } = this.#parts;
    switch (event.type) {
      case 'text':
        this.reply.add(event.text);
        return;
      case 'bug':
        BUGS.publish(event.error);
        return;
      case 'step_finished':
        this.reply.endParagraph();
        emit({ type: 'usage', turn, ...event.usage });
        return;
      case 'model':
        emit({ type: 'model', turn, name: event.name });
        if (!event.after) return;
        this.addParagraph(`${event.after.name} isn't available, so ${event.name} is answering.`);
        emit({ type: 'notice', level: 'info', text: explain(event.after.error) });
        return;
      case 'tool_started':
        this.wordsOfCall = event.verdict?.allowed === false ? event.verdict.forUser : undefined;
        this.#startCall(event.call, event.summary);
        emit(eventOfCall(turn, event));
        return;
      case 'tool_progress': {
        const call = this.#calls.get(event.call.id);
        if (call && event.output !== '') call.step = event.output;
        const startedAt = call?.startedAt ?? Date.now();
        emit({ type: 'tool_progress', turn, call: event.call.id, startedAt, output: event.output });
        return;
      }
      case 'tool_finished':
        this.wordsOfCall ??= event.reply;
        emit(eventOfCall(turn, event));
        this.#calls.get(event.call.id)?.end();
        if (this.#calls.size === 0) speech?.toolsFinished();
    }
  }

  addParagraph(text: string): void {
    this.reply.endParagraph();
    this.reply.add(text);
    this.reply.endParagraph();
  }

  /** The calls that are running belong to a job from now on. */
  letGoOfCalls(): void {
    for (const { end } of this.#calls.values()) end();
    this.#parts.speech?.dropUnspoken();
  }

  showProblem({ message, exit }: Problem): void {
    this.#parts.emit({ type: 'problem', turn: this.#parts.turn, message, exit });
  }

  close(ending: { outcome: Outcome; undoable: boolean; undone?: string[]; job?: string }): void {
    const { turn, emit } = this.#parts;
    emit({ type: 'turn_finished', turn, reply: this.reply.text, ...ending });
  }

  #startCall({ id, name }: { id: string; name: string }, summary: string): void {
    const { status, speech, traitsOf } = this.#parts;
    // A sub-agent's model may give a call the id of the call that started it.
    this.#calls.get(id)?.end();
    speech?.toolStarted();
    const leave = status.enter('acting');
    const slow =
      this.#calls.size === 0 && !traitsOf(name).silent
        ? setTimeout(() => speech?.say(waitingFor(summary)), SLOW_CALL_MS)
        : undefined;
    const end = (): void => {
      clearTimeout(slow);
      this.#calls.delete(id);
      leave();
    };
    this.#calls.set(id, { step: summary, startedAt: Date.now(), end });
  }
}

function waitingFor(summary: string): string {
  const words = speakable(summary.replace(/^(Run\b.*?):.*/s, 'Run a command'));
  return `One moment while I ${words.charAt(0).toLowerCase()}${words.slice(1)}`;
}
