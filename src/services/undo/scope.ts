import type { Journal } from '../../store/journal.ts';

/** Narrows down what the user meant by "undo that" when other work overlaps the request. */
export interface UndoScope {
  /** The user pressed Undo on this turn's card. */
  only?: string;
  /** The user asked for these turns after asking for the undo. */
  later: readonly string[];
  /** Lists the running jobs. `since` is the number of the latest change before each began. */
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
  // A change that the user made since a job began is more likely to be meant than the job's own.
  const meant = jobs.find(({ turn, since }) =>
    only === undefined
      ? !later.includes(turn) && since >= (latest?.seq ?? 0) && hasChanges(turn)
      : turn === only,
  );
  if (meant)
    throw new Error(
      `Job ${meant.id} made that change, and is still running. Cancel it first, or wait for it to end.`,
    );
  if (only === undefined) return latest?.turn;
  // An Undo button belongs to one turn, and must never reach another.
  return hasChanges(only) ? only : undefined;
}
