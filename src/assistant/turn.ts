import type { CallHost, HarnessEvent, Model } from 'agent-harness';
import type { ScreenUse } from '../computer-use/computer.ts';
import type { Confirm } from '../policy/gate.ts';
import type { Source } from '../protocol/events.ts';
import type { TurnRequest } from '../protocol/requests.ts';
import type { Adapters } from '../services/manifests/adapters.ts';
import type { Confirmations } from './confirmations.ts';
import type { EarlyRequest } from './early-request.ts';
import type { RunningJob } from './jobs/jobs.ts';
import type { Route } from './routing/router.ts';
import type { Activity } from './schedule.ts';
import type { TurnCard } from './turn-card.ts';
import type { TurnSpeech } from './voice-port.ts';

/** A turn gets these once a model has taken it, and shares them with the sub-agents and jobs that it starts. */
export interface ModelWork {
  host: Omit<CallHost, 'id' | 'signal' | 'emit'>;
  adapters: Adapters | undefined;
  /** Wraps a model so that its requests respect the screen lock and, in a job, give way to the user. */
  pace: (model: Model, isLocal: boolean) => Model;
  tokensLeft: () => number;
  /** Gives the turn a conversation of its own, and leaves this note in the user's. */
  leaveConversation: (note: string) => void;
}

export interface TurnParts {
  id: string;
  source: Source;
  request: TurnRequest;
  route: Route;
  abort: AbortController;
  card: TurnCard;
  speech: TurnSpeech | undefined;
  early: EarlyRequest | undefined;
  screen: ScreenUse;
  confirmations: Confirmations;
}

/** Holds everything that belongs to one turn. Turns overlap, so there is no "current turn" anywhere else. */
export class Turn {
  readonly id: string;
  readonly source: Source;
  readonly request: TurnRequest;
  readonly route: Route;
  readonly signal: AbortSignal;
  /** The card shows the turn in the HUD and in every other view of the events. */
  readonly card: TurnCard;
  /** This is undefined when the turn is answered silently. */
  readonly speech: TurnSpeech | undefined;
  /** The model may already have been asked, in the user's last pause. */
  readonly early: EarlyRequest | undefined;
  /** Holds the turn's grant to use the screen, if it gets one. */
  readonly screen: ScreenUse;
  /** This is undefined when there is nobody to ask. */
  readonly confirm: Confirm | undefined;
  /** These turns were asked for after this one, so "undo that" can't have meant any of them. */
  readonly laterTurns: string[] = [];
  modelWork: ModelWork | undefined;
  readonly #abort: AbortController;
  readonly #inBackground = Promise.withResolvers<RunningJob>();
  #job: RunningJob | undefined;
  #questions = 0;
  #hasUsedTools = false;

  constructor(parts: TurnParts) {
    this.id = parts.id;
    this.source = parts.source;
    this.request = parts.request;
    this.route = parts.route;
    this.#abort = parts.abort;
    this.signal = parts.abort.signal;
    this.card = parts.card;
    this.speech = parts.speech;
    this.early = parts.early;
    this.screen = parts.screen;
    const confirm = parts.confirmations.confirmFor(
      () => this.#job?.asker ?? { turn: this.id, speech: this.speech },
    );
    this.confirm =
      confirm &&
      ((confirmation, signal) => {
        this.#questions++;
        return confirm(confirmation, signal).finally(() => this.#questions--);
      });
  }

  get activity(): Activity {
    if (this.screen.isGranted) return 'on screen';
    if (this.#questions > 0) return 'asking';
    return this.#hasUsedTools && !this.speech?.isAnswering ? 'working' : 'thinking';
  }

  /** Gives the job that carries the turn on, once it has been sent to the background. */
  get job(): RunningJob | undefined {
    return this.#job;
  }

  /** Resolves if the turn is sent to the background. */
  get inBackground(): Promise<RunningJob> {
    return this.#inBackground.promise;
  }

  /** Passes the harness's events to the card, or to the job once there is one. */
  readonly observe = (event: HarnessEvent): void => {
    this.#hasUsedTools ||= event.type === 'tool_started';
    (this.#job ?? this.card).observe(event);
  };

  cancel(): void {
    this.#abort.abort();
  }

  continueAs(job: RunningJob): void {
    this.#job = job;
    job.signal.addEventListener('abort', this.cancel.bind(this));
    this.#inBackground.resolve(job);
    this.modelWork?.leaveConversation(`This goes on in the background, as job ${job.id}.`);
  }
}
