import { once } from 'node:events';
import { parentPort, Worker, workerData } from 'node:worker_threads';
import { bugIn } from 'agent-harness/bugs';
import { explain } from '../errors.ts';

/** A file made to blow up its parser ends the thread, and not the daemon. */
const MAX_HEAP_MB = 768;

type Job = (input: never) => unknown;
type Outcome =
  { value: unknown } | { error: string } | { bug: { message: string; stack?: string } };

/** Runs a `*.job.ts` file on a thread of its own, so that slow work can't stall the daemon and can be stopped. */
export async function offload<J extends Job>(
  file: URL,
  input: Parameters<J>[0],
  signal: AbortSignal,
): Promise<Awaited<ReturnType<J>>> {
  const worker = new Worker(file, {
    workerData: input,
    execArgv: [],
    resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
  });
  try {
    const [outcome] = (await once(worker, 'message', { signal })) as [Outcome];
    // Only its message and stack cross the thread, so it is made a programming error again.
    if ('bug' in outcome) throw Object.assign(new TypeError(), outcome.bug);
    if ('error' in outcome) throw new Error(outcome.error);
    return outcome.value as Awaited<ReturnType<J>>;
  } finally {
    void worker.terminate();
  }
}

/** A `*.job.ts` file passes its function to this, which runs it and sends the outcome to `offload`. */
export async function serveJob(job: Job): Promise<void> {
  const outcome = await Promise.try(job, workerData as never).then(
    (value): Outcome => ({ value }),
    (error: unknown): Outcome => {
      const bug = bugIn(error);
      return bug ? { bug: { message: bug.message, stack: bug.stack } } : { error: explain(error) };
    },
  );
  parentPort?.postMessage(outcome);
}
