import type { Journal } from '../../store/journal.ts';

/** What the user can have meant by "undo that", when other work overlaps the request. */
export interface UndoScope {
  /** The turn on whose card they pressed Undo. */
  only?: string;
  /** The turns that they asked for after they asked for the undo. */
  later: readonly string[];
  /** The jobs that are running, each with the number of the latest change before it began. */
  jobs: readonly { id: string; turn: string; since: number }[];
}

/** Throws when the user must mean a job that is still at work. */
export function turnToUndo(
  journal: Journal,
  routine: string | undefined,
  { only, later, jobs }: UndoScope,
): string | undefined {
  if (routine !== undefined) return journal.latestOpen(routine, [])?.turn;
  const hasChanges = (turn: string): boolean => journal.open(turn).length > 0;
  const latest =
    only === undefined
      ? journal.latestOpen(undefined, [...later, ...jobs.map(({ turn }) => turn)])
      : undefined;
  // A change that the user made since a job began is nearer to their mind than the job's own.
  const meant = jobs.find(({ turn, since }) =>
    only === undefined
      ? !later.includes(turn) && since >= (latest?.seq ?? 0) && hasChanges(turn)
      : turn === only,
  );
  if (meant)
    throw new Error(
      `Job ${meant.id} made that change, and is still running. Cancel it first, or wait for it to end.`,
    );
  return only !== undefined && hasChanges(only) ? only : latest?.turn;
}
