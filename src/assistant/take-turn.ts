import type { HarnessEvent } from 'agent-harness';
import type { Confirm } from '../policy/gate.ts';
import type { AssistantEvent, Route, Source } from '../protocol/events.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import { attempt, BUGS, Exit, explain, Problem } from '../lib/errors.ts';
import type { Log } from '../lib/log.ts';
import type { Undo } from '../services/undo/undo.ts';
import { speakable } from './reply/speakable.ts';
import type { Speech } from '../voice/output/speech.ts';
import { eventOfCall } from './call-events.ts';
import type { BridgeResult, HarnessBridge } from './harness-bridge.ts';
import { Reply } from './reply/reply.ts';
import type { Status } from './status.ts';

export interface TurnParts {
  bridge: HarnessBridge;
  confirm: Confirm | undefined;
  undo: Pick<Undo, 'canReverse'>;
  status: Status;
  emit: (event: AssistantEvent) => void;
  log: Log;
}

export interface TurnStart {
  id: string;
  request: TurnRequest;
  route: Route;
  source: Source;
  signal: AbortSignal;
  /** Absent when the turn is answered silently. */
  speech: Speech | undefined;
}

const SLOW_CALL_MS = 1500;

const ENDINGS = {
  steps: 'I stopped, because this was taking too many steps. Tell me if I should go on.',
  tokens:
    'I stopped, because this used more tokens than one request may. Tell me if I should go on.',
  reply: 'My answer reached its length limit. Tell me if I should go on.',
  day: 'The daily token limit is reached. It starts anew at midnight, or you can raise it in config.yaml.',
  refusal: 'The model declined to answer that. Put it another way, or start a new conversation.',
  context_full:
    "That is too long for the model's context. Shorten it, or give the model a larger context.",
  discard: "The model's answer was unusable, so I did nothing with it. Try again.",
};

/** Runs one turn, and tells it as events from `turn_started` to `turn_finished`. It never rejects. */
export async function takeTurn(start: TurnStart, parts: TurnParts): Promise<void> {
  const { id: turn, request, route, source, signal, speech } = start;
  const { bridge, emit, log } = parts;
  const reply = new Reply({
    show: (text) => {
      emit({ type: 'reply_delta', turn, text });
    },
    tell: (text) => {
      emit({ type: 'sentence', turn, text });
    },
    speak: (text) => speech?.say(text),
  });
  emit({ type: 'turn_started', turn, source, route });
  emit({ type: 'heard', turn, text: request.text });

  const bridged = {
    id: turn,
    request,
    signal,
    confirm: announcing(turn, parts),
    emit: translator(turn, reply, speech, parts),
  };
  // Being dismissed takes no call and no answer.
  const dismissed = route === 'instant' && !request.call;
  const result: BridgeResult =
    signal.aborted || dismissed
      ? { outcome: dismissed ? 'done' : 'cancelled' }
      : await (request.call ? bridge.runCall(request.call, bridged) : bridge.run(bridged)).catch(
          (error: unknown) => ({ outcome: 'failed', cause: 'error', error }),
        );

  if (result.outcome === 'done') {
    if (reply.text === '' && !dismissed) reply.add('I have nothing to add.');
    reply.endParagraph();
  }
  const problem = problemOf(result);
  if (problem) emit({ type: 'problem', turn, message: problem.message, exit: problem.exit });
  if (result.outcome !== 'done') reply.breakOff(problem?.message);
  await speech?.finished().catch((error: unknown) => {
    emit({ type: 'notice', level: 'problem', text: `I can't speak. ${explain(error)}` });
  });

  const outcome = result.outcome === 'done' && signal.aborted ? 'cancelled' : result.outcome;
  log.info({ turn, source, outcome, err: 'error' in result ? result.error : undefined }, 'turn');
  emit({
    type: 'turn_finished',
    turn,
    outcome,
    reply: reply.text,
    undoable: attempt(() => parts.undo.canReverse(turn)) ?? false,
  });
}

function translator(
  turn: string,
  reply: Reply,
  speech: Speech | undefined,
  { emit, status }: TurnParts,
): (event: HarnessEvent) => void {
  const running: (() => void)[] = [];
  return (event) => {
    switch (event.type) {
      case 'text':
        reply.add(event.text);
        return;
      case 'bug':
        BUGS.publish(event.error);
        return;
      case 'step_finished':
        reply.endParagraph();
        emit({ type: 'usage', turn, ...event.usage });
        return;
      case 'model':
        emit({ type: 'model', turn, name: event.name });
        if (!event.after) return;
        reply.endParagraph();
        reply.add(`${event.after.name} isn't available, so ${event.name} is answering.`);
        reply.endParagraph();
        emit({ type: 'notice', level: 'info', text: explain(event.after.error) });
        return;
      case 'tool_started': {
        const leave = status.enter('acting');
        const slow =
          // The pill tells of these, and speech would cover the user's "stop".
          running.length === 0 && !event.call.name.startsWith('computer_')
            ? setTimeout(() => speech?.say(waitingFor(event.summary)), SLOW_CALL_MS)
            : undefined;
        running.push(() => {
          clearTimeout(slow);
          leave();
        });
        emit(eventOfCall(turn, event));
        return;
      }
      case 'tool_finished': {
        emit(eventOfCall(turn, event));
        running.pop()?.();
      }
    }
  };
}

function waitingFor(summary: string): string {
  const words = speakable(summary.replace(/^(Run\b.*?):.*/s, 'Run a command'));
  return `One moment while I ${words.charAt(0).toLowerCase()}${words.slice(1)}`;
}

/** Lets everyone who watches know that a question is open. */
function announcing(turn: string, { confirm, status, emit }: TurnParts): Confirm | undefined {
  if (!confirm) return undefined;
  return (confirmation, signal) =>
    status.during('confirming', () => {
      const summary = confirmation.items.map((item) => item.summary).join('\n');
      emit({ type: 'confirmation_requested', turn, summary });
      return confirm(confirmation, signal);
    });
}

function problemOf(result: BridgeResult): Problem | undefined {
  if (result.outcome === 'budget') return new Problem(ENDINGS[result.limit]);
  if (result.outcome !== 'failed') return undefined;
  if (result.cause === 'call') return new Problem(result.text);
  if (result.cause !== 'error') return new Problem(ENDINGS[result.cause]);
  const { error } = result;
  return error instanceof Problem ? error : new Problem(explain(error), Exit.failed);
}
