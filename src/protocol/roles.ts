import { z } from 'zod';

/** The core asks for a tool by what it does, and a skill declares which of its tools that is. */
export const ToolRole = z.enum([
  /** Takes back a turn's changes. Its input may name a `routine`. */
  'undoes',
  /** Has an alarm ring again later. Its input is the alarm's `id`. */
  'snoozes',
  /** Ticks or unticks the `items` of a `list`, as `done` says. */
  'ticks',
  'readsFiles',
  'searchesMemory',
  'readsSkills',
  'supersedesInvariants',
]);
export type ToolRole = z.infer<typeof ToolRole>;

/** Gives the name of the tool that has each role. */
export type ToolRoles = Partial<Record<ToolRole, string>>;
