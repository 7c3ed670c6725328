import { DataFolderBusy, isOnBus } from '../daemon/data-lock.ts';
import { Problem } from '../../lib/errors.ts';
import { listProcesses } from '../../lib/processes/processes.ts';
import { tell } from './output.ts';

/** The limit starts again for each process that holds the folder, so a queue that keeps moving never times out. */
const COMMAND_MINUTES = 10;
/** A daemon or the tray app has joined the bus by then, if it is on this one at all. */
const STARTING_SECONDS = 30;
const QUIET_MS = 2000;
const [SHORTEST_PAUSE_MS, LONGEST_PAUSE_MS] = [100, 1000];

interface Waiter<T> {
  /**
   * Connects to a running Jarvis. Without this option, the wait fails when the tray app or a daemon holds the folder.
   */
  overBus?: () => Promise<T>;
  signal?: AbortSignal;
}

/** Tries `open` until the data folder is free, for as long as its holder can be expected to leave. */
export async function waitForDataFolder<T>(
  open: () => Promise<T>,
  { overBus, signal }: Waiter<T>,
): Promise<T> {
  const began = performance.now();
  let turn = { pid: NaN, since: began };
  let told = false;
  for (;;) {
    signal?.throwIfAborted();
    let busy: DataFolderBusy;
    try {
      return await open();
    } catch (error) {
      if (!(error instanceof DataFolderBusy)) throw error;
      busy = error;
    }
    const { holder, situation } = busy;
    if (holder && holder.pid !== turn.pid) {
      turn = { pid: holder.pid, since: performance.now() };
      if (!isOnBus(holder.role)) refuseToWaitForParent(holder.pid, situation);
    }
    const staying = holder?.leaving ? undefined : holder?.role;
    if (staying === 'conversation')
      throw new Problem(
        `${situation}. Ask there, or end it with Ctrl+D. To use several terminals at once, run "jarvis daemon".`,
      );
    const running = staying !== undefined && isOnBus(staying);
    if (running && !overBus) throw busy;
    // A holder that could leave no note, as on a full disk, may be on the bus too.
    const mayAnswer = running || (!holder && performance.now() - turn.since > QUIET_MS);
    try {
      if (mayAnswer && overBus) return await overBus();
    } catch (error) {
      if (running && performance.now() - turn.since > STARTING_SECONDS * 1000)
        throw new Problem(
          `${situation}, which can't be reached from here. Run this in its desktop session, or quit it.`,
          undefined,
          { cause: error },
        );
    }
    if (performance.now() - turn.since > COMMAND_MINUTES * 60_000)
      throw new Problem(
        `${situation}, and still was after ${COMMAND_MINUTES} minutes. Try again when it is done, or quit it.`,
      );
    if (!told && performance.now() - began > QUIET_MS) {
      told = true;
      const limit = running ? `${STARTING_SECONDS} seconds` : `${COMMAND_MINUTES} minutes`;
      tell(`${situation}. Waiting for it, for up to ${limit}. Ctrl+C stops waiting.`);
    }
    await pause(performance.now() - turn.since);
  }
}

/** Two that try at the same instant can both be refused, so each pauses for a different time. */
function pause(waitedMs: number): Promise<void> {
  const longest = Math.min(SHORTEST_PAUSE_MS + waitedMs / 20, LONGEST_PAUSE_MS);
  return new Promise((resolve) => setTimeout(resolve, longest * (1 - Math.random() / 2)));
}

/** A command that Jarvis runs would be waiting for the very turn that waits for it. */
function refuseToWaitForParent(holder: number, situation: string): void {
  if (process.env.JARVIS_COMMAND === undefined) return;
  const parents = new Map(listProcesses().map(({ pid, parent }) => [pid, parent]));
  for (let pid: number | undefined = process.ppid; pid; pid = parents.get(pid))
    if (pid === holder)
      throw new Problem(`${situation}, which started this command. Run it when that has ended.`);
}
