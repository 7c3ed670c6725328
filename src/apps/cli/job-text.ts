import { revealLine } from '../../lib/text/reveal.ts';
import type { Job, JobState } from '../../protocol/jobs.ts';
import { print, tell } from './output.ts';

const MAX_LINE = 120;

const STATES: Record<JobState, string> = {
  running: 'is running',
  done: 'is done',
  failed: 'failed',
  budget: 'reached its limit',
  cancelled: 'was cancelled',
  interrupted: 'was interrupted',
};

/** A model may have written the text, so it is kept from faking extra lines or filling the screen. */
export function shortLine(text: string): string {
  const line = revealLine(text.trim().replace(/\s+/g, ' '));
  return line.length > MAX_LINE ? `${line.slice(0, MAX_LINE).toWellFormed()}…` : line;
}

export function headlineOf({ id, state, task }: Job): string {
  return `Job ${id} ${STATES[state]}: ${shortLine(task)}`;
}

/** Says on stderr how a job ended. With `toStdout`, a successful job's result is the command's output. */
export function printEndedJob(job: Job, toStdout: boolean): void {
  tell(headlineOf(job));
  if (job.text) (toStdout && job.state === 'done' ? print : tell)(job.text);
}
