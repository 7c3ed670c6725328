import { z } from 'zod';

export interface RoutineRow {
  name: string;
  folder: string;
  enabled: boolean;
  cadence: string;
  cron: string;
  /** Says the cron in words. */
  when: string;
  timezone: string;
  profile: string;
  /** Says the profile in words. */
  reach: string;
  reads: string[];
  lane: string;
  budget: number | null;
  /** This is null while the routine is paused. */
  nextAt: number | null;
}

export const RoutineRun = z.object({
  id: z.string(),
  name: z.string(),
  folder: z.string(),
  profile: z.string(),
  startedAt: z.number(),
  outcome: z.enum(['running', 'done', 'cancelled', 'failed', 'budget']),
  reply: z.string(),
  tokens: z.number(),
});
export type RoutineRun = z.infer<typeof RoutineRun>;

/** Asks for one run of a routine. A `task` is used in place of the routine's own instructions. */
export const RunRequest = z.object({
  folder: z.string(),
  name: z.string().optional(),
  task: z.string().max(64_000).optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;
