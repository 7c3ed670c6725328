import { addAbortListener } from 'node:events';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { Job } from '../../protocol/jobs.ts';
import type { Ask } from '../../protocol/queries.ts';
import { headlineOf } from './job-text.ts';
import { tell } from './output.ts';

/** `ranHere` is false for a job that an earlier run of Jarvis left unannounced. */
export type OnJobEnded = (job: Job, ranHere: boolean) => void;

/** Follows the jobs that run in this process, and so would end with it. */
export class OwnJobs {
  readonly #query: Ask;
  readonly #onEnded: OnJobEnded;
  #running: Job[] = [];
  /** These jobs were seen running, and their results haven't been reported. */
  readonly #unreported = new Set<string>();
  readonly #reported = new Map<string, Job['state']>();
  #onChange: (() => void) | undefined;

  constructor(query: Ask, onEnded: OnJobEnded) {
    this.#query = query;
    this.#onEnded = onEnded;
  }

  readonly follow = (event: AssistantEvent): void => {
    if (event.type === 'job_finished') this.#report(event.job);
    if (event.type !== 'backlog') return;
    this.#running = event.jobs;
    for (const { id } of event.jobs) if (!this.#reported.has(id)) this.#unreported.add(id);
    this.#onChange?.();
  };

  /** Waits for the jobs and reports their results. `signal` cancels them. Tells whether all of them succeeded. */
  async finish(signal: AbortSignal): Promise<boolean> {
    const awaited = [...this.#unreported];
    if (this.#running.length > 0 && !signal.aborted) {
      for (const job of this.#running) tell(headlineOf(job));
      const them = this.#running.length === 1 ? 'it' : 'them';
      tell(`Waiting for ${them}, since no other Jarvis is running. Ctrl+C cancels ${them}.`);
    }
    using _ = addAbortListener(signal, () => {
      // Cancelling fails for a job that has just ended, which is then reported like the others.
      for (const { id } of this.#running)
        this.#query({ type: 'cancel_job', id }).catch(() => undefined);
    });
    while (this.#running.length > 0)
      await new Promise<void>((resolve) => (this.#onChange = resolve));
    // Jarvis announces a result at a quiet moment, which may not come before this process ends.
    if (this.#unreported.size > 0)
      for (const job of (await this.#query({ type: 'jobs' })).toReversed())
        if (this.#unreported.has(job.id)) this.#report(job);
    return awaited.every((id) => this.#reported.get(id) === 'done');
  }

  #report(job: Job): void {
    if (this.#reported.has(job.id)) return;
    this.#reported.set(job.id, job.state);
    this.#onEnded(job, this.#unreported.delete(job.id));
  }
}
