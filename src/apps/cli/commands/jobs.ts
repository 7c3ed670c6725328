import { formatClock, lastLines } from '../../../protocol/progress-text.ts';
import { Connection } from '../connection.ts';
import { headlineOf, shortLine } from '../job-text.ts';
import { print, printJson, tell, type Format } from '../output.ts';

export async function list({ json }: Format): Promise<void> {
  await using connection = await Connection.open(undefined);
  const jobs = await connection.query({ type: 'jobs' });
  if (json) printJson(jobs);
  else if (jobs.length === 0) tell('There are no background jobs.');
  else
    for (const { id, state, task, text, startedAt } of jobs) {
      const running = state === 'running';
      const when = running
        ? `for ${formatClock((Date.now() - startedAt) / 1000)}`
        : new Date(startedAt).toLocaleString('sv', { dateStyle: 'short', timeStyle: 'short' });
      print(
        `${id.padEnd(4)} ${(state === 'budget' ? 'hit a limit' : state).padEnd(11)} ${when.padEnd(16)}  ${shortLine(task)}`,
      );
      const detail = shortLine(running ? lastLines(text, 1).join('') : text);
      if (detail) print(`     ${detail}`);
    }
}

export async function cancel(id: string, { json }: Format): Promise<void> {
  await using connection = await Connection.open(undefined);
  const job = await connection.query({ type: 'cancel_job', id });
  if (json) printJson(job);
  else print(headlineOf(job));
}
