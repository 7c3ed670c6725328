import type { Message, Run, ToolOutput } from 'agent-harness';
import type { JobState } from '../protocol/jobs.ts';
import type { Capability } from '../services/manifests/executors.ts';
import type { StoredJob } from '../store/job-log.ts';

/** A task for a model that sees nothing else. */
export interface Assignment {
  task: string;
  /** It gets only the tools with these capabilities. */
  needs: readonly Capability[];
  /** The most tokens that it may use. */
  budget: number;
  /** The tokens that it must be able to hold at once. */
  context?: number;
}

export interface LongCommand {
  /** What the job is called, if it becomes one. */
  task: string;
  /** Left out, it is a shell command. */
  kind?: 'command' | 'recording';
  /** How long the turn waits for it. */
  waitMs: number;
  /** `mark` is for `runTree`, and lets the next start find the command after a crash. */
  work: (running: {
    signal: AbortSignal;
    onOutput: (latest: string) => void;
    mark: string;
  }) => Promise<ToolOutput>;
}

/** Work that a tool hands on. The `run` is the one that the tool was given. */
export interface BackgroundWork {
  /** Resolves with the sub-agent's answer. */
  delegate(
    assignment: Assignment,
    history: readonly Message[],
    run: Run,
  ): Promise<Omit<ToolOutput, 'card'>>;
  /** Gives the new job's id. */
  start(assignment: Assignment, history: readonly Message[], run: Run): string;
  /** Gives the command's result, or else says which job it has become. */
  runCommand(command: LongCommand, run: Run): Promise<ToolOutput>;
  /** Makes a job of the turn that is in the foreground. */
  sendToBackground(): void;
  list(): StoredJob[];
  find(id: string): StoredJob;
  cancel(id: string): Promise<unknown>;
}

/** Each completes a sentence that starts with the job. */
export const JOB_ENDINGS: Record<JobState, string> = {
  running: 'is running',
  done: 'is done',
  failed: 'has failed',
  budget: 'reached its limit',
  cancelled: 'was cancelled',
  interrupted: 'was cut short',
};
