import { join } from 'node:path';
import { MAX_SCHEDULE_BYTES, SCHEDULE, scheduleIn } from '../manifests/schedule.ts';
import { Problem } from '../system/errors.ts';
import { resolveLinks } from '../system/links.ts';
import { readText } from '../system/read-start.ts';
import { errorsIn, problemOf } from '../system/source-file.ts';
import { withValue, yamlFile } from '../system/yaml-file.ts';
import { DEFAULT_PROFILE, PROFILES } from './profiles.ts';

const EMPTY = 'version: "1"\nharness: 0\n';

export interface RoutineChange {
  name: string;
  instructions?: string;
  cron?: string;
  profile?: string;
  budget?: number;
  enabled?: boolean;
}

export interface FileEdit {
  path: string;
  before: string;
  after: string;
}

/** What creating or changing a routine would do to its files. The schedule keeps its comments, and is checked first. */
export async function editsFor(
  folder: string,
  { name, instructions, cron, profile, budget, enabled }: RoutineChange,
): Promise<FileEdit[]> {
  const edit = async (path: string, change: (before: string) => string): Promise<FileEdit> => {
    const before = (await readText(path, MAX_SCHEDULE_BYTES)) ?? '';
    return { path: (await resolveLinks(path)).path, before, after: change(before) };
  };
  const schedule = await edit(join(folder, SCHEDULE), (before) => {
    const file = yamlFile(before, join(folder, SCHEDULE));
    if (file.value === undefined) throw problemOf(file.findings);
    const isNew = file.at(['agents', name]) === undefined;
    if (isNew && !(instructions && cron))
      throw new Problem(`There is no routine ${name}. A new one needs instructions and a cron.`);
    const chosen = profile ?? (isNew ? DEFAULT_PROFILE : undefined);
    const values = {
      cadence: cron && cadenceOf(cron),
      cron,
      enabled,
      lane: PROFILES.get(chosen ?? '')?.lane,
      tool_profile: chosen,
      budget,
    };
    const start = file.at(['version']) === undefined ? before + EMPTY : before;
    return Object.entries(values).reduce(
      (text, [key, value]) =>
        value === undefined ? text : withValue(text, ['agents', name, key], value),
      start,
    );
  });
  const { routines, findings } = scheduleIn(yamlFile(schedule.after, schedule.path), folder);
  const routine = routines.find((one) => one.name === name);
  if (!routine) throw problemOf(errorsIn(findings));
  // The instructions first, so that a routine is never there without them.
  const edits = [
    ...(instructions ? [await edit(routine.blueprint, () => `${instructions.trim()}\n`)] : []),
    schedule,
  ];
  return edits.filter(({ before, after }) => before !== after);
}

function cadenceOf(cron: string): string {
  const [, , day, , weekday = '*'] = cron.trim().split(/\s+/);
  return day !== '*' ? 'monthly' : /^\w+$/.test(weekday) ? 'weekly' : 'daily';
}
