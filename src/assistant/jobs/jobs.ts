import type { Conversation, HarnessEvent } from 'agent-harness';
import { attempt, Exit, explain, Problem } from '../../lib/errors.ts';
import { endCommand } from '../../lib/processes/process-tree.ts';
import type { Redact } from '../../lib/secrets/keys.ts';
import type { Outcome } from '../../protocol/events.ts';
import type { Job } from '../../protocol/jobs.ts';
import { INTERRUPTED, type JobLog, type StoredJob } from '../../store/job-log.ts';
import type { Asker } from '../confirmations.ts';
import type { WrittenAnswer } from './answer.ts';
import type { Recorder } from './recorder.ts';
import { newsOf } from './wording.ts';

export const MAX_JOBS = 8;
const LISTED_ENDED = 20;
const MAX_CHARACTERS = { task: 2000, result: 30_000 };

export interface NewJob extends Pick<StoredJob, 'turn' | 'task' | 'kind' | 'spoken' | 'untrusted'> {
  /** Says what the job is doing as it begins. */
  step?: string;
  startedAt?: number;
}

export interface JobResult extends Partial<WrittenAnswer> {
  outcome: Outcome;
  problem?: string;
}

/** Whatever does a job's work gets this handle. It must call `finish`, even after the signal has fired. */
export interface RunningJob {
  id: string;
  /** Its calls and changes are recorded under this id. */
  turn: string;
  signal: AbortSignal;
  asker: Asker;
  observe: (event: HarnessEvent) => void;
  /** Shows what it is doing, or what it printed last. */
  report: (text: string) => void;
  finish: (result: JobResult) => void;
  ended: Promise<void>;
}

export interface JobsParts {
  log: JobLog;
  recorder: (turn: string) => Recorder;
  /** Gives the number of the latest change in the undo history. */
  lastChange: () => number;
  redact: Redact;
  onChanged: () => void;
  onEnded: () => void;
  onProblem: (text: string) => void;
}

interface Entry {
  job: StoredJob;
  abort: AbortController;
  ended: Promise<void>;
  /** This was the number of the latest change in the undo history when the job began. */
  since: number;
}

/** Tracks the jobs that run in the background, and the results of those that have ended. */
export class Jobs {
  readonly #parts: JobsParts;
  readonly #running = new Map<string, Entry>();
  #isClosing = false;

  constructor(parts: JobsParts) {
    this.#parts = parts;
    // A command outlives a crash, and would run on with nobody to report on it or stop it.
    for (const { kind, turn } of parts.log.cutShort) if (kind === 'command') endCommand(turn);
  }

  get running(): (StoredJob & { since: number })[] {
    return [...this.#running.values()].map(({ job, since }) => ({ ...job, since }));
  }

  get hasRoom(): boolean {
    return this.#running.size < MAX_JOBS && !this.#isClosing;
  }

  checkRoom(): void {
    if (!this.hasRoom)
      throw new Problem(
        `${MAX_JOBS} jobs are already running. Cancel one, or wait for one to end.`,
      );
  }

  /** Gives the running jobs and the latest that have ended, with the newest first. */
  list(): StoredJob[] {
    return this.#parts.log.latest(LISTED_ENDED).map((job) => this.#running.get(job.id)?.job ?? job);
  }

  /** Throws when there is no such job. */
  find(id: string): StoredJob {
    const job = this.#running.get(id)?.job ?? this.#parts.log.find(id);
    if (!job) throw new Problem(`There is no job ${id}.`, Exit.usage);
    return job;
  }

  /** It is stored before any of its work is done, so that a crash can't hide it. */
  add({ step = '', startedAt = Date.now(), ...given }: NewJob): RunningJob {
    const { log, recorder, lastChange, redact, onChanged } = this.#parts;
    this.checkRoom();
    const task = redact(given.task).slice(0, MAX_CHARACTERS.task).toWellFormed();
    const job = { ...log.add({ ...given, task, startedAt }), text: step };
    const { id, turn } = job;
    const [abort, ended] = [new AbortController(), Promise.withResolvers<undefined>()];
    const record = recorder(turn);
    const report = (text: string): void => {
      if (!this.#running.has(id) || text === job.text) return;
      job.text = text;
      onChanged();
    };
    this.#running.set(id, { job, abort, ended: ended.promise, since: lastChange() });
    onChanged();
    return {
      id,
      turn,
      signal: abort.signal,
      asker: { turn, job: { id, task }, beganAloud: job.spoken },
      ended: ended.promise,
      report,
      observe(event) {
        record(event);
        if (event.type === 'tool_started') report(event.summary);
        if (event.type === 'tool_progress' && event.output !== '') report(event.output);
      },
      finish: (result) => {
        this.#finish(job, result);
        ended.resolve(undefined);
      },
    };
  }

  /** Resolves once the job has stopped. */
  async cancel(id: string): Promise<StoredJob> {
    const entry = this.#running.get(id);
    if (!entry) throw new Problem(`Job ${this.find(id).id} has already ended.`);
    entry.abort.abort();
    await entry.ended;
    return this.find(id);
  }

  /** This is true while a job has ended that the model hasn't heard of. */
  get hasNews(): boolean {
    return this.#parts.log.unmarked('in_conversation').length > 0;
  }

  /** Appends what has ended since the model last heard, so that the user can ask about it. */
  tellConversation(conversation: Conversation): void {
    const { log } = this.#parts;
    for (const job of log.unmarked('in_conversation')) {
      for (const message of newsOf(job)) conversation.append(job.turn, message);
      log.mark('in_conversation', job.id);
    }
  }

  /** Keeps the jobs that have already ended out of a new conversation. */
  startAfresh(): void {
    const { log } = this.#parts;
    for (const { id } of log.unmarked('in_conversation')) log.mark('in_conversation', id);
  }

  async close(): Promise<void> {
    this.#isClosing = true;
    const entries = [...this.#running.values()];
    for (const { abort } of entries) abort.abort();
    await Promise.all(entries.map(({ ended }) => ended));
  }

  #finish(job: StoredJob, result: JobResult): void {
    const { log, redact, onChanged, onEnded, onProblem } = this.#parts;
    const state =
      this.#isClosing && result.outcome === 'cancelled' ? 'interrupted' : result.outcome;
    const why = state === 'interrupted' ? INTERRUPTED : result.problem;
    const text = [state !== 'interrupted' && result.text, why].filter(Boolean).join('\n\n');
    try {
      log.finish({
        ...job,
        state,
        text: redact(text).slice(0, MAX_CHARACTERS.result).toWellFormed(),
        untrusted: job.untrusted || (result.untrusted ?? false),
        private: result.private ?? false,
      });
    } catch (error) {
      onProblem(`Job ${job.id} has ended, but its result couldn't be kept. ${explain(error)}`);
    }
    // Whoever cancelled it needn't be told.
    if (state === 'cancelled') attempt(log.mark.bind(log, 'announced', job.id));
    this.#running.delete(job.id);
    onChanged();
    onEnded();
  }
}

/** Keeps only the fields that are shown outside the daemon. */
export function shownJob({ id, kind, task, state, startedAt, text, untrusted }: StoredJob): Job {
  return { id, kind, task, state, startedAt, text, untrusted };
}
