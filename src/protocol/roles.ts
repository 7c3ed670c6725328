import { z } from 'zod';

/** The core asks for a tool by what it does, and a skill declares which of its tools that is. */
export const ToolRole = z.enum([
  /** Takes back a turn's changes. Its input may name a `routine`. */
  'undoes',
  /** Has an alarm ring again later. Its input is the alarm's `id`. */
  'snoozes',
  /** Ticks or unticks the `items` of a `list`, as `done` says. */
  'ticks',
  /** Adds `items` to a `list`. */
  'addsToLists',
  /** These four act on the timer with an `id`. A change also takes `how` and a `duration`. */
  'pausesTimers',
  'resumesTimers',
  'changesTimers',
  'cancelsTimers',
  /** Tells the weather in a `place`, for the days that `when` names. */
  'forecasts',
  /** Lists the events of the days that `when` names. */
  'readsCalendars',
  /** Opens the file or the folder at a `path` in its usual application. */
  'opensFiles',
  /** Gives the media player a `command`. */
  'controlsMedia',
  /** Saves the `name` of the user or of the assistant, as `who` says. */
  'savesNames',
  'readsFiles',
  'searchesMemory',
  'readsSkills',
  'supersedesInvariants',
]);
export type ToolRole = z.infer<typeof ToolRole>;

/** Gives the name of the tool that has each role. */
export type ToolRoles = Partial<Record<ToolRole, string>>;
