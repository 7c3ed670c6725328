// Decides what runs, waits, goes to the background or is cancelled. It is pure, and scheduler.ts carries it out.
import { runsBeside, type Route } from './routing/router.ts';

/**
 * A `working` turn has used tools, and the user has yet to hear its answer. One that is `asking` has a
 * dialog open, and one that is `on screen` holds a grant to use the screen.
 */
export type Activity = 'thinking' | 'working' | 'asking' | 'on screen';

export interface Scheduled {
  id: string;
  /** One turn is in the foreground at a time. Instant commands, and replies that are still being spoken, are beside it. */
  place: 'foreground' | 'waiting' | 'beside' | 'background';
  spoken: boolean;
  forModel: boolean;
  cancelled: boolean;
}

/** Lists the turns that haven't ended. Those that wait are in the order in which they will run. */
export type Schedule = readonly Scheduled[];

export type ScheduleEvent =
  | { type: 'arrived'; turn: string; route: Route; spoken: boolean }
  /** With `worked`, the turn needs the conversation no longer, and only its speech is left. */
  | { type: 'worked' | 'ended' | 'cancel' | 'send_to_background'; turn: string }
  | { type: 'stop' | 'hotkey' };

export interface ScheduleEffect {
  type: 'start' | 'cancel' | 'send_to_background';
  turn: string;
}

export interface Facts {
  activityOf: (turn: string) => Activity;
  hasRoomForJob: boolean;
}

export function schedule(
  before: Schedule,
  event: ScheduleEvent,
  { activityOf, hasRoomForJob }: Facts,
): [Schedule, ScheduleEffect[]] {
  let turns = before.map((turn) => ({ ...turn }));
  const effects: ScheduleEffect[] = [];
  const start = (turn: Scheduled, place: Scheduled['place']): void => {
    turn.place = place;
    effects.push({ type: 'start', turn: turn.id });
  };
  const cancel = (turn: Scheduled): void => {
    if (turn.cancelled) return;
    turn.cancelled = true;
    effects.push({ type: 'cancel', turn: turn.id });
    // It is started only to tell whoever asked that it was cancelled.
    if (turn.place === 'waiting') start(turn, 'beside');
  };
  const sendToBackground = (turn: Scheduled): void => {
    if (turn.place !== 'foreground' || turn.cancelled || !hasRoomForJob) return;
    turn.place = 'background';
    effects.push({ type: 'send_to_background', turn: turn.id });
  };
  const isWorking = (turn: Scheduled): boolean =>
    turn.forModel && activityOf(turn.id) === 'working';
  // No stop ends a job, except that every stop halts input on the screen.
  const stoppable = turns.filter(
    ({ id, place }) => place !== 'background' || activityOf(id) === 'on screen',
  );

  /** The user has spoken again, which replaces what they said before but never throws work away. */
  const makeWay = (turn: Scheduled): void => {
    const activity = activityOf(turn.id);
    if (isWorking(turn)) sendToBackground(turn);
    else if (turn.forModel && (turn.spoken || activity !== 'thinking')) cancel(turn);
  };

  const arrive = (id: string, route: Route, spoken: boolean): void => {
    const forModel = route.to === 'model';
    const turn: Scheduled = { id, place: 'waiting', spoken, forModel, cancelled: false };
    if (route.to === 'stop') stoppable.forEach(cancel);
    if (spoken && forModel) stoppable.forEach(makeWay);
    // Someone who speaks is waiting for the answer, so they go ahead of typed requests for the model.
    const typed = turns.findIndex((other) => other.place === 'waiting' && other.forModel);
    turns.splice(spoken && forModel && typed >= 0 ? typed : turns.length, 0, turn);
    if (runsBeside(route)) start(turn, 'beside');
  };

  const named = 'turn' in event ? turns.find(({ id }) => id === event.turn) : undefined;
  switch (event.type) {
    case 'arrived':
      arrive(event.turn, event.route, event.spoken);
      break;
    case 'stop':
      stoppable.forEach(cancel);
      break;
    case 'hotkey':
      for (const turn of stoppable.filter(({ place }) => place !== 'waiting'))
        if (turn.place === 'foreground' && isWorking(turn)) sendToBackground(turn);
        else cancel(turn);
      break;
    case 'cancel':
      if (named) cancel(named);
      break;
    case 'send_to_background':
      if (named) sendToBackground(named);
      break;
    case 'worked':
      if (named?.place === 'foreground') named.place = 'beside';
      break;
    case 'ended':
      turns = turns.filter((turn) => turn !== named);
  }

  const next = turns.find(({ place }) => place === 'waiting');
  if (next && !turns.some(({ place }) => place === 'foreground')) start(next, 'foreground');
  return [turns, effects];
}

/** Tells the hotkey how busy Jarvis is. The hotkey stops `brief` work, and leaves `long` work running. */
export type Workload = 'none' | 'brief' | 'long';

export function workloadOf(turns: Schedule, activityOf: Facts['activityOf']): Workload {
  const live = turns.filter(({ cancelled }) => !cancelled);
  if (live.some(({ id }) => activityOf(id) === 'on screen')) return 'brief';
  const isLong = ({ id, place, forModel }: Scheduled): boolean =>
    place === 'foreground' && forModel && activityOf(id) === 'working';
  if (live.some(isLong)) return 'long';
  return live.some(({ place }) => place !== 'background') ? 'brief' : 'none';
}
