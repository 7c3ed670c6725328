import { stat } from 'node:fs/promises';
import pLimit from 'p-limit';
import { Problem } from '../../lib/errors.ts';
import { resolveLinks } from '../../lib/files/links.ts';
import { isThere } from '../../lib/files/trees.ts';
import { expandHome, tilde, type Places } from '../../lib/places.ts';
import { formatCount } from '../../lib/text/text.ts';
import { nameOfRoutine, titleOfRoutine } from '../../protocol/routine-names.ts';
import type { Timetable } from '../../protocol/timetable.ts';
import type {
  RoutineFaults,
  RoutineFields,
  RoutineForm,
  RoutinePreview,
} from '../../protocol/window/routines.ts';
import type { FileJournal } from '../../store/file-journal.ts';
import { HOUSEKEEPING } from '../../store/journal.ts';
import {
  MAX_READ_FOLDERS,
  readSchedule,
  RoutineName,
  type Routine,
} from '../manifests/schedule.ts';
import type { Projects } from '../projects/projects.ts';
import type { Clock } from '../time/clock.ts';
import { nextRun } from './cron.ts';
import { editsFor, editToRemove, type FileEdit } from './editing.ts';
import { instructionsOf } from './instructions.ts';
import { DEFAULT_PROFILE, profileNamed } from './profiles.ts';
import type { Routines } from './routines.ts';
import { cronOf, timetableOf } from './timetable.ts';
import { sayCron, sayReach } from './wording.ts';

const MAX_INSTRUCTIONS = 20_000;
const PREVIEWED_RUNS = 3;
const TRASH_MS = 10_000;

export interface RoutineEditorParts {
  places: Pick<Places, 'home'>;
  projects: Pick<Projects, 'need' | 'readableBy'>;
  routines: Pick<Routines, 'retire'>;
  changes: Pick<FileJournal, 'write' | 'trash'>;
  clock: Clock;
}

interface Named {
  folder: string;
  name: string;
}

/** Does what the user asks for on the Routines page. */
export class RoutineEditor {
  readonly #parts: RoutineEditorParts;
  /** Two changes that read the same schedule would each write over the other. */
  readonly #oneAtATime = pLimit(1);

  constructor(parts: RoutineEditorParts) {
    this.#parts = parts;
  }

  async fieldsOf(named: Named): Promise<RoutineFields> {
    const routine = await this.#find(named);
    return {
      title: titleOfRoutine(routine.name),
      instructions: await instructionsOf(routine),
      timetable: timetableOf(routine.cron) ?? null,
      profile: routine.profile,
      reads: routine.reads,
    };
  }

  /** Says when the routine would run and what it could reach, if the form were saved now. */
  async preview(form: RoutineForm): Promise<RoutinePreview> {
    const { places, projects, clock } = this.#parts;
    const { name, changed } = form;
    const folder = await projects.need(form.folder);
    const saved = name === undefined ? undefined : await this.#find({ folder, name });
    const faults = await this.#faultsIn({ ...form, folder });
    const now = clock();
    // A new routine gets the time zone of the schedule that it joins.
    const ownZone = (await readSchedule(folder))?.file.at(['timezone']);
    const zone = typeof ownZone === 'string' ? ownZone : now.zone;
    const cron = faults.timetable
      ? undefined
      : changed.timetable
        ? cronOf(changed.timetable)
        : saved?.cron;
    const reads = (!faults.reads && changed.reads?.map(fromHome)) || (saved?.reads ?? []);
    const readable = await projects.readableBy({ folder, reads });
    const reach = sayReach(
      profileNamed(changed.profile ?? saved?.profile ?? DEFAULT_PROFILE),
      folder === (await projects.need()) ? undefined : tilde(folder, places.home),
      readable.map((path) => tilde(path, places.home)),
    );
    if (saved?.budget) reach.push(`Each run may use ${formatCount(saved.budget)} tokens.`);
    return {
      when: cron ? sayCron(cron, zone === now.zone ? undefined : zone) : '',
      nextRuns: cron ? runsAfter(now.ms, cron, zone) : [],
      reach: reach.join(' '),
      faults,
    };
  }

  /** Saves the form, or gives its faults. A field that the user left alone stays as it is written. */
  save(form: RoutineForm): Promise<RoutineFaults> {
    return this.#oneAtATime(async () => {
      const { projects, routines } = this.#parts;
      const folder = await projects.need(form.folder);
      const faults = await this.#faultsIn({ ...form, folder });
      if (Object.keys(faults).length > 0) return faults;
      const { title, instructions, timetable, profile, reads } = form.changed;
      const old =
        form.name === undefined ? undefined : await this.#find({ folder, name: form.name });
      const name = title === undefined ? old?.name : nameOfRoutine(title);
      if (name === undefined) throw new Problem('A new routine needs a name.');
      const isRenamed = old !== undefined && old.name !== name;
      const { routine, edits } = await editsFor(folder, {
        name,
        formerName: isRenamed ? old.name : undefined,
        instructions,
        cron: timetable ? cronOf(timetable) : undefined,
        profile,
        reads: old || reads?.length ? reads && [...new Set(reads.map(fromHome))] : undefined,
      });
      // This refuses further folders for a project's routine.
      await projects.readableBy(routine);
      await this.#write(edits);
      if (isRenamed) routines.retire(old);
      return {};
    });
  }

  enable({ folder, name }: Named, enabled: boolean): Promise<void> {
    return this.#oneAtATime(async () => {
      const { edits } = await editsFor(await this.#parts.projects.need(folder), { name, enabled });
      await this.#write(edits);
    });
  }

  /** Its instructions go to the trash, unless another routine may use them. */
  delete(named: Named): Promise<void> {
    return this.#oneAtATime(async () => {
      const { routines, changes } = this.#parts;
      const routine = await this.#find(named);
      const { edit, isSoleUser } = await editToRemove(routine);
      await this.#write([edit]);
      routines.retire(routine);
      if (isSoleUser && (await isThere(routine.blueprint)))
        await changes.trash(HOUSEKEEPING, routine.blueprint, AbortSignal.timeout(TRASH_MS));
    });
  }

  async #write(edits: FileEdit[]): Promise<void> {
    for (const { path, after } of edits) await this.#parts.changes.write(HOUSEKEEPING, path, after);
  }

  async #find({ folder, name }: Named): Promise<Routine> {
    const schedule = await readSchedule(await this.#parts.projects.need(folder));
    const routine = schedule?.routines.find((one) => one.name === name);
    if (!routine) throw new Problem(`The routine “${titleOfRoutine(name)}” is no longer there.`);
    return routine;
  }

  async #faultsIn({ folder, name, changed }: RoutineForm): Promise<RoutineFaults> {
    const { title, instructions, timetable, reads } = changed;
    const others = (await readSchedule(folder))?.names.filter((other) => other !== name) ?? [];
    const faults = {
      title: title !== undefined && titleFault(title, others),
      instructions: instructions !== undefined && instructionsFault(instructions),
      timetable: timetable && timetableFault(timetable),
      reads: reads && (await readsFault(reads, this.#parts.places.home)),
    };
    return Object.fromEntries(Object.entries(faults).filter(([, fault]) => fault));
  }
}

/** A folder that is typed as "Documents" is in the home folder. */
const fromHome = (path: string): string => (/^(\/|~(\/|$))/.test(path) ? path : `~/${path}`);

function runsAfter(ms: number, cron: string, zone: string): number[] {
  const runs: number[] = [];
  while (runs.length < PREVIEWED_RUNS) {
    const next = nextRun(cron, zone, runs.at(-1) ?? ms);
    if (next === Infinity) break;
    runs.push(next);
  }
  return runs;
}

function titleFault(title: string, others: string[]): string | undefined {
  const name = nameOfRoutine(title);
  if (name === '') return 'Give the routine a name.';
  if (!RoutineName.safeParse(name).success) return 'Use up to 64 letters, digits and spaces.';
  const plain = (one: string): string => titleOfRoutine(one).toLowerCase();
  return others.map(plain).includes(plain(name)) ? 'Another routine has this name.' : undefined;
}

function instructionsFault(instructions: string): string | undefined {
  if (instructions.trim() === '') return 'Say what the routine should do.';
  return instructions.length > MAX_INSTRUCTIONS
    ? `Use at most ${formatCount(MAX_INSTRUCTIONS)} characters.`
    : undefined;
}

function timetableFault({ repeat, time, weekdays }: Timetable): string | undefined {
  if (repeat === 'days' && weekdays.length === 0) return 'Choose at least one day.';
  return repeat === 'hours' || /^([01]\d|2[0-3]):[0-5]\d$/.test(time) ? undefined : 'Enter a time.';
}

async function readsFault(reads: string[], home: string): Promise<string | undefined> {
  if (reads.length > MAX_READ_FOLDERS) return `Choose at most ${MAX_READ_FOLDERS} folders.`;
  for (const folder of reads) {
    const stats = await resolveLinks(expandHome(fromHome(folder), home))
      .then(({ path }) => stat(path))
      .catch(() => undefined);
    if (!stats?.isDirectory()) return `There is no folder “${folder}”.`;
  }
  return undefined;
}
