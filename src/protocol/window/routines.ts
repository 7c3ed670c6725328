import { z } from 'zod';
import type { RoutineRow, RoutineRun } from '../routines.ts';
import { ByName, Nothing, Switch } from './inputs.ts';

const Routine = ByName.extend({ folder: z.string() });

export const routineMethods = {
  routines: {
    input: Nothing,
    output: z.custom<{ routines: RoutineRow[]; runs: RoutineRun[]; problems: string[] }>(),
  },
  runRoutine: { input: Routine, output: z.custom<RoutineRun>() },
  enableRoutine: { input: Routine.extend(Switch.shape), output: z.void() },
};
