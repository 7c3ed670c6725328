// Parsers run in a process and not on a thread, because only a process can be held to a limit of memory that counts
// buffers too, and because a crash in the native picture decoder must not end the daemon.
import { fork, type ChildProcess } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { attempt, Problem } from '../errors.ts';
import { placesOf } from '../places.ts';
import { childEnvironment } from '../secrets/keys.ts';
import { formatSize } from '../text/text.ts';
import { LIMITS } from './limits.ts';
import { OCR_STARTED, type Input, type Method, type Reply, type Result } from './requests.ts';

/** A process that has finished waits this long for more, since pages and searches come in runs. */
const IDLE_MS = 20_000;
const MAX_IDLE = 2;
const MEMORY_CHECK_MS = 100;

/** The file may well be readable at another time, or in smaller parts. */
export class OverLimit extends Problem {}

export interface Asking {
  /** Messages call the input this. */
  name: string;
  signal: AbortSignal;
}

const idle = new Map<ChildProcess, NodeJS.Timeout>();

/** Has a reader's process carry out one request, and ends that process if it passes a limit. */
export async function askReader<M extends Method>(
  method: M,
  input: Input<M>,
  asking: Asking,
): Promise<Result<M>> {
  asking.signal.throwIfAborted();
  const child = takeIdle() ?? start();
  const reply = await replyOf(child, { method, input }, asking).catch((error: unknown) => {
    stop(child);
    throw error;
  });
  keepIdle(child);
  // Only its message and stack cross over, so it is made a programming error again.
  if ('bug' in reply) throw Object.assign(new TypeError(), reply.bug);
  if ('error' in reply) throw new Problem(reply.error);
  return reply.value as Result<M>;
}

function replyOf(child: ChildProcess, request: object, { name, signal }: Asking): Promise<Reply> {
  const { promise, resolve, reject } = Promise.withResolvers<Reply>();
  const onExit = (): void => {
    reject(new OverLimit(`${name} crashed the reader. It is probably damaged.`));
  };
  const onAbort = (): void => {
    reject(signal.reason);
  };
  const allow = (ms: number): NodeJS.Timeout =>
    setTimeout(() => {
      reject(new OverLimit(`${name} takes over ${ms / 1000} seconds to read, which is the limit.`));
    }, ms);
  let deadline = allow(LIMITS.parseMs);
  const onMessage = (message: Reply | typeof OCR_STARTED): void => {
    clearTimeout(deadline);
    if (message === OCR_STARTED) deadline = allow(LIMITS.ocrMs);
    else resolve(message);
  };
  const memoryCheck = setInterval(() => {
    if (memoryOf(child) <= LIMITS.memoryBytes) return;
    const limit = formatSize(LIMITS.memoryBytes);
    reject(new OverLimit(`${name} needs over ${limit} of memory to read, which is the limit.`));
  }, MEMORY_CHECK_MS);
  signal.addEventListener('abort', onAbort);
  child.on('message', onMessage).on('exit', onExit).on('error', reject).send(request);
  return promise.finally(() => {
    clearTimeout(deadline);
    clearInterval(memoryCheck);
    signal.removeEventListener('abort', onAbort);
    child.off('message', onMessage).off('exit', onExit).off('error', reject);
  });
}

function start(): ChildProcess {
  const child = fork(join(placesOf({}).app, 'dist', 'document-reader.js'), {
    env: { ...childEnvironment(process.env), TZ: process.env.TZ, ELECTRON_RUN_AS_NODE: '1' },
    execArgv: [],
    serialization: 'advanced',
    stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
    // It leads a process group, so that Tesseract can be ended with it.
    detached: true,
  });
  // A request's own timers keep this process alive, so an idle reader doesn't.
  child.unref();
  child.channel?.unref();
  return child.on('error', () => undefined);
}

function stop({ pid, exitCode, signalCode }: ChildProcess): void {
  if (pid && exitCode === null && !signalCode) attempt(() => process.kill(-pid, 'SIGKILL'));
}

/** The latest is taken, since it may be part-way through the document that is asked for. */
function takeIdle(): ChildProcess | undefined {
  for (const [child, timer] of [...idle].reverse()) {
    clearTimeout(timer);
    idle.delete(child);
    if (child.connected) return child;
  }
  return undefined;
}

function keepIdle(child: ChildProcess): void {
  const end = (): void => {
    idle.delete(child);
    stop(child);
  };
  // What a large file left behind must not count against the next one.
  if (idle.size >= MAX_IDLE || memoryOf(child) > LIMITS.memoryBytes / 3) end();
  else idle.set(child, setTimeout(end, IDLE_MS).unref());
}

/** Reading /proc touches no disk, so it needn't be asynchronous. */
function memoryOf({ pid }: ChildProcess): number {
  const status = attempt(() => readFileSync(`/proc/${pid ?? 0}/status`, 'utf8')) ?? '';
  return Number(/^VmRSS:\s*(\d+)/m.exec(status)?.[1] ?? 0) * 1024;
}
