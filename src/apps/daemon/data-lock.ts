import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { z } from 'zod';
import { attempt, Problem } from '../../lib/errors.ts';
import { tryLock } from '../../lib/files/file-lock.ts';

/** `terminal` is a command that ends by itself, and `conversation` one that stays until the user leaves. */
const Role = z.enum(['app', 'daemon', 'terminal', 'conversation']);
export type Role = z.infer<typeof Role>;

export const isOnBus = (role: Role): boolean => role === 'app' || role === 'daemon';

const Holder = z.object({ pid: z.int(), role: Role, leaving: z.boolean().optional() });
export type Holder = z.infer<typeof Holder>;

const NAMES: Record<Role, string> = {
  app: 'the tray app',
  daemon: '"jarvis daemon"',
  terminal: 'a "jarvis" command in a terminal',
  conversation: 'a typed conversation in a terminal',
};

export class DataFolderBusy extends Problem {
  readonly holder: Holder | undefined;
  readonly role: Role | undefined;
  /** Says which folder is in use and by whom. It has no full stop, so that a sentence can go on from it. */
  readonly situation: string;

  constructor(folder: string, holder: Holder | undefined) {
    const who = holder ? `${NAMES[holder.role]} (process ${holder.pid})` : 'another Jarvis';
    const situation = `${folder} is in use by ${who}`;
    super(`${situation}. Wait for it to finish, or quit it.`);
    this.holder = holder;
    this.role = holder?.role;
    this.situation = situation;
  }
}

export interface DataLock extends Disposable {
  /** Lets others know that the folder will soon be free. */
  announceLeaving: () => void;
}

/** Makes this the one process that uses the data folder. */
export function lockDataFolder(folder: string, role: Role): DataLock {
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  const note = join(folder, 'assistant.holder');
  const lock = tryLock(join(folder, 'assistant.lock'));
  if (!lock) throw new DataFolderBusy(folder, readHolder(note));
  let held = true;
  const writeNote = (leaving: boolean): void => {
    // Others can do without the note, so a full disk needn't stop Jarvis here.
    attempt(() => {
      if (held) writeFileSync(note, JSON.stringify({ pid: process.pid, role, leaving }));
    });
  };
  writeNote(false);
  return {
    announceLeaving: writeNote.bind(null, true),
    [Symbol.dispose]() {
      held = false;
      lock[Symbol.dispose]();
    },
  };
}

/** Just after the lock has changed hands, the note may still name a process that has ended. */
function readHolder(note: string): Holder | undefined {
  const holder = attempt(() => Holder.parse(JSON.parse(readFileSync(note, 'utf8'))));
  return holder && existsSync(`/proc/${holder.pid}`) ? holder : undefined;
}
