import type { Card } from '../../../protocol/cards.ts';
import type { CallStatus, Progress, State } from '../../../protocol/events.ts';
import type { ToHud } from '../../../protocol/pages.ts';

export interface Call {
  id: string;
  summary: string;
  status: CallStatus | 'running';
  card?: Card;
}

export interface Notice {
  level: 'info' | 'problem';
  text: string;
}

export interface View {
  typing: boolean;
  hotkey: string | undefined;
  state: State;
  muted: boolean;
  /** Absent until the microphone delivers sound. */
  level: number | undefined;
  progress: Progress | undefined;
  dictation: boolean;
  /** The words of an utterance that isn't over. */
  partial: string;
  heard: string;
  model: string;
  reply: string;
  calls: Call[];
  notices: Notice[];
  rings: { id: string; text: string }[];
  /** Of routines. */
  results: Card[];
  undoable: boolean;
}

const NO_TURN = {
  dictation: false,
  partial: '',
  heard: '',
  model: '',
  reply: '',
  calls: [],
  notices: [],
  rings: [],
  results: [],
  undoable: false,
};

export const EMPTY: View = {
  ...NO_TURN,
  typing: false,
  hotkey: undefined,
  state: 'idle',
  muted: false,
  level: undefined,
  progress: undefined,
};

export function update(view: View, message: ToHud): View {
  switch (message.type) {
    case 'setup':
      return { ...view, typing: message.typing, hotkey: message.hotkey };
    case 'level':
      return { ...view, level: message.level };
    case 'status':
      return { ...view, state: message.state, muted: message.muted };
    case 'attending':
      return { ...view, ...NO_TURN, level: undefined, dictation: message.dictation };
    case 'partial':
      return { ...view, partial: message.text };
    case 'progress':
      return { ...view, progress: message.done < message.total ? message : undefined };
    case 'notice':
      return withNotice(view, message);
    case 'problem':
      return withNotice(view, { level: 'problem', text: message.message });
    case 'turn_started':
      return { ...view, ...NO_TURN };
    case 'heard':
      return { ...view, heard: message.text };
    case 'model':
      return { ...view, model: message.name };
    case 'reply_delta':
      return { ...view, reply: view.reply + message.text };
    case 'tool_started': {
      const call: Call = { id: message.call, summary: message.summary, status: 'running' };
      return { ...view, calls: [...view.calls, call] };
    }
    case 'tool_finished': {
      const { call: id, status, card } = message;
      const finish = (call: Call): Call =>
        call.id === id && call.status === 'running' ? { ...call, status, card } : call;
      return { ...view, calls: view.calls.map(finish) };
    }
    case 'routine':
      return {
        ...view,
        results: [...view.results, { kind: 'text', title: message.title, text: message.text }],
      };
    case 'ring':
      return { ...view, rings: [...view.rings.filter(({ id }) => id !== message.id), message] };
    case 'turn_finished': {
      const finished = { ...view, undoable: message.undoable };
      return message.outcome === 'cancelled'
        ? withNotice(finished, { level: 'info', text: 'Stopped.' })
        : finished;
    }
    case 'backlog':
    case 'job_finished':
    case 'tool_progress':
    case 'usage':
    case 'computer_use':
    case 'sentence':
    case 'confirmation_requested':
      return view;
  }
}

function withNotice(view: View, { level, text }: Notice): View {
  return { ...view, notices: [...view.notices.filter((n) => n.text !== text), { level, text }] };
}
