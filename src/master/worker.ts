import { fork, type ChildProcess } from 'node:child_process';
import { abortable } from 'agent-harness';
import type { Sound } from '../protocol/audio.ts';
import {
  FromWorker,
  jobs,
  type Job,
  type JobInput,
  type JobOutput,
  type ToWorker,
} from '../protocol/worker.ts';
import { Problem } from '../lib/errors.ts';
import { childEnvironment } from '../lib/secrets/keys.ts';
import type { Log } from '../lib/log.ts';
import { Unavailable } from './unavailable.ts';

export interface RunOptions {
  signal?: AbortSignal;
  onText?: (text: string) => void;
  onSound?: (sound: Sound) => void;
}

interface Pending extends PromiseWithResolvers<unknown> {
  onPiece: (piece: string | Sound) => void;
}

/** A child process that does jobs in order. It starts at the first job, and again after a crash or a rest. */
export class Worker implements Disposable {
  /** With no job for this long, the process ends and its memory is free. */
  restAfterMs: number | undefined;
  readonly #script: string;
  readonly #log: Log;
  readonly #pending = new Map<number, Pending>();
  #child: ChildProcess | undefined;
  #resting: NodeJS.Timeout | undefined;
  #nextId = 0;
  #disposed = false;

  constructor(script: string, log: Log) {
    this.#script = script;
    this.#log = log;
  }

  /** A job that a crash took with it is run once more, unless some of it is already out. */
  async run<J extends Job>(
    job: J,
    input: JobInput<J>,
    { signal, onText, onSound }: RunOptions = {},
  ): Promise<JobOutput<J>> {
    let streamed = false;
    const attempt = (): Promise<unknown> =>
      this.#send(job, input, signal, (piece) => {
        streamed = true;
        if (typeof piece === 'string') onText?.(piece);
        else onSound?.(piece);
      });
    const output = await attempt().catch((error: unknown) => {
      if (error instanceof Unavailable && !streamed) return attempt();
      throw error;
    });
    return jobs[job].output.parse(output) as JobOutput<J>;
  }

  /** Ends the process and whatever it was doing. The next job starts another. */
  rest(): void {
    clearTimeout(this.#resting);
    this.#child?.kill('SIGKILL');
    this.#lose(new Problem('Stopped.'));
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.rest();
  }

  async #send(
    job: Job,
    input: unknown,
    signal: AbortSignal | undefined,
    onPiece: Pending['onPiece'],
  ): Promise<unknown> {
    signal?.throwIfAborted();
    if (this.#disposed) throw new Problem('Stopped.');
    clearTimeout(this.#resting);
    const id = this.#nextId++;
    const pending = { ...Promise.withResolvers<unknown>(), onPiece };
    this.#pending.set(id, pending);
    const child = (this.#child ??= this.#start());
    child.send({ type: 'job', id, job, input } satisfies ToWorker);
    try {
      return await (signal ? abortable(pending.promise, signal) : pending.promise);
    } finally {
      if (signal?.aborted && child.connected) child.send({ type: 'cancel', id } satisfies ToWorker);
      this.#pending.delete(id);
      if (this.#pending.size === 0 && this.restAfterMs !== undefined) {
        this.#resting = setTimeout(this.rest.bind(this), this.restAfterMs).unref();
      }
    }
  }

  #start(): ChildProcess {
    const child = fork(this.#script, {
      env: { ...childEnvironment(process.env), ELECTRON_RUN_AS_NODE: '1' },
      // These processes make little garbage, and the default young generation alone would be tens of megabytes.
      // Code that is dropped while they idle would be compiled again while someone waits.
      execArgv: ['--max-semi-space-size=1', '--no-flush-bytecode'],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    child.stderr?.on('data', (output: Buffer) => {
      this.#log.warn({ output: output.toString() }, 'worker output');
    });
    child.on('message', (raw) => {
      const message = FromWorker.parse(raw);
      const pending = this.#pending.get(message.id);
      if (message.type === 'text') pending?.onPiece(message.text);
      else if (message.type === 'sound') pending?.onPiece(message.sound);
      else if (message.type === 'result') pending?.resolve(message.output);
      else pending?.reject(new Problem(message.message));
    });
    const crashed = (): void => {
      if (this.#child === child)
        this.#lose(new Unavailable('A local model stopped unexpectedly. Try again.'));
    };
    return child.on('exit', crashed).on('error', crashed);
  }

  #lose(reason: Error): void {
    this.#child = undefined;
    for (const pending of this.#pending.values()) pending.reject(reason);
    this.#pending.clear();
  }
}
