import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { offload } from '../../lib/processes/offload.ts';
import type { Tasks } from './calendar.job.ts';

export type OnThread = <Task extends keyof Tasks>(
  task: Task,
  input: Parameters<Tasks[Task]>[0],
  signal: AbortSignal,
) => Promise<Awaited<ReturnType<Tasks[Task]>>>;

/** `app` is the folder that holds Jarvis's code. */
export function calendarThread(app: string): OnThread {
  const file = pathToFileURL(join(app, 'dist', 'calendar.job.js'));
  return (task, input, signal) => offload<(job: object) => never>(file, { task, input }, signal);
}
