import { closeSync, fstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { attempt } from '../errors.ts';

const CHANNEL = 3;
const CLOSE_ON_EXEC = 0o2000000;

export interface Process {
  pid: number;
  /** The kernel keeps only the first 15 characters of a name. */
  name: string;
  parent: number;
  session: number;
}

/** Lists the living processes. Reading /proc touches no disk, so it needn't be asynchronous. */
export function listProcesses(): Process[] {
  return readdirSync('/proc').flatMap((entry) => {
    const stat = /^\d/.test(entry) ? read(`/proc/${entry}/stat`) : undefined;
    const [, name, state, parent, session] =
      /\((.*)\) (\S) (\d+) \d+ (\d+)/s.exec(stat ?? '') ?? [];
    if (name === undefined || state === 'Z') return [];
    return { pid: Number(entry), name, parent: Number(parent), session: Number(session) };
  });
}

/** Gives each variable as `NAME=value`, or nothing for a process that won't show them, such as one that is setuid. */
export function environmentOf(pid: number): string[] | undefined {
  return read(`/proc/${pid}/environ`)?.split('\0');
}

export function ownerOf(pid: number): number | undefined {
  return statSync(`/proc/${pid}`, { throwIfNoEntry: false })?.uid;
}

/** Closes the sockets that a parent left open by mistake. Node's own are marked to close on exec. */
export function closeInheritedSockets(): void {
  for (const descriptor of readdirSync('/proc/self/fd').map(Number)) {
    const flags = /^flags:\s+(\d+)/m.exec(read(`/proc/self/fdinfo/${descriptor}`) ?? '')?.[1];
    if (descriptor <= CHANNEL || !flags || parseInt(flags, 8) & CLOSE_ON_EXEC) continue;
    if (fstatSync(descriptor).isSocket()) closeSync(descriptor);
  }
}

function read(path: string): string | undefined {
  return attempt(() => readFileSync(path, 'utf8'));
}
