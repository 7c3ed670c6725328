import { addAbortListener } from 'node:events';
import { readSchedule } from '../../../services/manifests/schedule.ts';
import { readTaskFile } from '../../../services/manifests/task-file.ts';
import { rowOf } from '../../../services/routines/rows.ts';
import { Exit, Problem } from '../../../lib/errors.ts';
import { errorsIn, sayFinding } from '../../../lib/files/source-file.ts';
import { systemClock } from '../../../services/time/clock.ts';
import { sayMoment } from '../../../services/time/wording.ts';
import { Connection } from '../connection.ts';
import { interruption } from '../interrupt.ts';
import { print, printJson, printTable, tell, type Format } from '../output.ts';
import { targetOf } from '../target.ts';

export interface RunOptions extends Format {
  target?: string;
  taskFile?: string;
}

export async function list({ target, json }: RunOptions): Promise<void> {
  const folder = await targetOf(target);
  const { routines = [], findings = [] } = (await readSchedule(folder)) ?? {};
  const now = systemClock(process.env)();
  const rows = routines.map((routine) => rowOf(routine, now));
  findings.map(sayFinding).forEach(tell);
  if (errorsIn(findings).length > 0) process.exitCode = Exit.invalidFile;
  if (json) printJson(rows);
  else if (rows.length > 0)
    printTable(
      ['Name', 'Runs', 'Access', 'Next run'],
      rows.map(({ name, when, reach, nextAt }) => [
        name,
        when,
        reach,
        nextAt === null ? 'paused' : sayMoment(nextAt, now),
      ]),
    );
  else if (findings.length === 0) tell(`There are no routines in ${folder}.`);
}

export async function run(
  name: string | undefined,
  { target, taskFile, json }: RunOptions,
): Promise<void> {
  if ((name === undefined) === (taskFile === undefined))
    throw new Problem("Give a routine's name, or --task-file.", Exit.usage);
  const task = taskFile === undefined ? { name } : await readTaskFile(taskFile);
  const request = { ...task, folder: await targetOf(target ?? task.folder) };
  await using connection = await Connection.open(undefined);
  using _ = addAbortListener(
    interruption(),
    () => void connection.query({ type: 'cancel_routine', ...request }).catch(() => undefined),
  );
  const result = await connection.query({ type: 'run_routine', ...request });
  if (result.outcome !== 'done') process.exitCode = Exit.failed;
  if (json) printJson(result);
  else
    (result.outcome === 'done' ? print : tell)(
      result.reply || 'The routine had nothing to report.',
    );
}
