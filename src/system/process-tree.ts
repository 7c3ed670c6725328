import { spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { addAbortListener, once } from 'node:events';
import type { Writable } from 'node:stream';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Environment } from './places.ts';
import { environmentOf, listProcesses } from './processes.ts';

/** Of the start of the output, and again of its end. */
const KEPT_BYTES = 50_000;
/** A child left in the background may hold the pipes open for ever. */
const DRAIN_MS = 200;

export interface Command {
  argv: readonly [string, ...string[]];
  env: Environment;
  folder?: string;
  input?: string;
  /** What it reads from descriptors 3, 4 and so on. */
  extraInputs?: Uint8Array[];
  timeoutMs: number;
  signal: AbortSignal;
}

export interface Finished {
  /** How it went wrong, in words. */
  fault: string | undefined;
  /** Both streams, as they came. */
  output: string;
}

/** Runs a command. A timeout or a cancellation ends every process that it started. */
export async function runTree(command: Command): Promise<Finished> {
  const {
    argv: [program, ...args],
    extraInputs = [],
    timeoutMs,
    signal,
  } = command;
  signal.throwIfAborted();
  const deadline = AbortSignal.timeout(Math.ceil(timeoutMs));
  const mark = randomUUID();
  const child = spawn(program, args, {
    cwd: command.folder,
    env: { ...command.env, JARVIS_COMMAND: mark },
    detached: true,
    stdio: Array.from({ length: 3 + extraInputs.length }, () => 'pipe' as const),
  });
  await once(child, 'spawn');
  const output = new CappedOutput();
  for (const stream of [child.stdout, child.stderr]) stream.on('data', output.add);
  child.stdin.on('error', () => undefined).end(command.input);
  extraInputs.forEach((bytes, at) =>
    (child.stdio[3 + at] as Writable).on('error', () => undefined).end(bytes),
  );

  using _ = addAbortListener(AbortSignal.any([signal, deadline]), () => {
    if (child.pid !== undefined) endTree(child.pid, `JARVIS_COMMAND=${mark}`);
  });
  const closed = once(child, 'close');
  await once(child, 'exit');
  const timedOut = deadline.aborted;
  await Promise.race([closed, sleep(DRAIN_MS)]);
  for (const stream of child.stdio) (stream as { unref?: () => void } | null)?.unref?.();
  signal.throwIfAborted();

  const ended = child.signalCode
    ? `Ended by ${child.signalCode}.`
    : child.exitCode
      ? `Exit code ${child.exitCode}.`
      : undefined;
  return {
    fault: timedOut ? `Stopped after ${timeoutMs / 1000} seconds.` : ended,
    output: output.text(),
  };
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
    // It has gone, or is root's.
  }
}

class CappedOutput {
  #head = Buffer.alloc(0);
  #tail = Buffer.alloc(0);
  #size = 0;

  readonly add = (chunk: Buffer): void => {
    const room = KEPT_BYTES - this.#head.length;
    if (room > 0) this.#head = Buffer.concat([this.#head, chunk.subarray(0, room)]);
    this.#tail = Buffer.concat([this.#tail, chunk.subarray(room)]).subarray(-KEPT_BYTES);
    this.#size += chunk.length;
  };

  text(): string {
    const dropped = this.#size - this.#head.length - this.#tail.length;
    if (dropped === 0) return Buffer.concat([this.#head, this.#tail]).toString();
    // The words at the cuts go too, since half a key would escape redaction.
    const head = this.#head.toString().replace(/\S{1,200}$/, '');
    return `${head}\n[About ${dropped} bytes left out.]\n${this.#tail.toString().replace(/^\S{1,200}/, '')}`;
  }
}
