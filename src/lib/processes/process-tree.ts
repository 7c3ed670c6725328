import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { addAbortListener, once } from 'node:events';
import { Socket } from 'node:net';
import type { Readable, Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import { KeptOutput } from './kept-output.ts';
import type { Environment } from '../places.ts';
import { environmentOf, listProcesses } from './processes.ts';

/** Two pipes would be read in no fixed order, and an error printed last might not come last. */
const JOIN_STREAMS = 'exec "$@" 2>&1';
/** A child left in the background may hold the pipe open for ever. */
const DRAIN_MS = 200;
const REPORT_MS = 500;

export interface Command {
  argv: readonly [string, ...string[]];
  env: Environment;
  folder?: string;
  input?: string;
  /** The program reads these from descriptors 3, 4 and so on. */
  extraInputs?: Uint8Array[];
  /** Left out, it runs until it ends or is cancelled. */
  timeoutMs?: number;
  signal: AbortSignal;
  /** Gets the end of the output now and then, when there is more of it. */
  onOutput?: (latest: string) => void;
  /** Its processes carry this in their environment, so that `endCommand` can find them. */
  mark?: string;
}

export interface Finished {
  /** Says in words how the program failed, if it did. */
  fault: string | undefined;
  /** Both streams, as a terminal would be left showing them. */
  output: string;
}

/** Runs a command. A timeout or a cancellation ends every process that it started. */
export async function runTree(command: Command): Promise<Finished> {
  const { argv, extraInputs = [], timeoutMs, signal } = command;
  signal.throwIfAborted();
  const deadline =
    timeoutMs === undefined
      ? new AbortController().signal
      : AbortSignal.timeout(Math.ceil(timeoutMs));
  const { mark = randomUUID() } = command;
  const child = spawn('/bin/sh', ['-c', JOIN_STREAMS, 'sh', ...argv], {
    cwd: command.folder,
    env: { ...command.env, JARVIS_COMMAND: mark },
    detached: true,
    stdio: Array.from({ length: 3 + extraInputs.length }, () => 'pipe' as const),
  });
  await once(child, 'spawn');
  const output = new KeptOutput();
  for (const stream of [child.stdout, child.stderr])
    stream.setEncoding('utf8').on('data', output.add);
  child.stdin.on('error', () => undefined).end(command.input);
  extraInputs.forEach((bytes, at) =>
    (child.stdio[3 + at] as Writable).on('error', () => undefined).end(bytes),
  );

  using _ = addAbortListener(AbortSignal.any([signal, deadline]), () => {
    if (child.pid !== undefined) endTree(child.pid, `JARVIS_COMMAND=${mark}`);
  });
  using _reports = reportOutput(child.stdout, output, command.onOutput);
  const closed = once(child, 'close');
  await once(child, 'exit');
  const timedOut = deadline.aborted;
  await Promise.race([closed, sleep(DRAIN_MS)]);
  for (const stream of [child.stdout, child.stderr]) stream.off('data', output.add);
  for (const stream of child.stdio) if (stream instanceof Socket) stream.unref();
  if (child.stdout.readable) await discardRest(child.stdout, command.env);
  signal.throwIfAborted();

  const ended = child.signalCode
    ? `Ended by ${child.signalCode}.`
    : child.exitCode
      ? `Exit code ${child.exitCode}.`
      : undefined;
  return {
    fault:
      timedOut && timeoutMs !== undefined
        ? `Stopped after ${timeoutMs / 1000} ${timeoutMs === 1000 ? 'second' : 'seconds'}.`
        : ended,
    output: output.finish(),
  };
}

/** Ends what is left of a command that an earlier Jarvis started. */
export function endCommand(mark: string): void {
  endTree(NaN, `JARVIS_COMMAND=${mark}`);
}

function reportOutput(pipe: Readable, output: KeptOutput, report: Command['onOutput']): Disposable {
  let waiting: NodeJS.Timeout | undefined;
  const onData = (): void => {
    waiting ??= setTimeout(() => {
      waiting = undefined;
      report?.(output.latest());
    }, REPORT_MS);
  };
  if (report) pipe.on('data', onData);
  return {
    [Symbol.dispose]() {
      pipe.off('data', onData);
      clearTimeout(waiting);
    },
  };
}

/**
 * A program left in the background would die at its next write once Jarvis has gone. So the pipe is
 * handed to a reader that outlives Jarvis, keeps nothing, and ends when the last writer does.
 */
async function discardRest(pipe: Readable, { PATH = '' }: Environment): Promise<void> {
  const reader = spawn('cat', {
    cwd: '/',
    env: { PATH: `/usr/bin:/bin:${PATH}` },
    detached: true,
    stdio: [pipe, 'ignore', 'ignore'],
  });
  reader.unref();
  await once(reader, 'spawn').then(
    () => pipe.destroy(),
    // Then the program can at least write for as long as Jarvis runs.
    () => pipe.resume(),
  );
}

/**
 * A process can leave its session, outlive its parent or clear its environment, but seldom does all
 * three. Each is stopped first, so that none forks while the others are found.
 */
function endTree(root: number, mark: string): void {
  const found = new Set<number>();
  for (let size = -1; size < found.size;) {
    size = found.size;
    for (const { pid, parent, session } of listProcesses()) {
      if (
        found.has(pid) ||
        !(session === root || found.has(parent) || environmentOf(pid)?.includes(mark))
      )
        continue;
      found.add(pid);
      send(pid, 'SIGSTOP');
    }
  }
  for (const pid of found) send(pid, 'SIGKILL');
}

function send(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch {
    // The process has already ended, or belongs to root.
  }
}
