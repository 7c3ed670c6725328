import { fork, type ChildProcess } from 'node:child_process';
import { FromWorker, jobs, type Job, type JobInput, type JobOutput } from '../protocol/worker.ts';
import { Problem } from '../system/errors.ts';
import { childEnvironment } from '../system/keys.ts';
import type { Log } from '../system/log.ts';

/** A child process that does jobs in order. It starts at the first job, and again after a crash. */
export class Worker {
  readonly #script: string;
  readonly #log: Log;
  readonly #pending = new Map<number, PromiseWithResolvers<unknown>>();
  #child: ChildProcess | undefined;
  #nextId = 0;

  constructor(script: string, log: Log) {
    this.#script = script;
    this.#log = log;
  }

  async run<J extends Job>(job: J, input: JobInput<J>): Promise<JobOutput<J>> {
    const id = this.#nextId++;
    const reply = Promise.withResolvers<unknown>();
    this.#pending.set(id, reply);
    (this.#child ??= this.#start()).send({ id, job, input });
    try {
      return jobs[job].output.parse(await reply.promise) as JobOutput<J>;
    } finally {
      this.#pending.delete(id);
    }
  }

  close(): void {
    this.#child?.kill('SIGKILL');
  }

  #start(): ChildProcess {
    const child = fork(this.#script, {
      env: { ...childEnvironment(process.env), ELECTRON_RUN_AS_NODE: '1' },
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    child.stderr?.on('data', (output: Buffer) => {
      this.#log.warn({ output: output.toString() }, 'worker output');
    });
    child.on('message', (raw) => {
      const message = FromWorker.parse(raw);
      const reply = this.#pending.get(message.id);
      if (message.type === 'result') reply?.resolve(message.output);
      else reply?.reject(new Problem(message.message));
    });
    const lost = (): void => {
      if (this.#child !== child) return;
      this.#child = undefined;
      const problem = new Problem('The speech engine stopped unexpectedly. Try again.');
      for (const reply of this.#pending.values()) reply.reject(problem);
    };
    return child.on('exit', lost).on('error', lost);
  }
}
