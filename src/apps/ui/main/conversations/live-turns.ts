// Follows the turns that run while the window is open, and works out which conversation each belongs to.
import { useLayoutEffect, useReducer } from 'preact/hooks';
import type { TurnEvent } from '../../../../protocol/events.ts';
import { ask, onMessage } from '../window-api.ts';
import {
  afterEvent,
  ended,
  JOB_RESULT,
  startedTurn,
  turnOfResult,
  type LiveTurn,
} from './live-turn.ts';

/** This stands for a conversation that has no messages yet, and so no id. */
export const NEW = 'new';
/** Text streams in faster than it is worth drawing. */
const STREAM_MS = 60;
const MAX_ENDED = 20;

interface Followed {
  turn: LiveTurn;
  /** A turn from a script or a terminal belongs nowhere until it has been stored. */
  conversation: string | undefined;
}

const followed = new Map<string, Followed>();
const watchers = new Set<() => void>();
let current = NEW;
let pendingDraw: ReturnType<typeof setTimeout> | undefined;

/** Gives the conversation that the user's next request would go to. */
export const currentConversation = (): string => current;

export function setCurrentConversation(id: string): void {
  if (id === current) return;
  current = id;
  redraw();
}

/** The stored turns take over from those that have ended. */
export function dropEnded(stored: readonly { id: string }[]): void {
  for (const { id } of stored) if (followed.get(id)?.turn.state !== 'running') followed.delete(id);
}

/** A request that failed before it was stored would otherwise show in each new conversation. */
export function clearNewConversation(): void {
  for (const [id, { conversation }] of followed) if (conversation === NEW) followed.delete(id);
}

export function useLiveTurns(conversation: string): LiveTurn[] {
  const [, draw] = useReducer((count: number) => count + 1, 0);
  useLayoutEffect(() => {
    const watcher = draw.bind(null, undefined);
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  }, []);
  return [...followed.values()].flatMap((one) =>
    one.conversation === conversation ? one.turn : [],
  );
}

/** This is told when a turn is stored in another conversation than it was shown in, as a new conversation's first is. */
export const turnMoves: { listener?: (from: string | undefined, to: string) => void } = {};

function redraw(): void {
  clearTimeout(pendingDraw);
  pendingDraw = undefined;
  for (const watcher of watchers) watcher();
}

function follow(event: TurnEvent): void {
  if (event.type === 'turn_started') {
    const isUsers = event.source === 'voice' || event.source === 'text';
    followed.set(event.turn, {
      turn: startedTurn(event, Date.now()),
      conversation: isUsers ? current : undefined,
    });
    const done = [...followed].filter(([, { turn }]) => turn.state !== 'running');
    for (const [id] of done.slice(0, -MAX_ENDED)) followed.delete(id);
  }
  const one = followed.get(event.turn);
  if (!one) return;
  one.turn = afterEvent(one.turn, event);
  if (event.type === 'model' || event.type === 'turn_finished') void locate(one);
  if (event.type === 'turn_finished' && !one.turn.isInstant)
    for (const id of followed.keys()) if (id.startsWith(JOB_RESULT)) followed.delete(id);
  if (event.type === 'reply_delta') pendingDraw ??= setTimeout(redraw, STREAM_MS);
  else redraw();
}

async function locate(one: Followed): Promise<void> {
  const id = await ask('findConversation', { turn: one.turn.id }).catch(() => null);
  if (id === null || id === one.conversation) return;
  const from = one.conversation;
  one.conversation = current = id;
  if (from === NEW)
    for (const other of followed.values()) if (other.conversation === NEW) other.conversation = id;
  turnMoves.listener?.(from, id);
  redraw();
}

onMessage((message) => {
  if (message.type === 'restarted') {
    for (const one of followed.values())
      if (one.turn.state === 'running') one.turn = ended(one.turn, true);
    redraw();
  } else if (message.type === 'job_finished') {
    const turn = turnOfResult(message, Date.now());
    followed.set(turn.id, { turn, conversation: current });
    redraw();
  } else if (message.type !== 'page' && 'turn' in message) follow(message);
});
