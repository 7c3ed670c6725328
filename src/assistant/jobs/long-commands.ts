import { randomUUID } from 'node:crypto';
import { addAbortListener } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Run, ToolOutput } from 'agent-harness';
import { explain } from '../../lib/errors.ts';
import type { Redact } from '../../lib/secrets/keys.ts';
import { maskSecrets } from '../../lib/secrets/secret-shapes.ts';
import type { AssistantEvent } from '../../protocol/events.ts';
import type { LongCommand } from '../../skills/background-work.ts';
import type { Turn } from '../turn.ts';
import type { Jobs, RunningJob } from './jobs.ts';

/** Nobody is waiting for a job, so its model may wait this long for a command's output. */
const WAIT_IN_JOB_MS = 600_000;
const SHOWN_LINES = 6;

export interface LongCommandsParts {
  jobs: Pick<Jobs, 'add' | 'hasRoom' | 'checkRoom' | 'running'>;
  findTurn: (id: string) => Turn | undefined;
  redact: Redact;
  emit: (event: AssistantEvent) => void;
}

/** Runs a command with its latest output on show. One that outlasts the wait goes on as a job. */
export async function runLongCommand(
  { task, kind = 'command', waitMs, work }: LongCommand,
  run: Run,
  { jobs, findTurn, redact, emit }: LongCommandsParts,
): Promise<ToolOutput> {
  if (waitMs === 0) jobs.checkRoom();
  const stop = new AbortController();
  const halt = (): void => {
    stop.abort();
  };
  using _ = addAbortListener(run.signal, halt);
  const clean = (text: string): Promise<string> => maskSecrets(redact(text));
  let job: RunningJob | undefined = undefined;
  let latest = '';
  run.report(latest);
  const [mark, startedAt] = [randomUUID(), Date.now()];
  const onOutput = (output: string): void => {
    void clean(output).then((text) => {
      latest = text.trimEnd().split('\n').slice(-SHOWN_LINES).join('\n');
      (job ?? run).report(latest);
    });
  };
  const working = work({ signal: stop.signal, onOutput, mark });

  const isInJob = (): boolean => jobs.running.some(({ turn }) => turn === run.turn);
  const staysWithTurn =
    (await endsWithin(working, waitMs)) ||
    (waitMs > 0 && isInJob() && (await endsWithin(working, WAIT_IN_JOB_MS - waitMs))) ||
    !jobs.hasRoom ||
    stop.signal.aborted;
  if (staysWithTurn) return await working;

  const spoken = findTurn(run.turn)?.source === 'voice';
  try {
    job = jobs.add({
      turn: mark,
      task,
      startedAt,
      step: latest,
      kind,
      spoken,
      untrusted: true,
    });
  } catch (error) {
    const text = `The ${kind === 'command' ? kind : 'work'} can't go on in the background, so I'm waiting for it. ${explain(error)}`;
    emit({ type: 'notice', level: 'problem', text });
    return await working;
  }
  const { id, signal, finish } = job;
  signal.addEventListener('abort', halt);
  void working
    .then(
      ({ text }) => ({ outcome: 'done' as const, text }),
      (error: unknown) =>
        signal.aborted
          ? { outcome: 'cancelled' as const, text: '' }
          : { outcome: 'failed' as const, text: explain(error) },
    )
    .then(async ({ outcome, text }) => {
      finish({ outcome, text: await clean(text), private: true });
    });
  return {
    text: `It is still running, and goes on in the background as job ${id}. The user is told when it ends. Don't start it again.`,
    trusted: true,
  };
}

async function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  if (ms === Infinity) return true;
  const ended = new AbortController();
  const end = (): void => {
    ended.abort();
  };
  work.then(end, end);
  return sleep(ms, false, { signal: ended.signal }).catch(() => true);
}
