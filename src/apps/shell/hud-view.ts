// Pure functions that work out what the HUD shows. Every list has a limit, since the shell runs for weeks.
import type { Card } from '../../protocol/cards.ts';
import { DEFAULT_NAME } from '../../protocol/constants.ts';
import type { AssistantEvent, TurnEvent } from '../../protocol/events.ts';
import {
  isQuietPress,
  isRunning,
  READING_MS,
  replacesCard,
  type CallView,
  type Entry,
  type HudView,
  type ResultEntry,
  type TurnEntry,
} from '../../protocol/hud.ts';

/** Only entries that have ended count, so a running turn never loses its card. */
const MAX_ENTRIES = { turn: 3, result: 8, notice: 4 };
const MAX_RINGS = 8;
const MAX_CALLS = 100;
const MAX_REPLY_CHARACTERS = 100_000;
const READING_MS_PER_CHARACTER = 60;
const READING_MS_PER_CARD = 5000;

export const EMPTY: HudView = {
  name: DEFAULT_NAME,
  suggestions: [],
  state: 'idle',
  muted: false,
  level: undefined,
  dictation: false,
  partial: '',
  download: undefined,
  rings: [],
  entries: [],
  waiting: [],
  jobs: [],
  attachments: [],
};

export function update(view: HudView, event: AssistantEvent, now: number): HudView {
  switch (event.type) {
    case 'status':
      return { ...view, state: event.state, muted: event.muted };
    case 'name':
      return { ...view, name: event.name };
    case 'suggestions':
      return { ...view, suggestions: event.phrases };
    case 'attending':
      return startListening(view, event.dictation, now);
    case 'partial':
      return { ...view, partial: event.text };
    case 'progress':
      return { ...view, download: event.done < event.total ? event : undefined };
    case 'backlog':
      return { ...view, waiting: event.waiting, jobs: event.jobs };
    case 'attachments':
      return { ...view, attachments: event.files };
    case 'ring': {
      const others = view.rings.filter(({ id }) => id !== event.id);
      return { ...view, rings: [...others, event].slice(-MAX_RINGS) };
    }
    case 'notice': {
      const { level, text } = event;
      const readAt = now + readingTime(text);
      return add(view, { kind: 'notice', id: `notice ${text}`, level, text, readAt });
    }
    case 'routine': {
      const { title, text } = event;
      return addResult(view, { id: `routine ${title} ${now}`, title, text, isMarkdown: true }, now);
    }
    case 'job_finished': {
      const { id, kind, task, text } = event.job;
      const isMarkdown = kind === 'task';
      return addResult(view, { id: `job ${id}`, title: event.title, task, text, isMarkdown }, now);
    }
    case 'dictation_kept': {
      const { id, reason: title, text } = event;
      return addResult(view, { id: `dictation ${id}`, title, text, dictation: id }, now);
    }
    case 'turn_started':
      return startTurn(view, event, now);
    case 'confirmation_requested': {
      // Dialogs come one at a time, so any earlier one has been answered.
      const entries = view.entries.map((entry) =>
        entry.kind === 'turn' ? { ...entry, asking: entry.id === event.turn } : entry,
      );
      return { ...view, entries };
    }
    case 'tool_finished':
      return changeTurn(withLatestCard(view, event.card), event.turn, (turn) =>
        updateTurn(turn, event),
      );
    case 'turn_finished':
      return finishTurn((event.undone ?? []).reduce(afterUndo, view), event, now);
    case 'dictations':
    case 'usage':
    case 'sentence':
    case 'computer_use':
      return view;
    default:
      return changeTurn(view, event.turn, (turn) => updateTurn(turn, event));
  }
}

export function withoutRead(view: HudView, now: number): HudView {
  return { ...view, entries: view.entries.filter(({ readAt = Infinity }) => readAt > now) };
}

/** What was on show counts as read. The latest turn stays, so that the user can come back to undo it. */
export function afterClosing(view: HudView): HudView {
  const latest = view.entries.findLast(({ kind }) => kind !== 'notice');
  const entries = view.entries.flatMap((entry) => {
    if (isRunning(entry)) return entry;
    return entry === latest ? { ...entry, readAt: 0 } : [];
  });
  return { ...view, rings: [], entries };
}

/** The user is still at the card, so what is on show must outlast the start of the button's turn. */
export function afterPress(view: HudView, now: number): HudView {
  const entries = view.entries.map((entry) =>
    isRunning(entry) ? entry : { ...entry, readAt: now + READING_MS.longest },
  );
  return { ...view, entries };
}

/** Every card of a list, the timers or the player shows the present state, since any of them can be pressed. */
function withLatestCard(view: HudView, card: Card | undefined): HudView {
  if (!card) return view;
  const refreshed = (call: CallView): CallView =>
    call.card && replacesCard(card, call.card) ? { ...call, card } : call;
  const entries = view.entries.map((entry) =>
    entry.kind === 'turn' ? { ...entry, calls: entry.calls.map(refreshed) } : entry,
  );
  return { ...view, entries };
}

export function afterDismissing(view: HudView, ring: string): HudView {
  return { ...view, rings: view.rings.filter(({ id }) => id !== ring) };
}

export function afterUndo(view: HudView, turn: string): HudView {
  return changeTurn(view, turn, (entry) => ({ ...entry, undoable: false }));
}

/** A daemon that has crashed never reports the end of its turns. */
export function afterCrash(view: HudView, now: number): HudView {
  const entries = view.entries.map((entry) =>
    entry.kind === 'turn' && isRunning(entry)
      ? { ...end(entry, 'stopped', now), cancelled: true }
      : entry,
  );
  return { ...view, entries: limited(entries), download: undefined };
}

/** The user has heard a spoken answer to its end, and has moved on from any notice. */
function startListening(view: HudView, dictation: boolean, now: number): HudView {
  const entries = withoutRead(view, now).entries.filter((entry) =>
    entry.kind === 'turn' ? isRunning(entry) || entry.source !== 'voice' : entry.kind === 'result',
  );
  return { ...view, entries, dictation, level: undefined, partial: '', rings: [] };
}

function startTurn(
  view: HudView,
  { turn: id, source, route }: Extract<TurnEvent, { type: 'turn_started' }>,
  now: number,
): HudView {
  const spoken = source === 'voice';
  // A turn that has waited may start while an alarm rings, and must leave its buttons in place.
  const rings = spoken || route === 'instant' ? [] : view.rings;
  return add(
    { ...withoutRead(view, now), rings, ...(spoken && { dictation: false, partial: '' }) },
    {
      kind: 'turn',
      id,
      source,
      route,
      heard: '',
      model: '',
      reply: '',
      calls: [],
      problem: '',
      asking: false,
      cancelled: false,
      undoable: false,
      readAt: undefined,
    },
  );
}

function updateTurn(turn: TurnEntry, event: TurnEvent): TurnEntry {
  switch (event.type) {
    case 'heard':
      return { ...turn, heard: event.text, files: event.files };
    case 'model':
      return { ...turn, model: event.name };
    case 'reply_delta':
      return { ...turn, reply: (turn.reply + event.text).slice(-MAX_REPLY_CHARACTERS) };
    case 'problem':
      return { ...turn, problem: event.message };
    case 'tool_started': {
      const { call: id, summary, reason } = event;
      const call: CallView = { id, summary, reason, status: 'running' };
      return { ...turn, asking: false, calls: [...turn.calls, call].slice(-MAX_CALLS) };
    }
    case 'tool_progress': {
      const { startedAt, output } = event;
      return changeCall(turn, event.call, { progress: { startedAt, output } });
    }
    case 'tool_finished': {
      const { status, card, asks } = event;
      // The call did nothing and didn't fail, and the reply is its question.
      if (asks) return { ...turn, calls: turn.calls.filter(({ id }) => id !== event.call) };
      return changeCall(turn, event.call, { status, card, progress: undefined });
    }
    default:
      return turn;
  }
}

function finishTurn(
  view: HudView,
  { turn: id, outcome, undoable, job }: Extract<TurnEvent, { type: 'turn_finished' }>,
  now: number,
): HudView {
  const { entries } = changeTurn(view, id, (turn) => ({
    ...end(turn, job === undefined ? 'stopped' : 'moved', now),
    cancelled: outcome === 'cancelled',
    undoable,
  }));
  // Requests that were cancelled while they waited would push the real answers out.
  const hasOthers = entries.some((entry) => entry.kind === 'turn' && entry.id !== id);
  const kept = entries.filter(
    (entry) => !(hasOthers && entry.id === id && (neverBegan(entry) || isQuietPress(entry))),
  );
  return { ...view, entries: limited(kept, id) };
}

function neverBegan(entry: Entry): boolean {
  if (entry.kind !== 'turn' || !entry.cancelled) return false;
  return entry.model === '' && entry.reply === '' && entry.calls.length === 0;
}

function end(turn: TurnEntry, unfinished: 'moved' | 'stopped', now: number): TurnEntry {
  const calls = turn.calls.map((call) =>
    call.status === 'running' ? { ...call, status: unfinished, progress: undefined } : call,
  );
  const cards = calls.filter(({ card }) => card).length;
  const readAt = now + readingTime(turn.reply + turn.problem, cards);
  return { ...turn, calls, asking: false, readAt };
}

function readingTime(text: string, cards = 0): number {
  const needed = text.length * READING_MS_PER_CHARACTER + cards * READING_MS_PER_CARD;
  return Math.min(READING_MS.shortest + needed, READING_MS.longest);
}

/** A result comes unasked, so the user gets the longest time to notice it. */
function addResult(
  view: HudView,
  result: Omit<ResultEntry, 'kind' | 'readAt'>,
  now: number,
): HudView {
  return add(view, { ...result, kind: 'result', readAt: now + READING_MS.longest });
}

function add(view: HudView, entry: Entry): HudView {
  const others = view.entries.filter(({ id }) => id !== entry.id);
  return { ...view, entries: limited([...others, entry]) };
}

/** Drops the oldest entries. The one that has just ended stays, though it may have started first. */
function limited(entries: Entry[], justEnded?: string): Entry[] {
  const ended = entries
    .filter((entry) => !isRunning(entry))
    .toSorted((a, b) => Number(a.id === justEnded) - Number(b.id === justEnded));
  const surplus = Object.entries(MAX_ENTRIES).flatMap(([kind, most]) =>
    ended.filter((entry) => entry.kind === kind).slice(0, -most),
  );
  return entries.filter((entry) => !surplus.includes(entry));
}

function changeTurn(view: HudView, id: string, change: (turn: TurnEntry) => TurnEntry): HudView {
  const entries = view.entries.map((entry) =>
    entry.kind === 'turn' && entry.id === id ? change(entry) : entry,
  );
  return { ...view, entries };
}

/** Some models use a call's id again, so only a running call is changed. */
function changeCall(turn: TurnEntry, id: string, change: Partial<CallView>): TurnEntry {
  const calls = turn.calls.map((call) =>
    call.id === id && call.status === 'running' ? { ...call, ...change } : call,
  );
  return { ...turn, calls };
}
