import { z } from 'zod';
import type { RoutineRow, RoutineRun } from '../routines.ts';
import { HOUR_STEPS, MONTH_DAYS, REPEATS, type Timetable } from '../timetable.ts';
import { ByName, Nothing, Switch } from './inputs.ts';

const Routine = ByName.extend({ folder: z.string() });

const TimetableInput = z.object({
  repeat: z.enum(REPEATS),
  time: z.string().max(8),
  weekdays: z.array(z.int().min(1).max(7)).max(7),
  monthDay: z.literal(MONTH_DAYS),
  hours: z.literal(HOUR_STEPS),
}) satisfies z.ZodType<Timetable>;

const RoutineFields = z.object({
  title: z.string(),
  instructions: z.string(),
  /** This is null for a schedule that was written by hand and that the form can't express. */
  timetable: TimetableInput.nullable(),
  profile: z.string(),
  reads: z.array(z.string()),
});
export type RoutineFields = z.infer<typeof RoutineFields>;

/** A new routine has no name yet, and gives every field. An existing one gives only those that the user changed. */
const RoutineForm = z.object({
  folder: z.string(),
  name: z.string().optional(),
  changed: RoutineFields.partial(),
});
export type RoutineForm = z.infer<typeof RoutineForm>;

/** Says what is wrong with each field that has a fault. */
export type RoutineFaults = Partial<Record<keyof RoutineFields, string>>;

export interface RoutinePreview {
  when: string;
  nextRuns: number[];
  reach: string;
  faults: RoutineFaults;
}

export interface RoutineList {
  routines: RoutineRow[];
  runs: RoutineRun[];
  problems: string[];
  /** The workspace comes first, and then the attached projects. */
  folders: { path: string; shown: string }[];
  profiles: { value: string; label: string }[];
  /** The form offers these of the user's folders for reading. */
  usualFolders: string[];
}

export const routineMethods = {
  routines: { input: Nothing, output: z.custom<RoutineList>() },
  routineFields: { input: Routine, output: z.custom<RoutineFields>() },
  previewRoutine: { input: RoutineForm, output: z.custom<RoutinePreview>() },
  /** It saves nothing if there is a fault. */
  saveRoutine: { input: RoutineForm, output: z.custom<RoutineFaults>() },
  deleteRoutine: { input: Routine, output: z.void() },
  runRoutine: { input: Routine, output: z.custom<RoutineRun>() },
  stopRoutine: { input: Routine, output: z.void() },
  enableRoutine: { input: Routine.extend(Switch.shape), output: z.void() },
};
