import { randomUUID } from 'node:crypto';
import { setImmediate as nextTick } from 'node:timers/promises';
import pLimit from 'p-limit';
import type { Computer } from '../computer-use/computer.ts';
import { explain, Problem } from '../lib/errors.ts';
import type { AssistantEvent, Source } from '../protocol/events.ts';
import type { WaitingTurn } from '../protocol/jobs.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import type { Traits } from '../skills/api.ts';
import type { Confirmations } from './confirmations.ts';
import type { EarlyRequest } from './early-request.ts';
import type { Jobs } from './jobs/jobs.ts';
import { runsBeside, type Route, type Router } from './routing/router.ts';
import {
  schedule,
  workloadOf,
  type Activity,
  type Schedule,
  type ScheduleEvent,
  type Workload,
} from './schedule.ts';
import type { Status } from './status.ts';
import { TurnCard } from './turn-card.ts';
import { Turn } from './turn.ts';
import type { TurnSpeech } from './voice-port.ts';
import { checkRoom, MAX_WAITING } from './waiting.ts';

const ROOM_FOR_INSTANT_COMMANDS = 8;

export interface SchedulerParts {
  router: Pick<Router, 'route' | 'follow' | 'looksInstant'>;
  /** Runs a turn to its end, and never rejects. */
  take: (turn: Turn, onWorked: () => void) => Promise<void>;
  jobs: Pick<Jobs, 'add' | 'hasRoom' | 'checkRoom'>;
  confirmations: Confirmations;
  computer: Pick<Computer, 'useFor'>;
  traitsOf: (tool: string) => Traits;
  status: Status;
  emit: (event: AssistantEvent) => void;
  /** This is called whenever the list of waiting turns changes. */
  onWaitingChanged: () => void;
}

export interface Submission {
  request: TurnRequest;
  source: Source;
  id?: string;
  /** The voice routes what it hears, to know when the request is complete. */
  route?: Route;
  early?: EarlyRequest;
  speech?: (signal: AbortSignal) => TurnSpeech;
}

/** Holds the handles of all turns, and carries out what `schedule` decides for them. */
export class Scheduler {
  readonly #parts: SchedulerParts;
  readonly #turns = new Map<string, Turn>();
  /** Holds the turns that the user is waiting for, from the moment they ask until the card closes. */
  readonly #open = new Map<string, { abort: AbortController; close: () => void }>();
  readonly #onDrained: (() => void)[] = [];
  /** Requests arrive in the order in which they were made, however long each takes to route. */
  readonly #inOrder = pLimit(1);
  #schedule: Schedule = [];

  constructor(parts: SchedulerParts) {
    this.#parts = parts;
  }

  get isEmpty(): boolean {
    return this.#open.size === 0;
  }

  get waiting(): WaitingTurn[] {
    return this.#schedule
      .filter(({ place }) => place === 'waiting')
      .map(({ id }) => ({ turn: id, text: this.#turns.get(id)?.request.text ?? '' }));
  }

  get workload(): Workload {
    return workloadOf(this.#schedule, this.#activityOf);
  }

  find(id: string): Turn | undefined {
    return this.#turns.get(id);
  }

  /** Gives the turn's id, or throws at once when too many are waiting. */
  submit(submission: Submission): string {
    const { id = randomUUID(), request, route } = submission;
    // A full queue is when "stop" is needed most.
    const isInstant = (): boolean =>
      route ? runsBeside(route) : this.#parts.router.looksInstant(request);
    const { size } = this.#open;
    checkRoom(size > MAX_WAITING && isInstant() ? size - ROOM_FOR_INSTANT_COMMANDS : size);
    const abort = new AbortController();
    this.#open.set(id, { abort, close: this.#parts.status.enter('thinking') });
    void this.#inOrder(async () => {
      // Whoever asked learns the turn's id before its first event.
      await nextTick();
      const routed = route ?? (await this.#parts.router.route(request));
      if (!request.once) this.#parts.router.follow(abort.signal.aborted ? undefined : routed);
      this.#admit(id, submission, routed, abort);
    });
    return id;
  }

  cancel(id: string): void {
    if (!this.#open.has(id)) return;
    if (this.#turns.has(id)) this.#dispatch({ type: 'cancel', turn: id });
    else this.#open.get(id)?.abort.abort();
  }

  /** Cancels every turn. Jobs go on. */
  stop(): void {
    this.#parts.router.follow(undefined);
    this.close();
  }

  /** Cancels every turn, but leaves a question open, since its answer may come to the next process. */
  close(): void {
    for (const [id, { abort }] of this.#open) if (!this.#turns.has(id)) abort.abort();
    this.#dispatch({ type: 'stop' });
  }

  /** Frees the foreground, as the hotkey does. Long work becomes a job, and the turns that wait stay. */
  interrupt(): void {
    this.#dispatch({ type: 'hotkey' });
  }

  /** With no id, it is the turn in the foreground. Throws when that can't be done. */
  sendToBackground(id?: string): void {
    const entry = this.#schedule.find(({ place }) => place === 'foreground');
    const turn = entry && !entry.cancelled ? this.#turns.get(entry.id) : undefined;
    if (!turn?.modelWork || turn.id !== (id ?? turn.id))
      throw new Problem('Nothing is running that could go on in the background.');
    if (turn.screen.isGranted) throw new Problem("I can't use the screen in the background.");
    this.#parts.jobs.checkRoom();
    this.#dispatch({ type: 'send_to_background', turn: turn.id });
  }

  /** Resolves when no turn is left. Jobs may still be running. */
  async drained(): Promise<void> {
    while (!this.isEmpty) await new Promise<void>((resolve) => this.#onDrained.push(resolve));
  }

  readonly #activityOf = (id: string): Activity => this.#turns.get(id)?.activity ?? 'thinking';

  #admit(id: string, submission: Submission, route: Route, abort: AbortController): void {
    const { confirmations, computer, traitsOf, status, emit } = this.#parts;
    const { request, source, early } = submission;
    const speech = submission.speech?.(abort.signal);
    const turn = new Turn({
      id,
      source,
      request,
      route,
      abort,
      card: new TurnCard({ turn: id, speech, status, traitsOf, emit }),
      speech,
      early,
      screen: computer.useFor(id),
      confirmations,
    });
    for (const earlier of this.#turns.values()) earlier.laterTurns.push(id);
    this.#turns.set(id, turn);
    // A request that was cancelled while it was being routed displaces nothing.
    const spoken = source === 'voice' && !abort.signal.aborted;
    this.#dispatch({ type: 'arrived', turn: id, route, spoken });
    if (abort.signal.aborted) this.#dispatch({ type: 'cancel', turn: id });
  }

  #dispatch(event: ScheduleEvent): void {
    const waited = JSON.stringify(this.waiting);
    const facts = { activityOf: this.#activityOf, hasRoomForJob: this.#parts.jobs.hasRoom };
    const [next, effects] = schedule(this.#schedule, event, facts);
    this.#schedule = next;
    if (JSON.stringify(this.waiting) !== waited) this.#parts.onWaitingChanged();
    for (const { type, turn: id } of effects) {
      const turn = this.#turns.get(id);
      if (!turn) continue;
      if (type === 'start') void this.#run(turn);
      else if (type === 'cancel') turn.cancel();
      else this.#continueAsJob(turn);
    }
  }

  async #run(turn: Turn): Promise<void> {
    const { id } = turn;
    await this.#parts.take(turn, () => {
      this.#dispatch({ type: 'worked', turn: id });
    });
    const open = this.#open.get(id);
    this.#open.delete(id);
    if (!turn.job) this.#forget(id);
    open?.close();
    for (const resolve of this.#onDrained.splice(0)) resolve();
    // Its tools still look the handle up while it runs as a job.
    await turn.job?.ended.then(this.#forget.bind(this, id));
  }

  #forget(id: string): void {
    this.#turns.delete(id);
    this.#dispatch({ type: 'ended', turn: id });
  }

  #continueAsJob(turn: Turn): void {
    const { id, request, source, card } = turn;
    const job = { turn: id, task: request.text, spoken: source === 'voice', step: card.step };
    try {
      turn.continueAs(this.#parts.jobs.add({ ...job, kind: 'task', untrusted: false }));
    } catch (error) {
      // The next turn is about to take the conversation, which two can't share.
      turn.cancel();
      this.#parts.emit({ type: 'notice', level: 'problem', text: explain(error) });
    }
  }
}
