import { z } from 'zod';

/** `budget` means that it reached a limit, and `interrupted` that Jarvis quit or crashed while it ran. */
export const JobState = z.enum(['running', 'done', 'failed', 'budget', 'cancelled', 'interrupted']);
export type JobState = z.infer<typeof JobState>;

/** A job is long work that runs in the background. */
export const Job = z.object({
  /** The id is a small number, so that people can say and type it. */
  id: z.string(),
  /** A command's text is its output, and a task's is Markdown. */
  kind: z.enum(['task', 'command', 'recording']),
  task: z.string(),
  state: JobState,
  startedAt: z.number(),
  /** Holds the current step or latest output while the job runs, and its result afterwards. */
  text: z.string(),
  /** This is true when someone other than the user may have written part of the task or the text. */
  untrusted: z.boolean(),
});
export type Job = z.infer<typeof Job>;

/** Describes a request that waits for the turns before it. */
export const WaitingTurn = z.object({ turn: z.string(), text: z.string() });
export type WaitingTurn = z.infer<typeof WaitingTurn>;
