import { existsSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { destination, pino, type Logger } from 'pino';
import { attempt, BUGS } from './errors.ts';
import type { Redact } from './secrets/keys.ts';

export type Log = Pick<Logger, 'info' | 'warn' | 'error'>;

/** Bounds what is held in memory while the disk refuses writes. */
const MAX_PENDING_BYTES = 1 << 20;
const MAX_FILE_BYTES = 1_000_000;
const KEPT_FILES = 3;

const logged = new WeakSet<Error>();

/** The log holds outcomes and errors, never what was said. A log that can't be written stops nothing. */
export function openLog(folder: string, redact: Redact): Log {
  try {
    const dest = join(folder, 'assistant.log');
    const file = destination({
      dest,
      mkdir: true,
      sync: true,
      mode: 0o600,
      maxLength: MAX_PENDING_BYTES,
    });
    file.on('error', () => undefined);
    let inode = statSync(dest).ino;
    const options = { base: { pid: process.pid }, timestamp: pino.stdTimeFunctions.isoTime };
    const streamWrite = (line: string): string => {
      attempt(() => {
        if (rotate(dest, inode)) file.reopen();
        inode = statSync(dest).ino;
      });
      return redact(line);
    };
    return pino({ ...options, hooks: { streamWrite } }, file);
  } catch {
    return pino({ enabled: false });
  }
}

/** Writes each programming error to the log, once and with its stack. */
export function logBugs(log: Log): Disposable {
  const write = (bug: unknown): void => {
    if (!(bug instanceof Error) || logged.has(bug)) return;
    logged.add(bug);
    log.error({ err: bug }, 'programming error');
  };
  BUGS.subscribe(write);
  return {
    [Symbol.dispose]() {
      BUGS.unsubscribe(write);
    },
  };
}

/** Gives whether the open file is no longer the log. Another Jarvis process may have rotated it. */
function rotate(path: string, inode: number): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats || stats.size < MAX_FILE_BYTES) return stats?.ino !== inode;
  for (let age = KEPT_FILES; age > 0; age--) {
    const newer = age === 1 ? path : `${path}.${age - 1}`;
    if (existsSync(newer)) renameSync(newer, `${path}.${age}`);
  }
  return true;
}
