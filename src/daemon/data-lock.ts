import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { Problem } from '../system/errors.ts';
import { tryLock } from '../system/file-lock.ts';

const Role = z.enum(['app', 'daemon', 'terminal']);
export type Role = z.infer<typeof Role>;

const Holder = z.object({ pid: z.int(), role: Role });
type Holder = z.infer<typeof Holder>;

const NAMES: Record<Role, string> = {
  app: 'the tray app',
  daemon: '"jarvis daemon"',
  terminal: 'a "jarvis" command in a terminal',
};

export class DataFolderBusy extends Problem {
  readonly role: Role | undefined;

  constructor(folder: string, holder: Holder | undefined) {
    const who = holder ? `${NAMES[holder.role]} (process ${holder.pid})` : 'another Jarvis';
    super(`${folder} is in use by ${who}. Wait for it to finish, or quit it.`);
    this.role = holder?.role;
  }
}

/** Makes this the one process that uses the data folder. */
export function lockDataFolder(folder: string, role: Role): Disposable {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const note = join(folder, 'assistant.holder');
  const lock = tryLock(join(folder, 'assistant.lock'));
  if (!lock) throw new DataFolderBusy(folder, readHolder(note));
  try {
    writeFileSync(note, JSON.stringify({ pid: process.pid, role }));
  } catch {
    // The note only improves a message, so a full disk needn't stop Jarvis here.
  }
  return lock;
}

function readHolder(note: string): Holder | undefined {
  try {
    return Holder.parse(JSON.parse(readFileSync(note, 'utf8')));
  } catch {
    return undefined;
  }
}
