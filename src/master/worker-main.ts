// The entry point of a worker: native engines run here, where a crash or a long decode harms nothing.
import { bugIn } from 'agent-harness/bugs';
import type { Sound } from '../protocol/audio.ts';
import {
  jobs,
  ToWorker,
  type FromWorker,
  type Job,
  type JobInput,
  type JobOutput,
} from '../protocol/worker.ts';
import { explain } from '../lib/errors.ts';
import { handlers, type JobContext } from './worker-handlers.ts';

const cancellers = new Map<number, AbortController>();
let queue = Promise.resolve();

function reply(message: FromWorker): void {
  if (process.connected) process.send?.(message);
}

function handle<J extends Job>(job: J, input: unknown, context: JobContext): Promise<JobOutput<J>> {
  context.signal.throwIfAborted();
  return handlers[job](jobs[job].input.parse(input) as JobInput<J>, context);
}

function enqueue(id: number, job: Job, input: unknown): void {
  const canceller = new AbortController();
  cancellers.set(id, canceller);
  const onText = (text: string): void => {
    reply({ type: 'text', id, text });
  };
  const onSound = (sound: Sound): void => {
    reply({ type: 'sound', id, sound });
  };
  queue = queue.then(async () => {
    try {
      reply({
        type: 'result',
        id,
        output: await handle(job, input, { signal: canceller.signal, onText, onSound }),
      });
    } catch (error) {
      // What a worker prints goes to the log.
      const bug = bugIn(error);
      if (bug) process.stderr.write(`${String(bug.stack)}\n`);
      reply({ type: 'failure', id, message: explain(error) });
    }
    cancellers.delete(id);
  });
}

process.on('message', (raw) => {
  const message = ToWorker.parse(raw);
  if (message.type === 'cancel') cancellers.get(message.id)?.abort();
  else enqueue(message.id, message.job, message.input);
});
// An orderly exit would wait for the native threads, and there is nothing to save.
process.on('disconnect', () => process.kill(process.pid, 'SIGKILL'));
// Ctrl+C in a terminal reaches the whole process group, and it is the parent's to act on.
process.on('SIGINT', () => undefined);
