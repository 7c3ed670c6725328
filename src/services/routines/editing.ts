import { join } from 'node:path';
import {
  BLUEPRINTS,
  MAX_SCHEDULE_BYTES,
  SCHEDULE,
  scheduleIn,
  type Routine,
} from '../manifests/schedule.ts';
import { Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { readText } from '../../lib/files/read-start.ts';
import { errorsIn, problemOf } from '../../lib/files/source-file.ts';
import { withValue, yamlFile } from '../../lib/files/yaml-file.ts';
import { DEFAULT_PROFILE, PROFILES } from './profiles.ts';

const EMPTY = 'version: "1"\nharness: 0\n';

export interface RoutineChange {
  name: string;
  instructions?: string;
  cron?: string;
  profile?: string;
  reads?: string[];
  budget?: number;
  enabled?: boolean;
}

export interface FileEdit {
  path: string;
  before: string;
  after: string;
}

/** Gives the file edits that create or change a routine. The schedule keeps its comments, and is checked first. */
export async function editsFor(
  folder: string,
  { name, instructions, cron, profile, reads, budget, enabled }: RoutineChange,
): Promise<{ routine: Routine; edits: FileEdit[] }> {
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
    const { routines } = scheduleIn(file, folder);
    const own =
      routines.find((one) => one.name === name)?.blueprint ??
      join(folder, BLUEPRINTS, `${name}.md`);
    // New instructions for one routine mustn't become another's too.
    const shared =
      instructions && routines.some((one) => one.name !== name && one.blueprint === own);
    const values = {
      blueprint: shared ? `${name.slice(0, 55)}-own` : undefined,
      cadence: cron && cadenceOf(cron),
      cron,
      enabled,
      lane: PROFILES.get(chosen ?? '')?.lane,
      tool_profile: chosen,
      reads,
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
  // The instructions are written first, so that a routine never exists without them.
  const edits = [
    ...(instructions ? [await edit(routine.blueprint, () => `${instructions.trim()}\n`)] : []),
    schedule,
  ];
  return { routine, edits: edits.filter(({ before, after }) => before !== after) };
}

function cadenceOf(cron: string): string {
  const [, , day, , weekday = '*'] = cron.trim().split(/\s+/);
  return day !== '*' ? 'monthly' : /^\w+$/.test(weekday) ? 'weekly' : 'daily';
}
