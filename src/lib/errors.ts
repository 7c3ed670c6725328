import { channel } from 'node:diagnostics_channel';
import { dirname } from 'node:path';
import { bugIn } from 'agent-harness/bugs';

/** These are the exit codes of the command line. */
export const Exit = { failed: 1, usage: 2, invalidFile: 3 } as const;
export type Exit = (typeof Exit)[keyof typeof Exit];

/** A problem's message names the cause and the fix, and can be shown or spoken as it is. */
export class Problem extends Error {
  readonly exit: Exit;

  constructor(message: string, exit: Exit = Exit.failed, options?: ErrorOptions) {
    super(message, options);
    this.exit = exit;
  }
}

export const DISK_FULL = 'The disk is full. Free some space and try again.';
export const DATABASE_DAMAGED =
  'The database is damaged. Quit Jarvis and open it again, and it will recover as much as it can.';

const BY_CODE: Record<string, string> = {
  ENOSPC: DISK_FULL,
  EDQUOT: DISK_FULL,
  SQLITE_CORRUPT: DATABASE_DAMAGED,
  SQLITE_CORRUPT_INDEX: DATABASE_DAMAGED,
  SQLITE_NOTADB: DATABASE_DAMAGED,
  SQLITE_FULL: DISK_FULL,
  // SQLite reports a full disk this way when it can't grow its shared-memory file.
  SQLITE_IOERR_SHMSIZE: DISK_FULL,
  SQLITE_IOERR_WRITE: "I couldn't write to the disk. Check that it isn't full, and try again.",
};

const BY_CODE_AND_PATH: Record<string, string> = {
  ENOENT: 'does not exist',
  EACCES: 'is not accessible: permission denied',
  EPERM: 'is not accessible: permission denied',
  EROFS: 'is on a read-only disk',
  EISDIR: 'is a folder',
  ENOTDIR: 'goes through something that is not a folder',
  ELOOP: 'is a loop of links',
  ENAMETOOLONG: 'is too long a name',
};

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** Every programming error that is met is published here, and the log writes it down with its stack. */
export const BUGS = channel('jarvis:bugs');

/** Puts any error into words for the user, with no stack. */
export function explain(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const bug = error instanceof Problem ? undefined : bugIn(error);
  if (bug) {
    BUGS.publish(bug);
    return `Jarvis has a programming error, and its log has the details. ${String(bug)}`;
  }
  const code = codeOf(error) ?? '';
  const predicate = BY_CODE_AND_PATH[code];
  if (predicate && 'path' in error) return `${String(error.path)} ${predicate}.`;
  if (code === 'ENOSPC' && 'dest' in error)
    return `The disk is full at ${dirname(String(error.dest))}. Free some space there and try again.`;
  return BY_CODE[code] ?? error.message;
}

/** Pass this to `.catch()`: a missing file gives `undefined`, and any other error is thrown again. */
export function unlessMissing(error: unknown): undefined {
  if (codeOf(error) === 'ENOENT' || codeOf(error) === 'ENOTDIR') return undefined;
  throw error;
}

/** Gives `undefined` if the work throws, for when the reason doesn't matter. A programming error is still logged. */
export function attempt<T>(work: () => T): T | undefined {
  try {
    return work();
  } catch (error) {
    const bug = bugIn(error);
    if (bug) BUGS.publish(bug);
    return undefined;
  }
}
