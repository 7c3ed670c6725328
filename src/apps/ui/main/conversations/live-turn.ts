// A turn is drawn from its events while it runs, and from the database once it has ended.
import type { AssistantEvent, TurnEvent } from '../../../../protocol/events.ts';
import type {
  ThreadCall,
  ThreadPart,
  ThreadTurn,
} from '../../../../protocol/window/conversations.ts';

export const JOB_RESULT = 'job ';

export interface LiveTurn extends ThreadTurn {
  /** This is true while a dialog waits for the user's answer. */
  isAsking: boolean;
}

export function startedTurn(
  { turn, route }: Extract<TurnEvent, { type: 'turn_started' }>,
  now: number,
): LiveTurn {
  return {
    id: turn,
    at: now,
    request: '',
    files: [],
    parts: [],
    state: 'running',
    isInstant: route === 'instant',
    undoable: false,
    isAsking: false,
  };
}

/** A job's result is stored in the conversation only with the next request to the model. This shows it until then. */
export function turnOfResult(
  { title, job }: Extract<AssistantEvent, { type: 'job_finished' }>,
  now: number,
): LiveTurn {
  const card = { kind: 'text', title, text: job.text } as const;
  const parts: ThreadPart[] =
    job.kind === 'task'
      ? [{ kind: 'text', text: `**${title}**\n\n${job.text}` }]
      : [
          {
            kind: 'call',
            id: job.id,
            summary: job.task,
            status: job.state === 'done' ? 'ok' : 'error',
            card,
          },
        ];
  const turn = startedTurn(
    { type: 'turn_started', turn: `${JOB_RESULT}${job.id}`, source: 'text', route: 'instant' },
    now,
  );
  return { ...turn, parts, state: 'done' };
}

export function afterEvent(turn: LiveTurn, event: TurnEvent): LiveTurn {
  switch (event.type) {
    case 'heard':
      return { ...turn, request: event.text, files: event.files ?? [] };
    case 'reply_delta':
      return { ...turn, parts: withText(turn.parts, event.text) };
    case 'confirmation_requested':
      return { ...turn, isAsking: true };
    case 'tool_started': {
      const { call: id, summary, reason } = event;
      const call: ThreadCall = { kind: 'call', id, summary, reason, status: 'running' };
      return { ...turn, isAsking: false, parts: [...turn.parts, call] };
    }
    case 'tool_finished': {
      const { call, status, card, asks } = event;
      const parts = turn.parts.flatMap((part): ThreadPart[] => {
        if (!isRunning(part) || part.id !== call) return [part];
        return asks ? [] : [{ ...part, status, card }];
      });
      return { ...turn, parts };
    }
    case 'problem':
      return { ...turn, problem: event.message };
    case 'turn_finished':
      return ended({ ...turn, undoable: event.undoable }, event.outcome === 'cancelled');
    default:
      return turn;
  }
}

export function ended(turn: LiveTurn, wasStopped: boolean): LiveTurn {
  const parts = turn.parts.map((part): ThreadPart =>
    isRunning(part) ? { ...part, status: 'stopped' } : part,
  );
  const state = turn.problem === undefined ? (wasStopped ? 'stopped' : 'done') : 'failed';
  return { ...turn, parts, state, isAsking: false };
}

const isRunning = (part: ThreadPart): part is ThreadCall =>
  part.kind === 'call' && part.status === 'running';

function withText(parts: ThreadPart[], text: string): ThreadPart[] {
  const last = parts.at(-1);
  if (last?.kind === 'text') return parts.with(-1, { kind: 'text', text: last.text + text });
  return text.trim() === '' ? parts : [...parts, { kind: 'text', text }];
}
