import { readdirSync, readFileSync, statSync } from 'node:fs';
import { attempt } from './errors.ts';

export interface Process {
  pid: number;
  /** The kernel keeps its first 15 characters. */
  name: string;
  parent: number;
  session: number;
}

/** The living processes. Reading /proc touches no disk, so it needn't be asynchronous. */
export function listProcesses(): Process[] {
  return readdirSync('/proc').flatMap((entry) => {
    const stat = /^\d/.test(entry) ? read(`/proc/${entry}/stat`) : undefined;
    const [, name, state, parent, session] =
      /\((.*)\) (\S) (\d+) \d+ (\d+)/s.exec(stat ?? '') ?? [];
    if (name === undefined || state === 'Z') return [];
    return { pid: Number(entry), name, parent: Number(parent), session: Number(session) };
  });
}

/** As `NAME=value`. Absent for a process that won't show it, such as one that is setuid. */
export function environmentOf(pid: number): string[] | undefined {
  return read(`/proc/${pid}/environ`)?.split('\0');
}

export function ownerOf(pid: number): number | undefined {
  return statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid;
}

function read(path: string): string | undefined {
  return attempt(() => readFileSync(path, 'utf8'));
}
