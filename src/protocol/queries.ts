import { z } from 'zod';
import { ReuseDictation, type RecentDictation } from './dictation.ts';
import { CallStatus, Decision } from './events.ts';
import type { HotkeyStatus } from './hotkeys.ts';
import type { Job } from './jobs.ts';
import type { Residence } from './residency.ts';
import { RunRequest, type RoutineRun } from './routines.ts';

export const ActivityRow = z.object({
  at: z.string(),
  turn: z.string(),
  /** Says how the request arrived, such as by voice. */
  source: z.string(),
  caller: z.enum(['model', 'user']),
  tool: z.string(),
  summary: z.string(),
  decision: Decision,
  reason: z.string().nullable(),
  status: z.enum([...CallStatus.options, 'unfinished']),
});
export type ActivityRow = z.infer<typeof ActivityRow>;

export const Approval = z.object({
  id: z.int(),
  kind: z.enum(['folder', 'command', 'tool']),
  subject: z.string(),
  summary: z.string(),
  at: z.number(),
  until: z.number().nullable(),
});
export type Approval = z.infer<typeof Approval>;

export const Recollection = z.object({
  text: z.string(),
  /** Names the file, or who said it and when. */
  source: z.string(),
  untrusted: z.boolean(),
});
export type Recollection = z.infer<typeof Recollection>;

/** The daemon answers these outside a turn. None of them grants a permission. */
export const Query = z.discriminatedUnion('type', [
  z.object({ type: z.literal('memory'), query: z.string() }),
  z.object({ type: z.literal('activity'), count: z.int().positive().max(10_000) }),
  z.object({ type: z.literal('approvals') }),
  z.object({ type: z.literal('privacy') }),
  z.object({ type: z.literal('hotkeys') }),
  z.object({ type: z.literal('dictations') }),
  z.object({ type: z.literal('clear_dictations') }),
  ReuseDictation,
  z.object({ type: z.literal('jobs') }),
  z.object({ type: z.literal('cancel_job'), id: z.string().max(100) }),
  RunRequest.extend({ type: z.literal('run_routine') }),
  RunRequest.extend({ type: z.literal('cancel_routine') }),
  z.object({ type: z.literal('revoke'), id: z.int() }),
]);
export type Query = z.infer<typeof Query>;

export interface Answers {
  memory: Recollection[];
  activity: ActivityRow[];
  approvals: Approval[];
  revoke: null;
  dictations: RecentDictation[];
  clear_dictations: null;
  reuse_dictation: null;
  /** A Jarvis with no windows has none. */
  hotkeys: HotkeyStatus | null;
  /** Lists the running jobs and the latest that have ended, with the newest first. */
  jobs: Job[];
  cancel_job: Job;
  privacy: { floor: string; rows: Residence[] };
  run_routine: RoutineRun;
  cancel_routine: null;
}

export type Ask = <Q extends Query>(query: Q) => Promise<Answers[Q['type']]>;
