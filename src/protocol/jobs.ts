import { z } from 'zod';

/** `budget` means that it reached a limit, and `interrupted` that Jarvis quit or crashed while it ran. */
export const JobState = z.enum(['running', 'done', 'failed', 'budget', 'cancelled', 'interrupted']);
export type JobState = z.infer<typeof JobState>;

/** Long work in the background. */
export const Job = z.object({
  /** A small number, so that people can say and type it. */
  id: z.string(),
  task: z.string(),
  state: JobState,
  startedAt: z.number(),
  /** While it runs, the step that it is taking or its latest output. Afterwards, its result. */
  text: z.string(),
  /** Whether someone else may have written part of the task or the text. */
  untrusted: z.boolean(),
});
export type Job = z.infer<typeof Job>;

/** A request that waits for the turns before it. */
export const WaitingTurn = z.object({ turn: z.string(), text: z.string() });
export type WaitingTurn = z.infer<typeof WaitingTurn>;
