import { fork, type ChildProcess } from 'node:child_process';
import { RpcReply } from '../protocol/rpc-messages.ts';
import { RpcCaller, type CallContext } from '../protocol/rpc.ts';
import {
  workerMethods,
  type WorkerInput,
  type WorkerMethod,
  type WorkerMethods,
  type WorkerOutput,
} from '../protocol/worker.ts';
import { Problem } from '../lib/errors.ts';
import { childEnvironment } from '../lib/secrets/keys.ts';
import type { Log } from '../lib/log.ts';
import { Unavailable } from './unavailable.ts';

type RunOptions<M extends WorkerMethod> = Partial<CallContext<WorkerMethods[M]>>;

/** A child process that answers requests in order. It starts at the first request, and again after a crash or a rest. */
export class Worker implements Disposable {
  /** With no request for this long, the process ends and its memory is free. */
  restAfterMs: number | undefined;
  readonly #script: string;
  readonly #log: Log;
  readonly #caller = new RpcCaller({
    schemas: workerMethods,
    send: (request) => (this.#child ??= this.#start()).send(request),
    errorClass: Problem,
  });
  #child: ChildProcess | undefined;
  #restTimer: NodeJS.Timeout | undefined;
  #disposed = false;

  constructor(script: string, log: Log) {
    this.#script = script;
    this.#log = log;
  }

  /** A request that a crash cut short is sent once more, unless some of its text or sound has already been passed on. */
  async run<M extends WorkerMethod>(
    method: M,
    input: WorkerInput<M>,
    { signal, onProgress }: RunOptions<M> = {},
  ): Promise<WorkerOutput<M>> {
    let streamed = false;
    const attempt = (): Promise<WorkerOutput<M>> =>
      this.#call(method, input, {
        signal,
        onProgress: (progress) => {
          streamed = true;
          onProgress?.(progress);
        },
      });
    return attempt().catch((error: unknown) => {
      if (error instanceof Unavailable && !streamed) return attempt();
      throw error;
    });
  }

  /** Ends the process and whatever it was doing. The next request starts another. */
  rest(): void {
    clearTimeout(this.#restTimer);
    this.#child?.kill('SIGKILL');
    this.#forgetChild(new Problem('Stopped.'));
  }

  [Symbol.dispose](): void {
    this.#disposed = true;
    this.rest();
  }

  async #call<M extends WorkerMethod>(
    method: M,
    input: WorkerInput<M>,
    options: RunOptions<M>,
  ): Promise<WorkerOutput<M>> {
    options.signal?.throwIfAborted();
    if (this.#disposed) throw new Problem('Stopped.');
    clearTimeout(this.#restTimer);
    try {
      return await this.#caller.call(method, input, options);
    } finally {
      // Requests that end together each get here, and only one timer may be left.
      clearTimeout(this.#restTimer);
      if (this.#caller.isIdle && this.restAfterMs !== undefined)
        this.#restTimer = setTimeout(this.rest.bind(this), this.restAfterMs).unref();
    }
  }

  #start(): ChildProcess {
    const child = fork(this.#script, {
      // Unless it is told not to, ONNX Runtime makes a device id and reports its use to Microsoft.
      env: {
        ...childEnvironment(process.env),
        ELECTRON_RUN_AS_NODE: '1',
        ORT_DISABLE_TELEMETRY: '1',
      },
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
      this.#caller.receive(RpcReply.parse(raw));
    });
    const crashed = (): void => {
      if (this.#child === child)
        this.#forgetChild(new Unavailable('A local model stopped unexpectedly. Try again.'));
    };
    return child.on('exit', crashed).on('error', crashed);
  }

  #forgetChild(reason: Error): void {
    this.#child = undefined;
    this.#caller.rejectAll(reason);
  }
}
